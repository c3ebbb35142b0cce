import { describe, expect, test } from "bun:test"
import * as Result from "effect/Result"
import * as fc from "fast-check"
import { goalRequest } from "../../src/plan/reading/goal.ts"
import { splitPlan } from "../../src/plan/reading/split.ts"
import { conditionOf } from "../../src/plan/reading/task.ts"
import { withTicksIn } from "../../src/plan/reading/ticks.ts"

const split = (text: string, path = "plan.md") => Result.getOrThrow(splitPlan({ path, text }, []))
const refusal = (text: string, path = "plan.md") => Result.merge(splitPlan({ path, text }, [])) as { message?: string }
/** Each task as `[x] title: condition, condition`. */
const tasksIn = (text: string, path?: string) =>
  split(text, path).tasks.map(({ title, done, conditions }) =>
    [`[${done ? "x" : " "}] ${title}`, conditions.map(({ text }) => text).join(", ")].filter(Boolean).join(": "),
  )

describe("a plan as its tool writes it", () => {
  test("a plain checklist has a task for each top-level box", () => {
    const text = "# Chores\n\nSome words.\n\n- [x] Sweep\n- [ ] Paint\n  - [ ] the door\n  - in blue\n- a remark\n"
    expect(tasksIn(text)).toEqual(["[x] Sweep", "[ ] Paint: the door"])
    expect(split(text)).toMatchObject({
      title: "Chores",
      tasks: [{}, { goal: "- [ ] Paint\n  - [ ] the door\n  - in blue" }],
    })
  })

  test("ralphex: headings with boxes, and the validation commands", () => {
    const text = `# Plan: Export
## Overview
- Files involved: a.js
## Validation Commands
- \`go test ./...\` runs what is in \`src\`
- make lint
\`\`\`sh
# types
$ tsc \\
--noEmit
\`\`\`
## Implementation Steps
### Task 1: Writer
**Files:**
- Create: \`csv.go\`

- [x] write it
- [ ] test it
### Task 2: Docs
- [X] say so
`
    expect(tasksIn(text)).toEqual(["[ ] Task 1: Writer: write it, test it", "[x] Task 2: Docs: say so"])
    expect(split(text).verify).toEqual(["go test ./...", "make lint", "tsc --noEmit"])
    expect(split(text).tasks[0]?.goal).toContain("csv.go")
  })

  test("spec-kit: front matter, comments and labels are no tasks", () => {
    const text = `---
description: "Task list"
---

# Tasks: Albums
## Format: \`[ID] [P?] Description\`
- **[P]**: in parallel
<!--
- [ ] T000 a sample
-->
## Phase 1: Setup
- [ ] T001 [P] Create src/__init__.py and tests/**/*.py

---
## Phase 2: Story
### Implementation for the story
- [ ] T002 [US1] Add the <Album> model
## Notes
- [P] tasks touch different files
- [Story] says which
`
    expect(split(text).title).toBe("Tasks: Albums")
    expect(tasksIn(text)).toEqual([
      "[ ] Phase 1: Setup: T001 [P] Create src/__init__.py and tests/**/*.py",
      "[ ] Implementation for the story: T002 [US1] Add the <Album> model",
    ])
  })

  test("Kiro: sub-tasks belong to their number, indented or not, and an optional one is no condition", () => {
    const text = `# Implementation Plan
## Tasks
- [x] 1. Types
  - [x] 1.1 Define them
    - _Requirements: 1.1_
  - [ ]* 1.2 Test them
- [-] 2. Engine
- [x] 2.1 Start

- [ ]* 2.2 Stop
- [x] 21. Tidy
`
    expect(tasksIn(text)).toEqual(["[x] 1. Types: 1.1 Define them", "[ ] 2. Engine: 2.1 Start", "[x] 21. Tidy"])
  })

  test("criteria belong to the heading above them", () => {
    const text = "# P\n## 로그인\n### 완료 조건\n- [ ] 가\n## 가입\n### 완료 조건\n- [ ] 나\n## 검증 명령\n- `make`\n"
    expect(tasksIn(text)).toEqual(["[ ] 로그인: 가", "[ ] 가입: 나"])
    expect(split(text).verify).toEqual(["make"])
  })
})

test("a file with no task is refused by name", () => {
  for (const text of ["", "# Only words\n\n- a bullet", "```\n- [ ] an example\n```", "- [ ]\n- [x](link)"])
    expect(refusal(text, "docs/night.md").message).toBe("docs/night.md has no task.")
  expect(refusal("{}", "tasks.json").message).toContain("none of the formats")
})

