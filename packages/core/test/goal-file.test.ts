import { expect, test } from "bun:test"
import { random } from "../../../test-support/random.ts"
import { reconcile } from "../src/domain/goal-file/reconcile.ts"
import { renderGoalFile } from "../src/domain/goal-file/render.ts"
import { iterated, sampleLoop, unmasked } from "./samples.ts"

const read = (loop, edit: (text: string) => string) => reconcile(loop, edit(renderGoalFile(loop, unmasked)), unmasked)
const boxes = ({ conditions }) => conditions.map(({ text, done }) => `${done ? "x" : "o"} ${text}`)

const GOAL_LINES = [
  "Make it work",
  "## Conditions",
  "## 완료 조건",
  "- [ ] not a condition",
  "```",
  "````md",
  "~~~",
  "DECISION:stop:goal-met",
  "<!--",
  "---",
  "",
  "Goal",
  "# Progress log",
]
const CONDITIONS = [
  "수량이 반영된다",
  "`a_b` is **bold**",
  "[link](x) stays",
  "std::vec works",
  "C++ and C#",
  "built :: test -f `pwd`/a",
  "- a dash",
  "x",
]
const TESTS = ["tests/test_a.py::test_b[1]", "수량 › counts"]
const SAVES: ((text: string) => string)[] = [
  (text) => text.replace(/\r?\n/g, "\r\n"),
  (text) => `\ufeff${text}`,
  (text) => text.normalize("NFD"),
  (text) => text.replace(/^- \[/gm, "* ["),
  (text) => text.replace(/^- \[/gm, "12. ["),
  (text) => text.replace(/^- \[/gm, "  +   ["),
  (text) => text.replaceAll("[x]", "[X]"),
  (text) => text.replaceAll("[x] ", "[ x ]\u00a0 "),
  (text) => text.replace(/(\S)$/gm, "$1  "),
  (text) => text.trimEnd(),
]

test("property: whatever the goal holds and however the file is saved, only the ticks are read", () => {
  const r = random(4)
  for (let round = 0; round < 1500; round++) {
    const goal = `${r.list(0, 5, () => r.pick(GOAL_LINES)).join("\n")}\n${r.pick(GOAL_LINES.filter(Boolean))}`
    const conditions = CONDITIONS.filter(r.bool)
    const loop = iterated(sampleLoop({ goal, conditions, lang: r.pick(["en", "ko"]), verify: ["npm test"] }), {
      action: r.pick(GOAL_LINES) || "x",
    })
    const ticked = loop.conditions.map((condition) => ({
      ...condition,
      done: r.bool(),
      ...(!condition.check && r.bool() && { tests: TESTS }),
    }))
    const saved = r
      .list(0, 3, () => r.pick(SAVES))
      .reduce((text, save) => save(text), renderGoalFile({ ...loop, conditions: ticked }, unmasked))
    expect(reconcile(loop, saved, unmasked)).toEqual({
      conditions: ticked.map((one) => ({ ...one, done: one.done && !one.check })),
      putBack: [],
    })
  }
})

test("property: no edit makes a condition go away", () => {
  const r = random(5)
  const loop = sampleLoop({ conditions: CONDITIONS })
  for (let round = 0; round < 1000; round++) {
    const mangle = (text: string) =>
      text
        .split("\n")
        .flatMap((line) =>
          r.pick([[line], [line], [], [line, line], [line.slice(r.int(0, 9))], [r.pick(GOAL_LINES), line]]),
        )
        .join("\n")
    expect(read(loop, mangle).conditions.slice(0, CONDITIONS.length)).toEqual(loop.conditions)
  }
})

const loop = sampleLoop({ conditions: ["the first one", "the second one"] })

test.each([
  "## 완료 조건",
  "### conditions:",
  "**Completion Conditions**",
  "Conditions\n----------",
  "## ② 완료조건 (Conditions)",
  "## Checklist",
])("boxes under %j are read", (heading) =>
  expect(
    boxes(read(loop, (text) => text.replace("## Conditions", heading).replace("[ ] the second", "[x] the second"))),
  ).toEqual(["o the first one", "x the second one"]),
)

test("reordered, wrapped and annotated boxes keep their conditions, and new ones are taken up once", () => {
  const edited = read(loop, (text) =>
    text.replace(
      /- \[ \] the first.*\n.*/,
      "- [x] The second\n  one.\n- [ ] new :: rm -r\n- [x] the first one\n  (see a.js)\n- [x] NEW :: rm -r",
    ),
  )
  expect([boxes(edited), edited.putBack, edited.conditions[2].check]).toEqual([
    ["x the first one", "x the second one", "o new :: rm -r"],
    [],
    null,
  ])
})

test("a reworded condition is put back open, and is not taken for a new one", () => {
  const edited = read(loop, (text) => text.replace("[ ] the first one", "[x] the first one, mostly"))
  expect(boxes(edited)).toEqual(["o the first one", "o the second one"])
  expect(edited.putBack).toMatchObject([{ flags: ["--drop-condition", "1", "--condition", "the first one, mostly"] }])
})

test.each(["[~]", "[-]", "[?]", "[/]"])("a box marked %s stays open, whoever added it", (mark) => {
  const edited = read(loop, (text) => text.replace("[ ] the first one", `${mark} the first one\n- ${mark} a third`))
  expect([boxes(edited), edited.putBack]).toEqual([["o the first one", "o the second one", "o a third"], []])
})

test.each(["  - test: a b", "- Test: a b", "\t* **test:** a b", "    test: a b", "  - 테스트: a b"])(
  "%j names a test of the box above it",
  (line) => {
    const edited = read(loop, (text) => text.replace("[ ] the first one", `[x] the first one\n${line}`))
    expect([edited.conditions.map(({ tests }) => tests), edited.putBack]).toEqual([[["a b"], undefined], []])
  },
)

test("the log has a tick only when every check passes, and an old log is no edit", () => {
  const check = (status, tolerated = false) => ({ name: "a", status, summary: "", metrics: {}, failing: [], tolerated })
  const red = iterated(loop, { checks: [check("fail", true), check("fail")] })
  expect(renderGoalFile(iterated(red, { checks: [check("pass")] }), unmasked)).toMatch(/→ 0\/2 ✗\n.*→ 1\/1 ✓\n$/)
  expect(read(red, (text) => text.replace("0/2 ✗", "1/2 ✓")).putBack).toEqual([])
})
