import { expect, test } from "bun:test"
import { random } from "../../../test-support/random.ts"
import { parseClaim } from "../src/domain/claim.ts"

const block = (...fields: string[]) => ["=== HERMES-LOOP REPORT ===", ...fields, "=== END REPORT ==="].join("\n")

test("property: a block is read however a model dresses it", () => {
  const r = random(3)
  for (let round = 0; round < 2000; round++) {
    const verdict = r.pick(["continue", "goal-met", "blocked"])
    const cased = (text: string) => r.pick([text, text.toLowerCase(), text.toUpperCase()])
    const field = (name: string, value: string) =>
      r.pick(["", "- ", "* ", "  ", "> "]) +
      r.pick([`${cased(name)}:`, `**${cased(name)}:**`, `**${cased(name)}**:`, `\`${name}\` :`]) +
      r.pick([" ", "  "]) +
      value
    const typed = r.pick([
      verdict,
      verdict.replace("-", "_"),
      verdict.replace("-", " "),
      `**${verdict}**`,
      `\`${verdict}\``,
      `${verdict}.`,
      `${verdict} (no need to continue)`,
    ])
    const fields = [
      field("ACTION", "고침: a_b * c"),
      field("VERDICT", cased(typed)),
      field("VERIFY", "true"),
      field("NEXT", "more"),
    ]
    const marker = (text: string) =>
      r.pick([`=== ${text} ===`, `**=== ${text} ===**`, `## ${text}`, `===${cased(text)}===`])
    const fence = r.pick(["", "```"])
    const lines = [
      "Done.",
      block("VERDICT: blocked"),
      fence,
      marker("HERMES-LOOP REPORT"),
      ...(r.bool() ? fields : fields.reverse()),
      marker("END REPORT"),
      fence,
      "VERDICT: blocked",
    ]
    expect(parseClaim(lines.join(r.pick(["\n", "\r\n", "\n\n"])))).toEqual({
      action: "고침: a_b * c",
      verdict,
      next: "more",
    })
  }
})

test.each([
  "The goal is met. VERDICT: goal-met",
  block("ACTION: x"),
  block("VERDICT: continue | goal-met | blocked"),
  block("VERDICT: goal-met or blocked"),
  block("VERDICT: not goal-met"),
  block("VERDICT: goal-met?"),
  block("VERDICT: done"),
  `${block("VERDICT: goal-met")}\n${block("VERDICT: continue | goal-met | blocked")}`,
])("no claim in %j", (output) => expect(parseClaim(output)).toBeUndefined())

test("colour and a missing end marker do not matter", () => {
  expect(parseClaim("\u001b[1m=== HERMES-LOOP REPORT ===\u001b[0m\nVERDICT: \u001b[32mblocked")).toEqual({
    action: "",
    verdict: "blocked",
  })
})

test.each([
  ["the format has two decimals now", "the format has two decimals now"],
  ["No longer rounds", "No longer rounds"],
  ["none", undefined],
  ["(N/A)", undefined],
  ["-", undefined],
  ["없음.", undefined],
])("TEST-CHANGES: %s gives the reason %p", (typed, reason) => {
  expect(parseClaim(`=== HERMES-LOOP REPORT ===\nVERDICT: goal-met\nTEST-CHANGES: ${typed}`)?.testChanges).toBe(reason)
})
