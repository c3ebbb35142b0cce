import { expect, test } from "bun:test"
import * as fc from "fast-check"
import { disputesIn, judge } from "../../src/gate/goal/exam.ts"
import { nextStep } from "../../src/gate/goal/review.ts"
import { textByIndent } from "../../src/gate/goal/run.ts"
import { resultOf } from "../../src/gate/result.ts"

const answer = (iteration: number, more = {}) => ({
  iteration,
  tree: `t${iteration}`,
  asked: "a",
  accepts: false,
  ...more,
})
const THREE = [answer(1), answer(2), answer(3)]

test.each([
  ["a first claim", [], 2, {}, "ask"],
  ["the same content again", [answer(1)], 2, { tree: "t1" }, "reuse"],
  ["the same content after a note", [answer(1)], 2, { tree: "t1", asked: "b" }, "ask"],
  ["a claim that was killed after its answer", [answer(4)], undefined, {}, "reuse"],
  ["a reviewer with no bound", THREE, undefined, { tree: "t3" }, "ask"],
  ["work on the third answer's findings", THREE, 2, {}, "reuse"],
  ["new work after the third answer was met", THREE, 2, { acceptedAt: 3 }, "skip"],
  ["new work after a third answer that accepted", [...THREE.slice(0, 2), answer(3, { accepts: true })], 2, {}, "skip"],
])("the reviewer on %s", (_, answers, maxRefusals, now, wanted) => {
  expect(nextStep(answers, maxRefusals, { iteration: 4, tree: "t4", asked: "a", acceptedAt: 0, ...now })).toBe(wanted)
})

test("a dispute covers the tests that were shown before it, since the person last answered", () => {
  const showing = (label: string) => [
    { label, passed: false, shown: {} },
    { label: "unshown", passed: false },
  ]
  const iterations = [
    { n: 1, exam: showing("a") },
    { n: 2, dispute: "why", exam: showing("b") },
  ]
  expect([...disputesIn({ iterations, reopenedAfter: 0 }, undefined)]).toEqual([["a", "why"]])
  expect([...disputesIn({ iterations, reopenedAfter: 0 }, "too").keys()]).toEqual(["a", "b"])
  expect(disputesIn({ iterations, reopenedAfter: 2 }, undefined).size).toBe(0)
})

test("every failing test refuses or goes to the person, and no passing test is shown", () => {
  const cases = fc.array(fc.record({ passed: fc.boolean(), disputed: fc.boolean(), size: fc.nat(2000) }))
  const holds = fc.property(cases, (all) => {
    const tests = all.map((one, n) => ({
      ...one,
      label: `<${n}>`,
      file: null,
      source: "x".repeat(one.size),
      failure: "",
      finding: null,
    }))
    const disputes = new Map(tests.filter(({ disputed }) => disputed).map(({ label }) => [label, "why"]))
    const { findings, items } = judge({ tests, unrun: [], disputes, disputeBy: "claim" })
    const failing = tests.filter(({ passed }) => !passed)
    expect(findings.length > 1).toBe(failing.some(({ disputed }) => !disputed))
    expect(items.map(({ test }) => test)).toEqual(failing.filter(({ disputed }) => disputed).map(({ label }) => label))
    for (const { label } of tests.filter(({ passed }) => passed))
      expect(JSON.stringify([findings, items])).not.toContain(label)
  })
  fc.assert(holds, { seed: 23 })
})

test("a shown finding's text is masked, and the digest that ties it to its test is not", () => {
  const finding = { digest: "0beef0", text: "it logs beef" }
  const tests = [{ label: "a", passed: false, file: null, source: "", failure: "", finding }]
  const found = { ...judge({ tests, unrun: [], disputes: new Map(), disputeBy: "claim" }), opinions: {} }
  const { findings, exam } = resultOf(found, [], (text) => text.replaceAll("beef", "***"))
  expect([JSON.stringify(findings).includes("it logs ***"), exam[0].finding]).toEqual([true, "0beef0"])
})

test.each([
  [
    '  it "one" do\n    a\n\n    b\n  end\n  it "two" do\n  end',
    { name: "one" },
    '  it "one" do\n    a\n\n    b\n  end',
  ],
  ["function one()\n{\n  a;\n}\nfunction two()", { name: "one" }, "function one()\n{\n  a;\n}"],
  ["check(1, a)\ncheck(2, b)\ncheck(3, c)", { name: "second", line: 2 }, "check(2, b)"],
  ["check(one)\ncheck(one_more)", { name: "one" }, ""],
])("a hidden test that no parser finds is shown alone or not at all: %#", (text, result, shown) => {
  expect(textByIndent(text, result)).toBe(shown)
})
