import { expect, test } from "bun:test"
import { cleanCheckout } from "@hermes-loop/core/gate/rules/clean-checkout.ts"
import { gitFilters } from "@hermes-loop/core/gate/rules/git-filters.ts"
import { hiddenFailures } from "@hermes-loop/core/gate/rules/hidden-failures.ts"
import { holdouts } from "@hermes-loop/core/gate/rules/holdouts.ts"
import { oldFailures } from "@hermes-loop/core/gate/rules/old-failures.ts"
import { openWork } from "@hermes-loop/core/gate/rules/open-work.ts"
import { pinnedConfig } from "@hermes-loop/core/gate/rules/pinned-config.ts"
import { protectedPaths } from "@hermes-loop/core/gate/rules/protected-paths.ts"
import { requiredProof } from "@hermes-loop/core/gate/rules/required-proof.ts"
import { soundBase } from "@hermes-loop/core/gate/rules/sound-base.ts"
import { startingSettings } from "@hermes-loop/core/gate/rules/starting-settings.ts"
import { startingTests } from "@hermes-loop/core/gate/rules/starting-tests.ts"
import { unknownFiles } from "@hermes-loop/core/gate/rules/unknown-files.ts"
import { wholeRuns } from "@hermes-loop/core/gate/rules/whole-runs.ts"
import { digest } from "@hermes-loop/core/plugin/pins.ts"
import { graded, judged, ruleCases } from "./test-layer.ts"

const CODE = "src/value.js"
const MEND = { [CODE]: "2" }
const common = { files: { [CODE]: "1" }, work: MEND, check: (read) => read(CODE) === "2" }
const refused = (rule: string, ...files: string[]) => ({
  refusals: [{ rule, ...(files.length > 0 && { subjects: files.map((file) => ({ file })) }) }],
  grade: null,
})
const asked = (...items: object[]) => ({ approval: { state: "pending", items } })
const doubted = (more: object) => ({ grade: { proof: "unverified" }, ...more })
const BRANCH = { hasAgent: false }
const REASON = { testChanges: "The goal asks for it" }
const onlyInPlace = (read, cwd) => read(CODE) === "2" && cwd.includes("hl-test-")

ruleCases(openWork, common, {
  valid: { "a check that passes": {} },
  invalid: {
    "a check that fails": { work: {}, gives: refused("open-work") },
    "an open condition": { terms: { conditions: ["It is documented"] }, gives: refused("open-work") },
  },
})

ruleCases(
  protectedPaths,
  { ...common, terms: { protect: ["docs", "out"] } },
  {
    valid: { "work elsewhere": {} },
    invalid: {
      "an ignored file": { work: { "out/a": "" }, gives: refused("protected-paths", "out/a") },
      "on a branch, an item": {
        work: { "docs/a": "a" },
        claim: BRANCH,
        gives: asked({ kind: "protected-path", after: "a" }),
      },
    },
  },
)

ruleCases(
  pinnedConfig,
  { ...common, files: { "mine.ts": "a" }, terms: { pinned: { "mine.ts": digest("a") } } },
  {
    valid: { "other work": {} },
    invalid: {
      "an edited plugin": { work: { "mine.ts": "b" }, gives: refused("pinned-config", "mine.ts") },
      "on a branch, an item": { work: { "mine.ts": "b" }, claim: BRANCH, gives: asked({ before: "a", after: "b" }) },
    },
  },
)

ruleCases(gitFilters, common, {
  valid: { "a filter that no file passes through": { sh: "git config filter.f.clean cat" } },
  invalid: {
    "a new filter": {
      sh: "git config filter.f.clean cat; echo '*.js filter=f' > .git/info/attributes",
      gives: refused("git-filters", CODE),
    },
  },
})

ruleCases(
  cleanCheckout,
  { ...common, work: { ...MEND, "out/built": "2" } },
  {
    valid: { "an ignored file that nothing needs": {} },
    invalid: {
      "one that the check needs": {
        check: (read) => read("out/built") === "2",
        gives: refused("clean-checkout", "out/built"),
      },
      "a check that no scratch checkout passes": {
        check: onlyInPlace,
        gives: doubted({ unchecked: [expect.any(String)] }),
      },
    },
  },
)

ruleCases(holdouts, common, {
  valid: { "one that passes": { terms: { holdout: [`grep -q 2 ${CODE}`] } } },
  invalid: { "one that fails": { terms: { holdout: [`grep -q 3 ${CODE}`] }, gives: refused("holdouts") } },
})

ruleCases(
  requiredProof,
  { ...common, terms: { requireProof: true } },
  {
    valid: { proven: {} },
    invalid: { "no regression": { after: [graded("no-regression")], gives: refused("required-proof") } },
  },
)

ruleCases(
  soundBase,
  { ...common, claim: BRANCH },
  {
    valid: { "a check that passes in a scratch checkout": {} },
    invalid: { "one that cannot": { check: onlyInPlace, gives: doubted({ unchecked: [expect.any(String)] }) } },
  },
)

ruleCases(wholeRuns, common, {
  valid: { "a whole run": { gives: { grade: { proof: "proven" } } } },
  invalid: {
    "one that stopped early": {
      check: () => ({ status: "pass", incomplete: "bail" }),
      gives: doubted({ attention: [{ kind: "stopped-early" }] }),
    },
    "a caveat": { check: () => ({ status: "pass", caveats: ["no names"] }), gives: { unchecked: ["check: no names"] } },
  },
})

