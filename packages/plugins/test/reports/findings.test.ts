/** Attention, approval and the rest of what the gate found, in every format. */
import { expect, test } from "bun:test"
import { notCoveredIn } from "@hermes-loop/core/domain/review.ts"
import * as fc from "fast-check"
import { cards, factsOf, stretchesOf } from "../../src/reports/approval.ts"
import { approvalMarkdown } from "../../src/reports/markdown/summary.ts"
import { en } from "../../src/words/reports/en.ts"
import { awaiting, doubted, goalMet } from "./loops.ts"
import { item, iteration } from "./parts.ts"
import { FORMATS, render } from "./render.ts"

test.each([...FORMATS])("%s holds attention, upkeep, probes, shownBy and each approval item", async (format) => {
  const met = await render(format, doubted())
  for (const part of ["No test runs the new function", "sums lines", "it returns 0", "rounds half up", "keeps zero"])
    expect(met).toContain(part)
  const pending = await render(format, awaiting())
  for (const part of ["1235", "1234", "says that yen", "does not ask for this", "invoice 20", "hermes-loop approve"])
    expect(pending).toContain(part)
})

test.each(["html", "markdown"])(
  "%s puts attention above the merge command, under no green headline",
  async (format) => {
    const report = await render(format, doubted())
    expect(report.indexOf("No test runs")).toBeLessThan(report.indexOf("git merge"))
    expect(report).toMatch(/^## ⚠️ Goal met, but|class="outcome warn"/)
  },
)

test.each(["html", "markdown"])("%s keeps what was said, and which iteration changed a file", async (format) => {
  const report = await render(format, goalMet())
  for (const part of ["as the tax office does", "All 26 tests pass now"]) expect(report).toContain(part)
  expect(report).toMatch(/total\.test\.ts.{1,60}iterations 2, 3/)
})

test.each([
  ["merged", [], "good", false],
  ["gone", [], "warn", false],
  ["rewritten", [], "warn", false],
  ["renamed", [], "good", true],
  ["open", ["abc1234 Break it"], "warn", false],
])("a branch that is %s with the unjudged commits %j is said to be so", async (state, unjudged, tone, merges) => {
  const loop = {
    ...goalMet(),
    review: [],
    conditions: [],
    branchState: { state, name: "now", unjudged, text: "What became of it." },
  }
  for (const format of FORMATS) {
    const report = await render(format, loop)
    expect(report).toContain("What became of it.")
    expect(report).not.toMatch(/Ready to merge|committed nothing/)
  }
  const page = await render("html", loop)
  expect([page.includes(`class="outcome ${tone}"`), page.includes("git merge now")]).toEqual([true, merges])
})

test("the page gives the reason for a refusal, and not the agent's orders", async () => {
  const iterations = [iteration(1, "a", [], { refusals: ["It is gone. Restore it."], reasons: ["It is gone."] })]
  const page = await render("html", { ...awaiting(), iterations })
  expect([page.includes("It is gone."), page.includes("Restore it.")]).toEqual([true, false])
})

test("a goal with no conditions counts none", async () => {
  expect(await render("html", { ...goalMet(), conditions: [] })).not.toContain("Conditions met")
})

test("a hint about what has attention, or awaits approval, is not given as well", () => {
  const hints = goalMet().review.filter(({ file }) => file)
  const kinds = (loop) => notCoveredIn(loop, hints).map(({ kind }) => kind)
  expect(kinds(goalMet())).toEqual(["suppression", "changed-test"])
  const attention = [{ kind: "suppression", text: "needed", file: "src/total.ts", line: 4 }]
  expect(kinds({ ...awaiting(), attention })).toEqual([])
})

test("a group is one card, where its first item stood", () => {
  expect(cards(awaiting().approval).map(({ title, others }) => [title, others.length])).toEqual([
    ["“rounds yen” expects something else.", 0],
    ["40 snapshots show the currency sign.", 39],
    ["“keeps cents” was removed.", 0],
  ])
})

test("a fact that is not known is said of an edited test, and left out where it does not apply", () => {
  const unknown = { passedAtStart: null, oldHoldsOnNewCode: null, newFailsOnOldCode: null }
  expect(factsOf(item("a", unknown), en).map(({ text }) => text)).toContain("Old test not run on the new code")
  expect(factsOf(item("a", { ...unknown, test: null }), en)).toEqual([])
})

test("side by side, every line of both tests is shown or counted, and only shared lines are counted", async () => {
  const lines = fc.array(fc.constantFrom("a", "a", "a", "a", "b", "c"), { minLength: 1, maxLength: 40, size: "max" })
  await fc.assert(
    fc.property(lines, lines, (old, now) => {
      const stretches = stretchesOf(item("t", { before: old.join("\n"), after: now.join("\n") }))
      const side = (key) => stretches.flatMap((one) => one.same ?? one[key] ?? Array(one.hidden).fill(null))
      const hidden = (key, all) => all.filter((_, index) => side(key)[index] === null)
      expect(side("before").map((line, index) => line ?? old[index])).toEqual(old)
      expect(side("after").map((line, index) => line ?? now[index])).toEqual(now)
      expect(hidden("before", old)).toEqual(hidden("after", now))
    }),
    { seed: 13 },
  )
})

test("a job summary shows the change as a diff, with the command that accepts it", () => {
  const summary = approvalMarkdown(awaiting().approval, "en", [
    { label: "Yes", line: "hermes-loop check --approve d1" },
  ])
  expect(summary).toMatch(/^ - +expect.*1235\)\n \+ +expect.*1234\)$/m)
  expect(summary).toContain("invoice 40")
  expect(summary).toMatch(/iteration 2[\s\S]*Failed at the start[\s\S]*\*\*Yes\*\*[\s\S]*--approve d1/)
})

test("ten thousand items fit the page, and it says how many it left out", async () => {
  const page = await render(
    "html",
    awaiting(
      "en",
      Array.from({ length: 10_000 }, (_, n) => item(`case ${n}`)),
    ),
  )
  expect(Buffer.byteLength(page)).toBeLessThan(5_000_000)
  const leftOut = Number(/([\d,]+) more left out/.exec(page)?.[1].replace(",", ""))
  expect(leftOut + page.match(/class="sides"/g).length).toBe(10_000)
})
