import { describe, expect, test } from "bun:test"
import * as Result from "effect/Result"
import * as fc from "fast-check"
import { splitPlan } from "../../src/plan/reading/split.ts"

const read = (text: string) => splitPlan({ path: "plan.md", text }, [])
const split = (text: string) => Result.getOrThrow(read(text))
const refusal = (text: string) => Result.getOrThrow(Result.flip(read(text)))
const tasksIn = (text: string) =>
  split(text).tasks.map(({ title, done, conditions }) =>
    [`${done ? "done " : ""}${title}`, conditions.map(({ text }) => text).join(", ")].filter(Boolean).join(" = "),
  )

describe("a task is the unit that repeats", () => {
  test.each([
    [
      "tasks in prose, and a closing checklist",
      "# P\n### Task 1: A\nwords\n### Task 2: B\nwords\n## Success Criteria\n- [ ] green",
      ["Task 1: A", "Task 2: B"],
      ["Success Criteria"],
    ],
    [
      "phases that hold tasks",
      "# P\n## Phase 1: X\n### Task 1: A\n#### Step 1: a\n#### Step 2: b\n## Phase 2: Y\n### Task 2: B\nwords",
      ["Task 1: A", "Task 2: B"],
      [],
    ],
    [
      "phases with their changes and checklists",
      "# P\n## Phase 1: A\n### Changes Required:\n#### 1. File\nx\n### Success Criteria:\n#### Automated Verification:\n- [x] a\n#### Manual Verification:\n- [ ] m\n## Phase 2: B\n### Overview\nx\n### Success Criteria:\n- [ ] b",
      ["done Phase 1: A = a", "Phase 2: B = b"],
      [],
    ],
    ["numbered headings", "# P\n## Context\nx\n## Changes\n### 1. A\nx\n### 2. B\nx", ["1. A", "2. B"], []],
    ["a numbered list", "# P\n## Context\n1. c\n2. d\n## Steps\n1. A\n   - detail\n2. B", ["A", "B"], []],
    ["bold lines", "# P\n**Step 1: A**\nx\n\n**Step 2: B**\nx", ["Step 1: A", "Step 2: B"], []],
    [
      "the chapters of a document",
      "# P\n## 1. 개요\nx\n## 2. 구현 순서\n### 1단계: 가\nx\n### 2단계: 나\nx",
      ["1단계: 가", "2단계: 나"],
      [],
    ],
    [
      "a story's tasks and subtasks",
      "# Story 1.2: S\n## Acceptance Criteria\n1. works\n## Tasks / Subtasks\n- [ ] A (AC: 1)\n  - [ ] a\n- [ ] B\n## Dev Notes\nx",
      ["A (AC: 1) = a", "B"],
      ["Acceptance Criteria"],
    ],
    [
      "a list under a heading of any name",
      "# P\n## Tâches\n- [ ] 1. A\n  - [ ] 1.1 a\n- [ ] 2. B",
      ["1. A = 1.1 a", "2. B"],
      [],
    ],
    [
      "marks in titles",
      "## Task 1: A ✅\nx\n## Task 2: Show a ✅ there\nx\n## Task 3: Filter (completed)\n- [ ] c\n## Task 4: D (DONE)\n- [ ] d",
      ["done Task 1: A ✅", "Task 2: Show a ✅ there", "Task 3: Filter (completed) = c", "done Task 4: D (DONE) = d"],
      [],
    ],
    [
      "a step astray",
      "# P\n### Task 1: A\n- [ ] a\n## Step 1: Quoted\nx\n## Task 2: B\n- [ ] b",
      ["Task 1: A = a", "Task 2: B = b"],
      ["Step 1: Quoted"],
    ],
    [
      "a phase about tickets",
      "## Phase 1: A\n### Changes\n#### Ticket 3: x\n#### Ticket 4: y\n### Done when\n- [ ] a",
      ["Phase 1: A = a"],
      [],
    ],
    [
      "phases that are numbered as chapters too",
      "# P\n## 3. Work\n### 3.1 Phase 1: A\nx\n### 3.2 Phase 2: B\nx\n## 4. Approval\n- [ ] budget",
      ["3.1 Phase 1: A", "3.2 Phase 2: B"],
      ["4. Approval"],
    ],
    [
      "a phase for another time",
      "# P\n## Phase 1: A\n- [ ] a\n## Phase 2: B\n- [ ] b\n## Phase 3 (Future): C\n- c",
      ["Phase 1: A = a", "Phase 2: B = b"],
      ["Phase 3 (Future): C"],
    ],
    ["milestones", "# P\n## 마일스톤\n### M1: 가\nx\n### M2: 나\nx", ["M1: 가", "M2: 나"], []],
    ["boxes in a review", "# S\n## Tasks\n- [ ] A\n## QA Results\n### Ideas\n- [ ] b", ["A"], ["Ideas"]],
    ["a finished story", "# S\n## Status\n✅ **Done**\n## Tasks\n- [ ] A", ["done A"], []],
    ["a finished design", "# S\nStatus: Complete, ready to build\n## Tasks\n- [ ] A", ["A"], []],
    ["a ticket", "# T\n## Problem\nx\n## Acceptance Criteria\n- [ ] a\n- [ ] b", ["T = a, b"], []],
    [
      "progress that is kept apart",
      "# P\n## Progress\n- [x] Phase 1\n- [ ] Phase 2\n## Phase 1: A\nx\n## Phase 2: B\nx",
      ["done Phase 1: A", "Phase 2: B"],
      [],
    ],
    [
      "work that is put off",
      "# P\n## A\n- [ ] a\n## B\nDo it.\n## Out of scope\n- [ ] c",
      ["A = a"],
      ["B", "Out of scope"],
    ],
    [
      "what is struck out",
      "- [ ] ~~A~~ (dropped)\n- [ ] ~~old~~ new\n- [ ] C\n  - [ ] ~~c~~",
      ["done ~~A~~ (dropped)", "~~old~~ new", "C = ~~c~~"],
      [],
    ],
  ])("%s", (_, text, tasks, unread) => {
    expect([tasksIn(text), split(text).unread]).toEqual([tasks, unread])
  })

  test("where that is in doubt, it is refused with the way out", () => {
    const { message, remedy } = refusal(
      "# P\n## Caching\nAdd it.\n## Logging\nAdd it.\n## Definition of Done\n- [ ] green",
    )
    expect([message, remedy]).toEqual([
      expect.stringContaining("Caching, Logging"),
      expect.stringContaining("draft --goal-file plan.md"),
    ])
  })

  test.each([
    ["another series", "## Task 1: A\n- [ ] a\n## Group 2: B\nx\n## Group 3: C\nx", "Group 2: B"],
    ["a design with a checklist", "## Cache\n- a\n- b\n## Queue\n- c\n- d\n## Approval\n- [ ] budget", "Cache"],
    ["several numbered lists", "1. A\n2. B\n\nOr:\n\n1. C\n2. D", "A, C"],
    [
      "phases for another day",
      "## Now\n### Step 1: A\n### Step 2: B\n## Then\n### Phase 2: C\n### Phase 3: D",
      "Phase 2",
    ],
    ["the list that it follows", "## Steps\n1. A\n2. B\n## Phase 2: C\nx\n## Phase 3: D\nx", "Steps"],
    ["tasks in XML", "<task>A</task>\n<task>B</task>\n\n- [ ] green\n- [ ] built", "<task>"],
  ])("it is in doubt beside %s", (_, text, rival) => {
    expect(refusal(`# P\n${text}`).message).toContain(rival)
  })
})