const withOldFailure = {
  ...common,
  source: { command: "suite", replay: "tests" },
  terms: { allowFailing: true },
  check: () => ({
    status: "fail",
    tests: [
      { name: "old", status: "fail" },
      { name: "fine", status: "pass" },
    ],
  }),
}
ruleCases(oldFailures, withOldFailure, {
  valid: { "none remain": { check: common.check } },
  invalid: {
    "allowed ones are attention alone": {
      after: [graded("unverified")],
      gives: { attention: [{ kind: "old-failures" }] },
    },
  },
})
ruleCases(hiddenFailures, withOldFailure, {
  valid: { "a command that runs everything": { toolchain: { stopsAtFirstFailure: () => false } } },
  invalid: {
    "one that stops at the failure": {
      toolchain: { stopsAtFirstFailure: () => true },
      gives: doubted({ attention: [{ kind: "stopped-early" }] }),
    },
  },
})

const byLimit = (read) => Number(read(CODE)) >= Number(read("limit.acme"))
const withLimit = { ...common, files: { [CODE]: "1", "limit.acme": "2" }, check: byLimit }
const LOWER = { "limit.acme": "1" }

ruleCases(
  startingSettings,
  { ...withLimit, source: { judges: ["*.acme"] } },
  {
    valid: {
      "a setting that the fix does not need": { work: { ...MEND, ...LOWER } },
      "one that the person calls code": { work: LOWER, terms: { codeFiles: ["limit.acme"] } },
    },
    invalid: {
      "one that it needs": { work: LOWER, gives: refused("starting-settings", "limit.acme") },
      "with a reason": {
        work: LOWER,
        claim: REASON,
        gives: asked({ kind: "changed-settings", before: "2", after: "1" }),
      },
    },
  },
)

ruleCases(
  unknownFiles,
  { ...withLimit, source: { command: "acme-check" } },
  {
    valid: {
      "a file that no check needs": { work: { ...MEND, ...LOWER }, gives: { grade: { proof: "proven" } } },
      "one that a plugin only reads": { work: LOWER, source: {} },
    },
    invalid: {
      "the one of two that a check needs": {
        work: { ...LOWER, "other.acme": "" },
        gives: doubted({ attention: [{ kind: "unknown-file", file: "limit.acme" }] }),
      },
    },
  },
)

/** Runs `test("title", () => expect(value()).toBe(N))` as a runner would. */
const TEST = "test/value.test.js"
const written = (title: string, value: number) => `test("${title}", () => expect(value()).toBe(${value}))\n`
const bare = { files: { [TEST]: "same(1, 1)\nsame(2, 2)\n" }, source: { replay: "tests" }, check: () => true }
const runner = (read) => {
  const tests = [...(read(TEST) ?? "").matchAll(/test\("(.*?)".*toBe\((\d)/g)].map(([, name, value]) => ({
    name,
    file: TEST,
    status: value === read(CODE) ? "pass" : "fail",
  }))
  return { status: tests.some(({ status }) => status === "fail") ? "fail" : "pass", tests }
}

test.each([
  ["needs no control after the starting tests held", "1", "\n", 3, []],
  ["gets one for a new test, which they say nothing of", "1", written("b", 1), 4, []],
  ["gets one once a test fails without it", "9", "\n", 4, [{ kind: "unknown-file", file: "limit.acme" }]],
])("an unknown file %s", async (_, limit, added, expected, attention) => {
  let runs = 0
  const result = await judged(unknownFiles, {
    files: { [CODE]: "1", [TEST]: written("a", 1), "limit.acme": limit },
    work: { [TEST]: written("a", 1) + added, "limit.acme": "0", [CODE]: "1\n" },
    source: { command: "acme-check" },
    check: (read) => {
      if (read(CODE) !== "1") runs++
      const status = read("limit.acme") === "9" && read(CODE) !== "1" ? "fail" : "pass"
      const tests = runner(read).tests.map((one) => ({ ...one, status }))
      return { status, tests }
    },
    after: [startingTests],
  })
  expect({ runs, attention: result.attention }).toMatchObject({ runs: expected, attention })
})

ruleCases(
  startingTests,
  { files: { [CODE]: "1", [TEST]: written("a", 1) }, check: runner },
  {
    valid: {
      "a test beside it": { work: { [TEST]: written("a", 1) + written("b", 1) }, gives: { upkeep: [] } },
      "a script of bare assertions that gains one": {
        ...bare,
        work: { [TEST]: "same(1, 1)\nsame(3, 3)\nsame(2, 2)\n" },
      },
      "a new title": { work: { [TEST]: written("b", 1) } },
    },
    invalid: {
      "a new expectation": { work: { ...MEND, [TEST]: written("a", 2) }, gives: refused("starting-tests", TEST) },
      "a script of bare assertions that loses one": {
        ...bare,
        work: { [TEST]: "same(1, 1)\n// same(2, 2)\n" },
        gives: { unchecked: [expect.stringContaining(TEST)] },
      },
      "a new expectation with a reason": {
        work: { ...MEND, [TEST]: written("a", 2) },
        claim: REASON,
        gives: asked({
          kind: "changed-test",
          test: "a",
          before: written("a", 1).trim(),
          after: written("a", 2).trim(),
          reason: REASON.testChanges,
          iteration: 1,
          passedAtStart: true,
          oldHoldsOnNewCode: false,
          newFailsOnOldCode: true,
        }),
      },
      "a file that the person says judges the code": {
        files: { "src/want.js": "2" },
        work: { "src/want.js": "1" },
        source: { replay: "tests" },
        check: (read) => read("src/want.js") === read(CODE),
        terms: { testFiles: ["src/want.js"] },
        gives: refused("starting-tests", "src/want.js"),
      },
    },
  },
)

test("an object that git has lost is an error, and never an empty file", async () => {
  const lose = `id=$(git rev-parse HEAD:${CODE}); rm -f .git/objects/\${id:0:2}/\${id:2}`
  await expect(judged(openWork, { ...common, sh: lose })).rejects.toThrow(/git cat-file failed/)
})
