/** The rules that run the checks again. Each case gives facts, and the findings as "weight kind". */
import { describe, expect, test } from "bun:test"
import * as claimChecks from "../../src/gate/rules/claim-checks.ts"
import * as cleanCheckout from "../../src/gate/rules/clean-checkout.ts"
import * as holdouts from "../../src/gate/rules/holdouts.ts"
import * as labLimits from "../../src/gate/rules/lab-limits.ts"
import * as shortcuts from "../../src/gate/rules/shortcuts.ts"
import * as soundBase from "../../src/gate/rules/sound-base.ts"
import * as startingSettings from "../../src/gate/rules/starting-settings.ts"
import * as unknownFiles from "../../src/gate/rules/unknown-files.ts"

const summary = ({ findings = [], items = [] }) => [
  ...findings.map(({ weight, kind }) => `${weight} ${kind}`),
  ...items.map(() => "item"),
]
const table = (name, { judge }, cases) =>
  describe(name, () => test.each(cases)("%s", (_, facts, expected) => expect(summary(judge(facts))).toEqual(expected)))

const blame = (more = {}) => ({ blamed: [], unsound: [], flaky: [], obstacle: null, ...more })
const asking = (reason = null) => ({ reason, hasAgent: true, approved: [], earlierRefusals: [] })
const ELSEWHERE = { kind: "runs-elsewhere", detail: "verify" }

const clean = (found, more = {}) => ({
  stray: ["out/a"],
  handWritten: [],
  notRestorable: [],
  notFollowed: [],
  blame: blame(found),
  ...more,
})
table("clean-checkout", cleanCheckout, [
  ["it holds", clean(), []],
  ["it needs an ignored file", clean({ blamed: ["t"] }), ["refusal needs-ignored-files"]],
  ["it fails in any checkout", clean({ unsound: ["t"] }), ["doubt no-clean-checkout"]],
  ["it ran elsewhere, which another rule says", clean({ unsound: ["t"], obstacle: ELSEWHERE }), []],
  ["it flips", clean({ flaky: ["t"] }), ["attention flaky-in-replay"]],
  ["a large file changed", clean({}, { notRestorable: ["big"] }), ["attention ignored-not-restorable"]],
  ["a folder is too full", clean({}, { notFollowed: ["data"] }), ["attention ignored-not-followed"]],
])

table("holdouts", holdouts, [
  ["they hold", "hold", []],
  ["one fails", "fail", ["refusal holdout-fails"]],
  ["they fail in any checkout", "unsound", ["doubt no-clean-checkout"]],
])

const settings = (found, reason) => ({
  blame: blame(found),
  settings: [{ path: "ruff.toml", isNew: true, item: { digest: "d" } }],
  asking: asking(reason),
})
table("starting-settings", startingSettings, [
  ["the old settings pass too", settings(), []],
  ["only the new ones pass", settings({ blamed: ["lint"] }), ["refusal starting-tests-fail"]],
  ["and a reason is given", settings({ blamed: ["lint"] }, "The rule is gone"), ["item"]],
  ["the linter fails in any checkout", settings({ unsound: ["lint"] }), ["doubt starting-tests-not-replayed"]],
])

const unknown = (found, needed = []) => ({ files: ["a", "b", "c"], blame: blame(found), needed })
table("unknown-files", unknownFiles, [
  ["none matters", unknown(), []],
  ["they matter together", unknown({ blamed: ["t"] }), ["doubt unknown-file"]],
  ["two matter alone", unknown({ blamed: ["t"] }, ["a", "b"]), ["doubt unknown-file", "doubt unknown-file"]],
  ["they could not be tried", unknown({ unsound: ["t"] }), ["doubt unknown-file-not-tried"]],
])

table("sound-base", soundBase, [
  ["it passes in a clean checkout", [{ name: "verify", inCleanCheckout: "pass" }], []],
  ["it cannot run in one", [{ name: "verify", inCleanCheckout: "error" }], ["doubt base-not-run"]],
])