test.each([
  ["**Step 5: Commit**", "loop"],
  ["Commit: `feat: add`", "loop"],
  ["변경사항 커밋", "loop"],
  ["Commit the transaction on success", "agent"],
  ["커밋 목록을 보여 준다", "agent"],
  ["Manually verify the page", "person"],
  ["The page looks right (manual)", "person"],
  ["수동 테스트: 로그인", "person"],
  ["Manual review of the page", "person"],
  ["Manual review queue", "agent"],
  ["Manual entry of a fine works", "agent"],
  ["Manual check :: test -e a", "agent"],
])("the step %p is for the %s", (step, owner) => {
  const [task] = split(`## Task 1: A\n- [ ] a\n- [ ] ${step}`).tasks
  expect([task.conditions.length, task.manual.length]).toEqual([owner === "agent" ? 2 : 1, owner === "person" ? 1 : 0])
})

test.each([
  ["2. Checkpoint - Ensure all tests pass\n  - Ensure all tests pass, ask the user if questions arise.", "checkpoint"],
  ["2. 체크포인트 - 모든 테스트 통과 확인", "checkpoint"],
  ["2. Checkpoint - Save the model", "verification"],
  ["2. Run the full test suite", "checkpoint"],
  ["2. Final verification", "verification"],
  ["2. Verify the signature of a token", "work"],
  ["2. Checkpoint - Ensure all tests pass\n  - Remove the old flag", "verification"],
  ["2. Manual testing on a phone", "manual"],
])("%p is of the kind %s", (text, kind) => {
  expect(split(`- [ ] 1. A\n- [ ] ${text}`).tasks[1].kind).toBe(kind)
})

