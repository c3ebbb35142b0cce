import { expect, test } from "bun:test"
import { readLog } from "../src/gate/observe/record-log.ts"

const result = (name: string, more = {}) => ({ name, file: "a.test", status: "pass" as const, ...more })
const begin = (turn: string, test?: string) => ({ begin: turn, file: "a.test", test })

/** Each test's own marks, then its shared ones, and last the check's. */
const marksOf = (results, lines: readonly unknown[]): string[] => {
  const text = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n")
  const { byTest, byCheck } = readLog(text, results, (path) => path)
  const each = results.map((one) => `${[...byTest.get(one).own].sort()}|${[...byTest.get(one).shared].sort()}`)
  return [...each, `${[...byCheck]}`]
}

const AB = [result("a"), result("b")]
const turn = (name: string, title: string, ...inside: object[]) => [begin(name, title), ...inside, { end: name }]
const ran = (mark: number, more = {}) => ({ ran: mark, in: "1", ...more })

const CASES: Record<string, [results: object[], lines: unknown[], marks: string[]]> = {
  "a call between tests goes to the check": [AB, [...turn("1/1", "a"), ran(1)], ["|", "|", "1"]],
  "a call as the file loads goes to its tests": [AB, [begin("1/0"), ran(1)], ["|1", "|1", ""]],
  "a shared hook within a test is not that test's": [AB, turn("1/1", "a", begin("1/2"), ran(1)), ["|1", "|1", ""]],
  "workers are kept apart": [AB, [begin("1/1", "a"), begin("12/1", "b"), ran(1)], ["1|", "|", ""]],
  "concurrent tests share": [AB, [begin("1/1", "a"), begin("1/2", "b"), ran(1)], ["|1", "|1", ""]],
  "a title that no result has goes to the file": [AB, turn("1/1", "c", ran(1)), ["|1", "|1", ""]],
  "tests with no titles go by their order": [AB, [...turn("1/1", ""), ...turn("1/2", "", ran(1))], ["|", "1|", ""]],
  "but not if one ran twice": [
    AB,
    [...turn("1/1", ""), ...turn("1/2", ""), ...turn("1/3", "", ran(1))],
    ["|1", "|1", ""],
  ],
  "a server that outlives its test serves all": [
    AB,
    [...turn("1/1", "a", ran(1, { child: 7 })), ...turn("1/2", "b", ran(2, { child: 7 }))],
    ["1|", "2|", "1,2"],
  ],
  "a parent runs what its subtest runs": [
    [result("a"), result("x", { suite: "a" })],
    turn("1/1", "a", ran(1), ...turn("1/2", "a x", ran(2))),
    ["1,2|", "2|1", ""],
  ],
  "half a line is passed over": [AB, turn("1/1", "a", '{"ran":' as never, ran(1)), ["1|", "|", ""]],
}
for (const [title, [results, lines, marks]] of Object.entries(CASES))
  test(title, () => expect(marksOf(results, lines)).toEqual(marks))

test("in any order of events, each call is given to someone", () => {
  let seed = 22
  const below = (limit: number): number => {
    seed = (seed * 48271) % 2147483647
    return seed % limit
  }
  for (let round = 0; round < 300; round++) {
    const lines = Array.from({ length: 12 }, (_, mark) => {
      const name = `${below(2)}/${below(3)}`
      return [begin(name, ["a", "b", "", "c", undefined][below(5)]), { end: name }, ran(mark)][below(3)]
    })
    const given = new Set(marksOf(AB, lines).flatMap((text) => text.match(/\d+/g) ?? []))
    expect(given).toEqual(new Set(lines.flatMap((line) => ("ran" in line ? `${line.ran}` : []))))
  }
})

test("a suite of tens of thousands of cases is read whole, with a project's name before each title", () => {
  const results = Array.from({ length: 30_000 }, (_, index) => result(`case ${index}`, { suite: "unit > sums" }))
  const lines = results.flatMap(({ name }, index) => turn(`1/${index}`, `sums ${name}`, ran(index % 7)))
  expect(marksOf(results, lines).slice(-3)).toEqual(["3|", "4|", ""])
})