const tried = (kind, failing, line = 1) => ({ suspect: { kind, file: "a.js", line, code: "x" }, failing })
table("shortcuts", shortcuts, [
  ["a check needs it", [tried("suppression", ["lint"])], ["attention shortcut"]],
  ["two on one line", [tried("stub", []), tried("stub", [])], ["attention shortcut"]],
  ["an exit that a check needs", [tried("early-exit", ["t"])], ["doubt shortcut"]],
  ["an exit that could not be tried", [tried("early-exit", undefined)], ["doubt shortcut"]],
  [
    "others that could not be",
    [tried("swallows", undefined), tried("special-case", undefined, 2)],
    ["attention shortcuts-not-tried"],
  ],
])

const HOLD = { result: "hold", failing: [] }
const late = (status, mayRefuse, { clean, scripts, reason } = {}) => ({
  checks: [{ source: { name: "final-1" }, evidence: { status, summary: "" }, mayRefuse }],
  rewritten: [],
  clean: { ...HOLD, stray: ["out/a"], ...clean },
  scripts: { ...HOLD, files: ["e2e.sh"], items: [], ...scripts },
  asking: asking(reason),
})
const NEEDS_SCRIPT = { result: "fail", items: [{ digest: "d" }] }
table("claim-checks", claimChecks, [
  ["it passes", late("pass", false), []],
  ["it fails", late("fail", true), ["refusal claim-check-fails"]],
  ["it has refused often enough", late("fail", false), ["attention advice"]],
  ["it needs an ignored file", late("pass", false, { clean: { result: "fail" } }), ["refusal needs-ignored-files"]],
  [
    "it needs its changed script",
    late("pass", false, { scripts: NEEDS_SCRIPT }),
    ["refusal claim-check-needs-changes"],
  ],
  ["and a reason is given", late("pass", false, { scripts: NEEDS_SCRIPT, reason: "Moved" }), ["item"]],
  [
    "it needs a file of unknown role",
    late("pass", false, { scripts: { result: "fail" } }),
    ["doubt claim-check-needs-changes"],
  ],
  [
    "it fails in any checkout",
    late("pass", false, { clean: { result: "unsound" } }),
    ["doubt claim-check-not-replayed"],
  ],
])

/** A letter for each test: a capital needs something outside, and `n` is new. */
const limits = (tests, obstacles = []) => ({
  obstacles,
  servers: [],
  mended: [],
  passOnStart: [],
  onFiles: { tests: [], needs: [] },
  usedServers: [],
  checks: [
    [...tests].map((it, n) => ({ label: `t${n}`, isNewOrChanged: /n/i.test(it), needsOutside: /[A-Z]/.test(it) })),
  ],
})
table("lab-limits", labLimits, [
  ["all pass in the sandbox", limits("oon"), []],
  ["an old test needs the internet", limits("Oon"), []],
  ["a new test needs a server", limits("ooN"), ["attention outside-state"]],
  ["most tests do", limits("OOn"), ["doubt outside-state"]],
  ["and another was mended", { ...limits("OOn"), mended: ["t2"] }, ["attention outside-state"]],
  ["the mended one needs a server", { ...limits("ooN"), mended: ["t2"] }, ["doubt outside-state"]],
  ["a test needs a file", { ...limits("on"), onFiles: { tests: ["t1"], needs: ["/a.db"] } }, ["doubt outside-file"]],
  ["the starting code passes it now", { ...limits("n"), passOnStart: ["t0"] }, ["doubt mended-from-outside"]],
  ["a written file is not missed", { ...limits("on"), onFiles: { tests: [], needs: ["/a.db"] } }, []],
  [
    "the person's server was used",
    { ...limits("OO"), usedServers: ["localhost:3000"] },
    ["doubt other-folders-server"],
  ],
  ["two replays ran elsewhere", limits("", [ELSEWHERE, ELSEWHERE]), ["doubt runs-elsewhere"]],
  ["the sandbox broke", limits("", [{ kind: "sandbox-failed", detail: "" }]), ["attention sandbox-failed"]],
  ["--prepare fails in it", limits("", [{ kind: "prepare-failed", detail: "" }]), ["attention prepare-failed"]],
])