test("of a closing verification, what plainly checks is run and the rest is named", () => {
  const plan = "## Step 1: A\nx\n## Step 2: B\nx\n## Verification\n"
  expect(split(`${plan}\`\`\`sh\nsh check.sh\n\`\`\``)).toMatchObject({ final: ["sh check.sh"], unread: [] })
  expect(
    split(`${plan}- \`bun test\`\n- \`bun test --watch\`\n- \`bun run dev\`, see \`all tests passed\``),
  ).toMatchObject({
    final: ["bun test"],
    unread: ["Verification"],
  })
})

describe("dependencies", () => {
  const planOf = (...lines: string[]) =>
    lines.map((line, n) => `## Task ${n + 1}: T${n + 1}\n- [ ] a\n${line}\n`).join("")
  const needs = (text: string) => split(text).tasks.map(({ title, dependsOn }) => `${title.slice(-2)}<${dependsOn}`)

  test("are read as people write them", () => {
    const text = planOf(
      "",
      "Depends on: none",
      "**Depends on:** Tasks 1-2 (for the schema)",
      "- Dependencies: lodash",
      "선행 작업: 1, 3",
    )
    expect(needs(text)).toEqual(["T1<", "T2<", "T3<1,2", "T4<3", "T5<1,3"])
    expect(split(text).tasks[1].conditions).toEqual([{ text: "a", done: false }])
    expect(needs(planOf("Depends on: 3", "", ""))).toEqual(["T3<", "T1<1", "T2<2"])
  })

  test("an unknown one and a cycle are errors", () => {
    expect(refusal(planOf("", "Depends on: 9")).message).toContain('"Task 2: T2" depends on "9"')
    expect(refusal(planOf("Depends on: 2", "Depends on: 1")).message).toContain("Task 1: T1 → Task 2: T2 → Task 1: T1")
  })

  test("every task comes after those that it names", () => {
    const graph = fc.array(fc.uniqueArray(fc.nat(7), { maxLength: 2 }), { minLength: 8, maxLength: 8 })
    fc.assert(
      fc.property(graph, fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7], { minLength: 8 }), (edges, rank) => {
        const named = edges.map((some, n) => some.filter((other) => rank[other] < rank[n]))
        const { tasks } = split(
          planOf(...named.map((some) => (some.length > 0 ? `Depends on: ${some.map((n) => n + 1)}` : ""))),
        )
        const placeOf = (n: number) => tasks.findIndex(({ title }) => title.endsWith(`T${n + 1}`)) + 1
        for (const [n, some] of named.entries()) {
          expect(tasks[placeOf(n) - 1].dependsOn).toEqual(expect.arrayContaining(some.map(placeOf)))
          expect(Math.max(0, ...tasks[placeOf(n) - 1].dependsOn)).toBeLessThan(placeOf(n))
        }
      }),
      { seed: 26 },
    )
  })
})