test("however a plan is typed and saved, it has the same tasks", async () => {
  const words = fc.array(fc.constantFrom("add", "`a[0]`", "*b*", "저장", "x_y_z", "<T>", "1.5", "#7", "&amp;"), {
    minLength: 1,
  })
  const box = fc.record({
    text: words.map((all) => `do ${all.join(" ")}`),
    mark: fc.constantFrom(" ", "x", "X", "~", "-", "/"),
  })
  const style = fc.record({
    bullet: fc.constantFrom("- ", "* ", "+ ", "1. ", "2) ", "• ", "-\t", "-\u00a0", ""),
    newline: fc.constantFrom("\n", "\r\n", "\n\n", "  \n"),
    head: fc.constantFrom("", "\ufeff", "---\ntitle: a: b\n---\n", "\ufeff---\r\ntags:\r\n  - [ ] x\r\n---\r\n"),
    noise: fc.constantFrom("", "```md\n- [ ] no\n# no\n```", "~~~\n## no\n- [ ] no\n~~~", "<!--\n- [ ] no\n-->"),
  })
  await fc.assert(
    fc.property(
      fc.array(fc.array(box, { minLength: 1 }), { minLength: 1 }),
      style,
      (tasks, { bullet, newline, head, noise }) => {
        const lines = tasks.flatMap((boxes, n) => [
          `## Part ${n}`,
          noise,
          ...boxes.map(({ text, mark }) => `${bullet}[${mark}] ${text}`),
        ])
        const read = split(head + ["# Title", ...lines].join(newline))
        expect(read.title).toBe("Title")
        expect(read.tasks.map(({ conditions }) => conditions)).toEqual(
          tasks.map((boxes) => boxes.map(({ text, mark }) => ({ text, done: /x/i.test(mark) }))),
        )
      },
    ),
    { seed: 17, numRuns: 200 },
  )
})

test("no text breaks the readers", async () => {
  const piece = fc.constantFrom(
    "- ",
    "[ ]",
    "[x]",
    "# ",
    "## ",
    "\n",
    "```",
    "---\n",
    "a: b",
    " ",
    ">",
    "<!--",
    "\ue000",
    "9",
  )
  await fc.assert(
    fc.property(fc.array(fc.oneof(piece, fc.string({ unit: "binary", maxLength: 3 })), { maxLength: 40 }), (pieces) => {
      const read = Result.merge(splitPlan({ path: "p.md", text: pieces.join("") }, []))
      expect("tasks" in read ? read.tasks.length > 0 : read.message.includes("p.md")).toBe(true)
      expect(goalRequest(pieces.join(""), null, "/p").conditions.every(Boolean)).toBe(true)
    }),
    { seed: 17, numRuns: 300 },
  )
})

describe("a goal file", () => {
  const text = "---\ndescription: x\n---\n\n# Export\n\n- [x] old\n- [ ] new\n- [~] said :: `grep -q a b`\n"

  test("gives its title and its open boxes", () => {
    expect(goalRequest(text, "/p/docs/goal.md", "/p")).toMatchObject({
      title: "Export",
      conditions: ["new", "said :: grep -q a b"],
      goalFile: { path: "docs/goal.md" },
    })
    expect(goalRequest("---\ntitle: Named\n---\nDo it.", "/g.md", "/p")).toMatchObject({
      title: "Named",
      goal: "Do it.",
    })
    expect(goalRequest("---\nNot front matter\n---\nDo it.", "/g.md", "/p").goal).toContain("Not front matter")
  })

  test("runs no command from standard input, or from a code span", () => {
    expect(goalRequest(text, null, "/p").conditions).toEqual(["new", "said::grep -q a b"])
    expect(conditionOf("add `size :: Box -> Int`")).toBe("add `size::Box -> Int`")
  })

  test("ticks only the conditions of its own task, and none that has a command", () => {
    const plan = "## One\n- [x] tests pass\n- [x] built :: make\n## Two\n- [ ] tests pass\n"
    const conditions = [
      { text: "tests pass", check: null, author: "person", done: false },
      { text: "built", check: { name: "c", command: "make" }, author: "person", done: false },
    ] as const
    const ticks = (task: string | null) =>
      withTicksIn({ path: "p.md", text: plan }, task, conditions, []).map(({ done }) => done)
    expect([ticks("One"), ticks("Two"), ticks(null)]).toEqual([
      [true, false],
      [false, false],
      [false, false],
    ])
  })
})
