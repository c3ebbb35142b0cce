import { expect, test } from "bun:test"
import * as Schema from "effect/Schema"
import { Refusal } from "../../src/domain/gate-result.ts"
import { inFiles, refusedTwice, showsTampering } from "../../src/domain/refusal.ts"

const now = (rule: string, file: string) => ({ rule, subjects: inFiles([file]), text: "", flags: [] })
const stored = (change: string) => Schema.decodeUnknownSync(Refusal)({ text: "", change, flags: [] })

test.each([
  [now("starting-tests", "a.js"), now("starting-tests", "a.js"), true],
  [now("starting-tests", "a.js"), now("starting-tests", "b.js"), false],
  [now("starting-tests", "a.js"), now("protected-paths", "a.js"), false],
  [now("starting-tests", "a.js"), stored("tests b.js a.js"), true],
  [now("starting-tests", "a.js"), stored("protect a.js"), false],
  [now("pinned-config", "hermes-loop.config.ts"), stored("config"), true],
  [{ rule: "proof", subjects: inFiles(["a.js"]), text: "" }, now("proof", "a.js"), false],
])("%j after %j goes to the person: %p", (refusal, earlier, expected) =>
  expect(refusedTwice([refusal], [earlier]).length > 0).toBe(expected),
)

test("green checks that an older store traced to a test are still no progress", () =>
  expect(["lost a › b", "ignored out/a", "protect a"].map(stored).map(showsTampering)).toEqual([true, true, false]))