test("every line is in a task, is run, is listed for the person, or has its heading named", () => {
  const names = [
    "Task #: Do",
    "Phase #: Do",
    "Step #: Do",
    "#. Do",
    "#단계: 구현",
    "Thing #",
    "Tasks",
    "Steps",
    "Checklist",
  ]
  const asides = ["Success Criteria", "Verification", "Manual Verification", "Validation Commands", "Progress"]
  const background = ["Notes", "Out of scope"]
  const prose = ["\n@\n", "\n> @\n"]
  const plainWork = ["- [ ] @", "  - [ ] @", "- [ ] Manually check @", "```sh\n@\n```"]
  const others = ["- @", "1. @", "\n| @ | a |\n|---|---|\n", "\n<task>@</task>\n", "```\n@\n```", "\n`sh test @`\n"]
  const lines = fc.array(fc.constantFrom(...prose, ...plainWork, ...others), { maxLength: 3 })
  const section = fc.record({
    level: fc.integer({ min: 2, max: 4 }),
    name: fc.constantFrom(...names, ...asides, ...background),
    lines,
  })
  const isAmong = (named: readonly string[], title: string) => named.some((one) => one.split(" › ")[0] === title)
  let accepted = 0
  fc.assert(
    fc.property(lines, fc.array(section, { minLength: 1, maxLength: 7 }), (opening, drawn) => {
      const above: { level: number; name: string }[] = []
      const sections = [{ level: 1, name: "Plan", lines: opening }, ...drawn].map(({ level, name, lines }, n) => {
        while (above.length > 0 && above.at(-1).level >= level) above.pop()
        above.push({ level, name })
        const isBackground = above.some((one) => [...background, "Progress"].includes(one.name))
        const body = lines.map((line, index) => ({
          word: `work${n}x${index}`,
          mayInform: prose.includes(line) || line.includes("sh test") || (isBackground && !plainWork.includes(line)),
          text: line.replace("@", `work${n}x${index}`),
        }))
        const title = name.replace("#", `${n}`)
        return { title, body, text: [`${"#".repeat(level)} ${title}`, ...body.map(({ text }) => text)] }
      })
      const result = read(sections.flatMap(({ text }) => text).join("\n"))
      if (Result.isFailure(result)) return
      accepted++
      const plan = result.success
      const used = [...plan.tasks.flatMap(({ goal, manual }) => [goal, ...manual]), ...plan.verify, ...plan.final]
      for (const { title, body } of sections.filter(({ title }) => !isAmong(plan.unread, title)))
        for (const { word, mayInform } of body)
          if (!(mayInform && isAmong(plan.background, title))) expect(used.join("\n")).toContain(word)
    }),
    { seed: 26, numRuns: 1000 },
  )
  expect(accepted).toBeGreaterThan(500)
})

test.each([
  ["a table under the title", "# P\n| Task | What |\n|---|---|\n| 3 | C |\n", [], ["P › | Task | What |"]],
  ["words under the title", "# P\nWords.\n## Context\n| a | b |\n", ["P › Words.", "Context"], []],
  ["a task that only an overview has", "# P\n## Overview\n| Task 2 | B |\n| Task 3 | C |\n", [], ["Overview"]],
  ["a command in a sentence", "# P\n## Validation Commands\nRun `make`.\n", [], ["Validation Commands"]],
  ["a list in the front matter", "---\ntags:\n  - a\ntodos:\n  - add C\n---\n# P\n", [], ["todos"]],
])("%s is named", (_, opening, background, unread) => {
  expect(split(`${opening}## Task 1: A\nx\n## Task 2: B\nx`)).toMatchObject({ background, unread })
})

test.each([
  ["## Rollout\n- [ ] Manually check the page", "manual"],
  ["## Rollout\nAfterwards:\n- [ ] Commit\n- [ ] Open a PR\n  - against main", "manual"],
  ["## Phase 2: Rollout\n### Manual verification\n- [ ] It looks right", "manual"],
  ["## Rollout\nAdd a flag.\n- [ ] Manually check the page", "work"],
  ["## Rollout\n- Add a flag\n- [ ] Manually check the page", "work"],
  ["## Task 2: Add a flag\n- [ ] Manually check the page", "work"],
])("%p is of the kind %s", (text, kind) => {
  const [, task] = split(`# P\n## Phase 1: A\n- [ ] a\n${text}`).tasks
  expect([task.kind, task.manual.length]).toEqual([kind, 1])
})
