import { afterAll, describe, expect, test } from "bun:test"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as JsonSchema from "effect/JsonSchema"
import * as Schema from "effect/Schema"
import * as SchemaRepresentation from "effect/SchemaRepresentation"
import type { ReportView } from "hermes-loop"
import { reportSchema, SCHEMA_FILE } from "../../../../scripts/report-schema.ts"
import { duration, number } from "../../src/reports/figures.ts"
import { patchLines } from "../../src/reports/html/diff.ts"
import { verdict } from "../../src/reports/verdict.ts"
import { en } from "../../src/words/reports/en.ts"
import { everywhere, huge } from "./extreme-loops.ts"
import { awaiting, bare, blocked, doubted, goalMet, noProgress } from "./loops.ts"
import { check } from "./parts.ts"
import { FORMATS, render, withOutcome } from "./render.ts"

const folder = mkdtempSync(join(tmpdir(), "report-formats-"))
afterAll(() => rmSync(folder, { recursive: true }))

const LOOPS = [goalMet, doubted, awaiting, blocked, noProgress, bare].flatMap((make) => [make("en"), make("ko")])

test("no format shows a missing value", async () => {
  for (const loop of LOOPS)
    for (const format of ["html", "markdown", "junit"])
      expect(await render(format, loop)).not.toMatch(/undefined|\bnull\b|NaN|\[object|>false</)
})

test.each<[Partial<ReportView>, string, string]>([
  [{ review: [] }, "good", "Ready to merge"],
  [{ review: [], conditions: goalMet().conditions }, "good", "Look at 1 thing"],
  [{}, "good", "Look at 3 things"],
  [{ review: [], proof: "no-regression" }, "good", "Read it before you merge"],
  [{ review: [], proof: "unverified" }, "warn", "Verify it yourself"],
  [{ diff: [], review: [], proof: "unverified" }, "warn", "Nothing changed"],
  [{ diff: [], review: [{ kind: "not-verified", text: "No diff." }] }, "good", "Look at 1 thing"],
  [{ review: [], attention: doubted().attention }, "warn", "2 reasons to doubt"],
  [{ branch: null, attention: doubted().attention }, "warn", "2 reasons to doubt"],
  [{ finishReason: "blocked", approval: awaiting().approval }, "warn", "42 changes below need your yes or no"],
  [{ branch: null }, "good", "outside git"],
  [{ finishReason: "budget" }, "bad", "Not ready to merge"],
  [{ finishReason: null, state: "running" }, "calm", "Too early"],
  [{ finishReason: null, state: "waiting", waitingUntil: "2026-12-25T09:00:00+09:00" }, "calm", "00:00 UTC"],
])("the verdict on %j is %s: %s", (change, tone, advice) => {
  expect(verdict(withOutcome({ ...goalMet(), conditions: [], ...change }), en)).toMatchObject({
    tone,
    advice: expect.stringContaining(advice),
  })
})

test("figures are short and exact enough", () => {
  expect([1234567, 78.456, -1200, 0.001234, 0].map(number)).toEqual(["1,234,567", "78.46", "−1,200", "0.00123", "0"])
  expect([0.2, 59.6, 7260].map((seconds) => duration(seconds, en))).toEqual(["<1s", "1m 0s", "2h 1m"])
})

describe("html", () => {
  test("a plugin's metric is compared and charted with no template change", async () => {
    const size = (bytes: number) => [check("bundle", true, "fits", { metrics: { bytes } })]
    const loop = goalMet()
    const iterations = loop.iterations.map((one) => ({ ...one, checks: size(41_000) }))
    const page = await render("html", { ...loop, baseline: size(52_000), checks: size(41_000), iterations })
    expect(page).toContain("bytes <b>41,000</b>")
    expect(page).toContain('aria-label="bundle bytes: 52,000 → 41,000"')
  })

  test("the reason for every stop is on the page", async () => {
    for (const loop of [goalMet(), blocked(), noProgress()])
      expect(await render("html", { ...loop, finishDetail: "the very reason" })).toContain("the very reason")
  })

  test("a patch is numbered by hunk", () => {
    const lines = patchLines("@@ -7,2 +9,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n@@ -40 +42,0 @@\n--- d\n")
    expect(lines.map(({ kind, n }) => `${kind} ${n}`).join()).toBe(
      "hunk null,same 9,del 8,add 10,hunk null,hunk null,del 40",
    )
    expect(patchLines("@@ -0,0 +1,9 @@\n+[masked key]").map(({ text }) => text)).toContain("+[masked key]")
  })

  test.each([
    "expected the total to be rounded ",
    `"'<>&=\`\u001b`.repeat(5),
    "반올림한 합계가 맞지 않습니다 ".repeat(3),
  ])("500 iterations and 5,000 files of %j stay under 5 MB, and the page says what it left out", async (filler) => {
    const loop = huge(filler)
    const goal = "goal ".repeat(52_000)
    const broken = [check("scan", false, "scanner fell over", { status: "error" })]
    const iterations = loop.iterations.map((one) => (one.n === 2 ? { ...one, checks: broken } : one))
    const page = await render("html", { ...loop, goal, iterations })
    expect(Buffer.byteLength(page)).toBeLessThan(5_000_000)
    expect(
      [goal, "scanner fell over", ...iterations.map((one) => one.action)].filter((text) => !page.includes(text)),
    ).toEqual([])
    expect(page).toMatch(/check output of \d+ earlier iterations are left out/)
    expect(page).toMatch(/[\d,]+ files below had the patch left out/)
    expect(page).toContain("<h3>Tests</h3>")
    const unlisted = Number(/([\d,]+) more files left out/.exec(page)?.[1]?.replace(",", ""))
    expect(unlisted + (page.match(/ id="file-/g) ?? []).length).toBe(5000)
  })

  test("a template of the user's own gets the JSON report and eq, escaped", async () => {
    const path = join(folder, "own.hbs")
    await Bun.write(path, '{{version}} {{title}} {{#if (eq proof "proven")}}{{#each iterations}}{{n}}{{/each}}{{/if}}')
    expect(await render("html", { ...goalMet(), title: "<b>\u202e" }, path)).toBe("1 &lt;b&gt;\\u202e 123")
  })

  test("a missing or broken template is an error that names it and the cause", async () => {
    await Bun.write(join(folder, "broken.hbs"), "{{#if title}}")
    await expect(render("html", goalMet(), join(folder, "broken.hbs"))).rejects.toThrow(/broken\.hbs: Parse error/)
    await expect(render("html", goalMet(), join(folder, "lost.hbs"))).rejects.toThrow(/lost\.hbs: ENOENT/)
  })
})

describe("markdown", () => {
  test("it leads with the outcome and holds the decision, the conditions and the commands", async () => {
    const body = await render("markdown", blocked())
    expect(body).toStartWith("## ⚠️ Blocked: needs your answer · Round invoice totals by currency\n")
    for (const part of ["Which is right?", "hermes-loop resume", "- [ ] Totals round", "hermes-loop discard"])
      expect(body).toContain(part)
  })

  test.each([1, 40, 290, 3000, 70_000])("it fits a pull request when every text is %d characters", async (length) => {
    const one = everywhere("`*".repeat(length).slice(0, length))
    const many = <T>(items: readonly T[]): T[] => Array.from({ length: length > 300 ? 3 : 200 }, () => items).flat()
    const checks = many(one.checks).map((view, index) => ({ ...view, name: `${index}${view.name}` }))
    const body = await render("markdown", {
      ...one,
      goal: one.goal.repeat(200),
      checks,
      conditions: many(one.conditions),
      iterations: many(one.iterations),
      diff: many(one.diff),
      attention: many(one.attention),
      upkeep: many(one.upkeep),
      probes: many(one.probes),
      notes: many(one.notes),
      approval: {
        ...one.approval,
        items: many(one.approval.items).map((item, n) => ({ ...item, group: `${n >> 3}` })),
      },
      review: many([...one.review, ...goalMet().review]),
    })
    expect(body.length).toBeLessThan(65_000)
    expect(body).toMatch(/left out|Cut short/)
    expect(body).toContain("Changed tests")
  })
})

describe("json", async () => {
  const published = await Bun.file(SCHEMA_FILE).json()
  const valid = Schema.is(SchemaRepresentation.fromJsonSchemaDocument(JsonSchema.fromSchemaDraft2020_12(published)))

  test("the published schema is up to date: bun scripts/report-schema.ts", () => {
    expect(published).toEqual(reportSchema())
  })

  test("reports meet the schema, which allows new keys and refuses wrong ones", async () => {
    for (const loop of [...LOOPS, everywhere("x")]) expect(valid(JSON.parse(await render("json", loop)))).toBe(true)
    const report = JSON.parse(await render("json", goalMet()))
    expect(JSON.stringify(published)).not.toContain('"additionalProperties":false')
    expect(valid({ ...report, later: 1, checks: [{ ...report.checks[0], later: 1 }] })).toBe(true)
    for (const wrong of [{ version: 2 }, { state: "done" }, { id: undefined }, { checks: [{}] }])
      expect(valid({ ...report, ...wrong })).toBe(false)
  })
})

describe("junit", () => {
  const totals = async (loop: ReportView): Promise<string | undefined> =>
    /<testsuites [^>]*(tests=.*skipped="\d+")/.exec(await render("junit", loop))?.[1]

  test("the outcome, each condition and each check is a case", async () => {
    expect(await totals(goalMet())).toBe('tests="6" failures="0" errors="0" skipped="0"')
    expect(await totals(blocked())).toBe('tests="6" failures="6" errors="0" skipped="0"')
    expect(await totals(bare())).toBe('tests="1" failures="0" errors="0" skipped="1"')
    expect(await render("junit", blocked())).toContain("Received: 1234.5")
  })

  test("an item that awaits approval fails, and attention and advice are skipped", async () => {
    expect(await totals(awaiting())).toBe('tests="48" failures="43" errors="0" skipped="0"')
    expect(await totals({ ...doubted(), checks: [check("tip", false, "", { advisory: true })] })).toBe(
      'tests="6" failures="0" errors="0" skipped="3"',
    )
  })

  test("a tolerated failure is skipped, and a check that could not run is an error", async () => {
    const checks = [check("old", false, "", { tolerated: true }), check("scan", false, "", { status: "error" })]
    expect(await totals({ ...goalMet(), checks })).toBe('tests="5" failures="0" errors="1" skipped="1"')
  })
})

test("every format renders the same from one CommonJS bundle", async () => {
  const entry = join(folder, "entry.ts")
  await Bun.write(
    entry,
    `import { goalMet } from ${JSON.stringify(join(import.meta.dir, "loops.ts"))}
    import { FORMATS, render } from ${JSON.stringify(join(import.meta.dir, "render.ts"))}
    Promise.all(FORMATS.map((format) => render(format, goalMet()))).then((all) => console.write(all.join("")))`,
  )
  await Bun.build({ entrypoints: [entry], outdir: join(folder, "out"), target: "bun", format: "cjs", minify: true })
  const bundled = await Bun.$`${process.execPath} --no-install entry.js`.cwd(join(folder, "out")).text()
  expect(bundled).toBe((await Promise.all(FORMATS.map((format) => render(format, goalMet())))).join(""))
})
