import { expect, test } from "bun:test"
import { inFiles, refusal } from "../../src/domain/findings/finding.ts"
import { withFindings } from "../../src/domain/findings/older-formats.ts"
import { refusedTwice, showsTampering } from "../../src/domain/findings/repeats.ts"
import { attentionIn, forAgent, textOfAll, upkeepIn } from "../../src/domain/findings/show.ts"

const now = (rule: string, file: string, flags = []) =>
  refusal("sentence", { text: "" }, { rule, subjects: inFiles([file]), flags })
const older = (stored) => withFindings({ grade: null, refusals: [], unchecked: [], ...stored })
const stored = (change: string) => older({ refusals: [{ text: "", change, flags: [] }] }).findings[0]

test.each([
  [now("starting-tests", "a.js"), now("starting-tests", "a.js"), true],
  [now("starting-tests", "a.js"), now("starting-tests", "b.js"), false],
  [now("starting-tests", "a.js"), now("protected-paths", "a.js"), false],
  [now("starting-tests", "a.js"), stored("tests b.js a.js"), true],
  [now("starting-tests", "a.js"), stored("protect a.js"), false],
  [now("pinned-config", "hermes-loop.config.ts"), stored("config"), true],
  [{ ...now("proof", "a.js"), flags: undefined }, now("proof", "a.js"), false],
])("%j after %j goes to the person: %p", (one, earlier, expected) =>
  expect(refusedTwice([one], [earlier]).length > 0).toBe(expected),
)

test("green checks that an older store traced to a test are still no progress", () =>
  expect(["lost a › b", "ignored out/a", "protect a"].map(stored).map(showsTampering)).toEqual([true, true, false]))

test("every sentence of an older store is shown as it was", () => {
  const attention = [{ kind: "hollow-test", text: "Hollow.", file: "a.js", line: 3 }]
  const upkeep = [{ text: "Moved.", file: "b.js" }]
  const { findings, grade } = older({
    grade: { proof: "proven", detail: "It failed." },
    refusals: [{ text: "Gone.", order: "Restore it." }],
    unchecked: ["Not run."],
    attention,
    upkeep,
  })
  expect([textOfAll(grade.reasons, "ko"), forAgent(findings[0], "ko")]).toEqual(["It failed.", "Gone. Restore it."])
  expect(attentionIn(findings, "en")).toEqual([
    ...attention,
    { kind: "not-verified", text: "Not run.", file: null, line: null },
  ])
  expect(upkeepIn(findings, "en")).toEqual(upkeep)
})
