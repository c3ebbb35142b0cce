import { describe, expect, test } from "bun:test"
import { textOfAll } from "../../src/domain/findings/show.ts"
import { NOTHING_EXAMINED } from "../../src/gate/probes/examine.ts"
import * as proof from "../../src/gate/rules/proof.ts"
import * as untested from "../../src/gate/rules/untested-code.ts"

const kindsOf = (findings = []) => findings.map(({ weight, kind }) => `${weight} ${kind}`)

describe("proof", () => {
  const probe = { file: "a.js", line: 2, function: "f", change: { kind: "returns", value: "101" }, caughtBy: [] }
  const real = { proving: ["t"], probes: [{ ...probe, outcome: "noticed" }] }
  const missed = (isOfChange: boolean) => ({ missed: [{ probe: { ...probe, outcome: "unnoticed" }, isOfChange }] })
  const lackingName = (state: string) => ({ unconfirmed: [{ label: "t", state, result: {} }] })
  const judged = ({ mended, examined, ...rest }) =>
    proof.judge({
      statuses: ["pass"],
      hasChanges: true,
      isUnreplayed: false,
      maySendBack: false,
      conditionsShown: [],
      ...rest,
      mended: { shown: [], tests: [], byMeasure: false, anyFailed: false, ...mended },
      examined: { ...NOTHING_EXAMINED, ...examined },
    })

  const CASES: [string, object, string | undefined, string[]?][] = [
    ["no check", { statuses: [], examined: real }, "unverified no-check"],
    ["no change", { hasChanges: false }, "unverified nothing-changed"],
    ["starting tests that could not be run", { isUnreplayed: true, examined: real }, "unverified not-replayed"],
    ["nothing to show", {}, "no-regression no-regression"],
    ["old failures", { statuses: ["fail"] }, "unverified none-fixed"],
    ["a failure that just went away", { mended: { anyFailed: true } }, "unverified only-flaky-fixed"],
    ["a mended starting test", { mended: { shown: ["t"] } }, "proven proven"],
    ["a real new test", { examined: real }, "proven proven"],
    ["proof without a probe", { examined: { proving: ["t"] } }, "proven proven not-probed"],
    ["probes that were cut short", { examined: { ...real, wasCutShort: true } }, "proven proven probes-cut-short"],
    ["a first hollow test", { examined: missed(true), maySendBack: true }, undefined, ["refusal hollow-tests"]],
    [
      "a hollow test beside a real one",
      { examined: { ...real, ...missed(true) } },
      "no-regression notice-nothing",
      ["attention hollow-tests"],
    ],
    [
      "a hollow test of old code",
      { examined: missed(false), maySendBack: true },
      "no-regression notice-nothing",
      ["attention hollow-tests"],
    ],
    [
      "a new test that may lack a name",
      { examined: lackingName("added") },
      "no-regression may-lack-only-a-name",
      ["attention may-lack-only-a-name"],
    ],
    ["a test that follows a rename", { examined: lackingName("edited") }, "no-regression may-lack-only-a-name"],
    [
      "starting code that no longer runs",
      { examined: { stale: ["t"] } },
      "no-regression starting-code-fails",
      ["attention starting-code-fails"],
    ],
    ["no sandbox", { examined: { obstacle: { kind: "no-sandbox" } } }, "no-regression new-tests-not-tried"],
    [
      "no sandbox, and a mended test",
      { examined: { obstacle: { kind: "no-sandbox" } }, mended: { shown: ["t"] } },
      "proven proven",
    ],
  ]
  for (const [title, facts, expected, findings = []] of CASES)
    test(title, () => {
      const { grade, ...ruling } = judged(facts)
      expect(grade && [grade.proof, ...grade.reasons.map(({ kind }) => kind)].join(" ")).toBe(expected)
      expect(kindsOf(ruling.findings)).toEqual(findings)
    })

  test("a grade without experiments says what would help", () => {
    for (const lang of ["en", "ko"] as const) {
      const said = (kind: string) => textOfAll(judged({ examined: { obstacle: { kind } } }).grade.reasons, lang)
      expect(said("no-sandbox")).toContain("hermes-loop doctor")
      expect(said("fails-control")).toMatch(/--prepare.*--disposable/)
    }
  })

  test("only a starting test is somebody else's proof", () => {
    expect(judged({ examined: real }).grade).toMatchObject({ byStartingChecks: false })
    expect(judged({ mended: { shown: ["t"] } }).grade).toMatchObject({ byStartingChecks: true })
  })
})

describe("untested code", () => {
  const added = (name: string, reach: string, start = 0, end = start + 1, file = "a.js") => ({
    file,
    name,
    reach,
    span: { start, end, line: start + 1 },
  })
  const said = (some, skipped = []) =>
    (untested.judge({ added: some, skipped }).findings ?? []).map((one) => `${one.weight}: ${textOfAll([one], "en")}`)

  test("code that runs draws nothing", () => expect(said([added("f", "run")])).toEqual([]))
  test("a file is one item, without the functions inside an unrun one", () =>
    expect(said([added("f", "not-run", 0, 9), added("inner", "not-run", 2), added("g", "not-run", 10)])).toEqual([
      "attention: No test runs this new code: f, g.",
    ]))
  test("what could not be seen is not called untested", () =>
    expect(said([added("f", "unknown")])).toEqual(["note: It could not be seen whether a test runs this new code: f."]))
  test("many files end in one item for the rest", () => {
    const all = said(Array.from({ length: 500 }, (_, at) => added("f", "not-run", 0, 1, `${at}.js`)))
    expect(all).toHaveLength(11)
    expect(all.at(-1)).toMatch(/More files .*10\.js/)
  })
  test("skipped tests are one item, in however many files", () =>
    expect(
      said(
        [],
        ["a", "b"].map((label) => ({ label, file: `${label}.test.js`, line: 1 })),
      ),
    ).toEqual(["attention: These new tests are skipped: a, b."]))
})
