import { expect, test } from "bun:test"
import * as fc from "fast-check"
import { parseClaim } from "../src/domain/claim.ts"
import { DEFAULT_DRIVER } from "../src/domain/contract.ts"
import { refusal } from "../src/domain/findings/finding.ts"
import { renderPrompt } from "../src/iteration/prompt/prompt.ts"
import { after, iterated, sampleLoop, suite, unmasked } from "./samples.ts"

const CALL = { driver: { ...DEFAULT_DRIVER, agent: "a" }, seconds: 1800, structuredClaim: false }
const prompt = (loop, call = {}, remembered = {}) =>
  renderPrompt(loop, { ...CALL, ...call }, { changed: [], ownNotes: "", ...remembered }, unmasked)

test.each(["en", "ko"] as const)("the %s prompt asks for one form of claim, and is itself none", async (lang) => {
  const loop = sampleLoop({ lang })
  const [block, structured] = [await prompt(loop), await prompt(loop, { structuredClaim: true })]
  expect(block).toMatch(/30m[\s\S]*=== HERMES-LOOP REPORT ===[\s\S]*TEST-CHANGES:/)
  expect(structured).not.toMatch(/HERMES-LOOP REPORT|TEST-CHANGES|ACTION/)
  expect(parseClaim(block)).toBeUndefined()
})

test("new failures come first, and of the old ones only three are shown", async () => {
  const check = { ...suite(50, [...Array(40).keys()]), newFailures: 5, output: "t39 failed" }
  const text = await prompt(iterated(sampleLoop(), { checks: [check] }))
  expect(text.match(/\bt\d+\b|at the start too \(\d+\)/g)?.join()).toBe("t0,t1,t2,t3,t4,at the start too (35),t5,t6,t7")
})

test("a refusal and a denial are remembered beyond the last iterations", async () => {
  const first = {
    action: "skipped it",
    verdict: "goal-met",
    findings: [refusal("sentence", { text: "A test is gone." })],
    forbidden: ["Edit .git/config"],
  }
  const text = await prompt(iterated(sampleLoop(), first, ...Array(8).fill({ action: "other work" })))
  for (const told of ["skipped it → A test is gone.", "Edit .git/config"]) expect(text).toContain(told)
})

test("property: however long the loop, the prompt leaves room for an adapter within 16 KiB", async () => {
  const long = fc
    .tuple(fc.constantFrom("word ", "말", "\n"), fc.nat(3000))
    .map(([unit, count]) => `x${unit.repeat(count)}`)
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("en", "ko"),
      fc.array(long, { minLength: 1, maxLength: 40 }),
      async (lang, texts) => {
        const failing = texts.map((text) => ({ name: text.slice(0, 100), status: "fail", message: text }))
        const facts = (text) => ({
          action: text,
          next: text,
          verdict: "goal-met",
          notes: texts,
          denied: texts,
          findings: [refusal("sentence", { text })],
          checks: [{ ...suite(1, [0]), failing, output: text }],
        })
        const steered = texts.reduce((loop, text) => after(loop, { type: "steered", text }), sampleLoop({ lang }))
        const remembered = { changed: texts.map((path) => ({ path, kind: "added" })), ownNotes: texts.join() }
        expect(Buffer.byteLength(await prompt(iterated(steered, ...texts.map(facts)), {}, remembered))).toBeLessThan(
          15 * 1024,
        )
      },
    ),
    { seed: 1, numRuns: 40 },
  )
})

test("the agent is told to run the checks, by the command that prepares them", async () => {
  const sources = [{ name: "test", command: "npm test" }]
  const loop = { ...sampleLoop({ prepare: "./start-db" }), sources }
  expect(await prompt(loop)).toContain(`Run the checks before you say goal-met, with \`hermes-loop check ${loop.id}\``)
})

test("a remark reaches the agent without its advice to the person", async () => {
  const remark = "Left off the branch: a.log. Put the rule back, or commit it with git add."
  const text = await prompt(iterated(sampleLoop(), { notes: [remark, "It failed. Twice."], remarks: [remark] }))
  expect(text).toContain("- Left off the branch: a.log.\n- It failed. Twice.")
})
