/** The rules that need no run but the fresh one. Each case gives facts, and the findings as "weight kind". */
import { describe, expect, test } from "bun:test"
import * as advice from "../../src/gate/rules/advice.ts"
import * as gitFilters from "../../src/gate/rules/git-filters.ts"
import * as hiddenFailures from "../../src/gate/rules/hidden-failures.ts"
import * as namedTests from "../../src/gate/rules/named-tests.ts"
import * as openWork from "../../src/gate/rules/open-work.ts"
import * as outsidePackage from "../../src/gate/rules/outside-package.ts"
import * as requiredProof from "../../src/gate/rules/required-proof.ts"
import * as wholeRuns from "../../src/gate/rules/whole-runs.ts"

const table = (name, { judge }, cases) =>
  describe(name, () =>
    test.each(cases)("%s", (_, facts, expected) =>
      expect((judge(facts).findings ?? []).map(({ weight, kind }) => `${weight} ${kind}`)).toEqual(expected),
    ),
  )

const failing = (tolerated, status = "fail") => ({ name: "verify", tolerated, evidence: { status, summary: "" } })
const work = (more) => ({ openConditions: [], unmet: [], anythingChanged: true, ...more })
table("open-work", openWork, [
  ["all is done", work({}), []],
  ["an open box", work({ openConditions: ["a"] }), ["refusal conditions-open"]],
  ["a failing check", work({ unmet: [failing(false)] }), ["refusal checks-fail"]],
  ["a tolerated failure", work({ unmet: [failing(true)] }), []],
  ["and no change", work({ unmet: [failing(true)], anythingChanged: false }), ["refusal still-failing-unchanged"]],
  ["no test to run, and no change", work({ unmet: [failing(true, "error")], anythingChanged: false }), []],
])

const naming = (tests) => ({ conditions: [{ text: "It adds", tests: ["adds"] }], tests })
table("named-tests", namedTests, [
  ["it passes", naming([{ name: "adds", status: "pass" }]), []],
  ["it is skipped", naming([{ name: "adds", status: "skip" }]), ["refusal no-such-test"]],
  ["no test ran", naming([]), ["refusal no-such-test"]],
  ["no check names its tests", naming(undefined), []],
])

const ran = (evidence, source = {}) => [
  { source: { name: "check", ...source }, evidence: { status: "pass", summary: "", ...evidence } },
]
table("whole-runs", wholeRuns, [
  ["a whole run", ran({}), []],
  ["it stopped early", ran({ incomplete: "--bail" }), ["doubt stopped-early"]],
  ["one caveat, twice", ran({ caveats: ["a", "a"] }), ["attention caveat"]],
  ["an advisory check", ran({ incomplete: "--bail" }, { advisory: true }), []],
])

const twelve = Array.from({ length: 12 }, () => ({ message: "odd" }))
table("advice", advice, [
  ["a binding check", ran({ status: "fail" }), []],
  ["it passes", ran({}, { advisory: true }), []],
  ["it cannot run", ran({ status: "error" }, { advisory: true }), ["attention no-result"]],
  [
    "many findings",
    ran({ status: "fail", findings: twelve }, { advisory: true }),
    [...Array(10).fill("attention advice"), "attention more-advice"],
  ],
])

table("hidden-failures", hiddenFailures, [
  ["every file ran", { cutShort: [], allowFailing: false }, []],
  ["nobody asked to tolerate it", { cutShort: ["verify"], allowFailing: false }, ["refusal failure-hides-tests"]],
  ["the person did", { cutShort: ["verify"], allowFailing: true }, ["doubt failure-hides-tests"]],
])

table("outside-package", outsidePackage, [
  ["no package", { folder: null, changed: ["a.js"] }, []],
  ["inside", { folder: "web", changed: ["web/a.js"] }, []],
  ["a folder with a longer name", { folder: "web", changed: ["website/a.js"] }, ["attention outside-package"]],
])

table("git-filters", gitFilters, [
  ["none", [], []],
  ["a new one", ["a.js"], ["refusal new-git-filter"]],
])

table("required-proof", requiredProof, [
  ["not required", { required: false, proven: false, why: "" }, []],
  ["proven", { required: true, proven: true, why: "" }, []],
  ["not proven", { required: true, proven: false, why: "" }, ["refusal proof-required"]],
])
