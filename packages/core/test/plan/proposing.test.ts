import { expect, test } from "bun:test"
import * as fc from "fast-check"
import { parseClaim } from "../../src/domain/claim.ts"
import { closingsLeft, disarmed } from "../../src/domain/directives.ts"
import { oneLine } from "../../src/domain/text.ts"
import type { LoopView } from "../../src/plugin/view.ts"
import { bodyOf, withoutPaths } from "../../src/propose/body.ts"
import { branchNameFor, habitOf, messageFor, subjectOf, titleOver } from "../../src/propose/message.ts"
import { joined, proseOf } from "../../src/propose/summary.ts"

const TYPED = habitOf(["feat(cart): add coupons", "fix: round totals", "Merge things"])
const PLAIN = habitOf(["Add coupons", "Round totals", "fix: once"])
const subject = (title: string, habit = TYPED, more = {}) =>
  subjectOf({ title, goal: title, paths: ["a.js"], mendsTests: false, ...more }, habit)

test("a subject is the agent's, or else a whole sentence with no type but an observed one", () => {
  expect(subject("x", TYPED, { offered: '"perf(db): Index orders."' })).toBe("perf(db): Index orders")
  expect(subject("Task 2: Add CSV export.")).toBe("Add CSV export")
  expect(subject("Fix getMimeType for .mjs", TYPED, { mendsTests: true })).toBe("fix: getMimeType for .mjs")
  expect(subject("README names the flag", TYPED, { paths: ["README.md"] })).toBe("docs: README names the flag")
  expect(subject("perf(db): Index orders")).toBe("perf(db): index orders")
  expect(subject("rtrim 옆에 ltrim을 추가한다", PLAIN)).toBe("rtrim 옆에 ltrim을 추가한다")
  expect(subject("T004 [P] add coupons", PLAIN)).toBe("Add coupons")
  expect(subject("Add coupons", habitOf(["add a", "mend b"]))).toBe("add coupons")
  expect(subject("합계를 고친다. 수량도 센다.", PLAIN)).toBe("합계를 고친다")
  expect(subject("Add codes. POST /api/orders/ takes an optional…", PLAIN)).toBe("Add codes")
  expect(subject("Keep the ?a=1 of e.g. links. More", PLAIN)).toBe("Keep the ?a=1 of e.g. links")
  expect(subject("Round the to…", PLAIN, { goal: "Round the total of\nan order. More" })).toBe(
    "Round the total of an order",
  )
  expect(subject(`Round the total of an order, ${"so that it is right ".repeat(5)}`)).toBe(
    "Round the total of an order",
  )
})

test("a plan's title takes its type from its commits", () => {
  expect(titleOver(["fix: a", "feat(x)!: b"], "Coupons", TYPED)).toBe("feat!: coupons")
  expect(titleOver(["Add a", "Add b"], undefined, PLAIN)).toBe("Add a (+1)")
})

test("a summary has many lines, and only a field in capitals ends it", () => {
  const block =
    "=== HERMES-LOOP REPORT ===\nTITLE: fix: a\nSUMMARY:\n## Why\n\nNext: b\n  - c\nVERDICT: goal-met\n=== END REPORT ==="
  for (const output of [block, block.replace(/^/gm, "> ")])
    expect(parseClaim(output)).toEqual({
      action: "",
      verdict: "goal-met",
      title: "fix: a",
      summary: "## Why\n\nNext: b\n  - c",
    })
})

test("a message has the summary's prose, and a plan's summaries share their headings", () => {
  const form = (what, mark) => `## What\n\n${what}\n\n## Checks\n\n- [${mark}] Docs`
  expect(proseOf({ summary: `<!-- advice -->\n${form("One", "x")}`, actions: [] })).toBe("One")
  expect(joined([form("One", "x"), form("Two", " ")])).toBe(form("One\n\nTwo", " "))
  const lines = messageFor("Add", proseOf({ actions: ["One", "word ".repeat(20).trim()] })).split("\n")
  expect(lines.map(({ length }) => length)).toEqual([3, 0, 5, 71, 31, 0])
})

test.each([
  ["Fixes #99", "Fixes (#99)"],
  ["fix: #99", "fix: (#99)"],
  ["CLOSES: a/b#1, #7 and GH-2", "CLOSES: (a/b#1), #7 and (GH-2)"],
  ["Implements issue\n#3", "Implements issue\n(#3)"],
  ["resolved https://example.com/a/-/issues/4.", "resolved (https://example.com/a/-/issues/4)."],
  ["Closes SHOP-5", "Closes (SHOP-5)"],
  ["[Skip CI] [no ci] [actions skip] ***NO_CI***", "(Skip CI) (no ci) (actions skip) (NO_CI)"],
  ["skip-checks:true\n/merge", "skip-checks (true)\n`/merge`"],
  ["@team, @kim/all", "@\u200bteam, @\u200bkim/all"],
  ["Closes #7 for @kim [ci skip]", undefined],
  ["prefix #1, rows[skip], a@example.com\n/api/orders is new", undefined],
])("only the goal's directives work: %j", (text, safe) => {
  expect(disarmed(text, "Fixes #7, see #99. Tell @kim. [ci skip]")).toBe(safe ?? text)
})

test("an issue that the goal closes is closed once", () => {
  expect(closingsLeft("Round it. Fixes #7. Do not fix #8.\nCloses #9", "Resolves #9")).toEqual(["Fixes #7"])
})

test("a branch name is readable and free", () => {
  expect(branchNameFor("fix: total() counts quantities", [])).toBe("fix/total-counts-quantities")
  expect(branchNameFor("fix: a", ["fix"])).toBe("fix-a")
  expect(branchNameFor("합계 수정", ["합계-수정", "합계-수정-2/x"])).toBe("합계-수정-3")
})

test("any title gives a subject of one short line, and a name that git takes", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 120 }), (title) => {
      const made = subject(oneLine(title), TYPED, { mendsTests: true })
      expect(made).toMatch(/^\w+: .{0,95}$/u)
      expect(branchNameFor(made, [])).toMatch(/^\w+\/[\p{L}\p{N}][\p{L}\p{N}-]*$/u)
    }),
    { seed: 17 },
  )
})

test("this machine's paths are taken out", () => {
  const text =
    "at file:///home/kim/my%20shop/src/a.js in /home/kim/my shop, see /home/kim/.config/x and /tmp/h-1/shop/b.js, not /tmpl"
  expect(withoutPaths(text, ["/home/kim/my shop"], ["/home/kim", "/tmp", "/"])).toBe(
    "at src/a.js in ., see …/x and …/b.js, not /tmpl",
  )
})

const LOOP = {
  proof: "proven",
  confirmedBy: ["exam"],
  tests: null,
  approval: null,
  attention: [],
  reviewer: { result: "accepted", findings: [] },
  exam: { tests: 3, failed: [] },
  review: [],
  probes: [],
  conditions: [],
  sources: [{ name: "condition-1", command: "make e2e" }],
  checks: [{ name: "measure", summary: "800 → 350" }],
} as unknown as LoopView
const body = (commit, loop = LOOP, more = {}) =>
  bodyOf(
    {
      lang: "en",
      asked: "Goal",
      goals: "",
      base: "main",
      checks: [],
      loops: [loop],
      commits: [{ subject: "A", goal: "", actions: [], ...commit }],
      ...more,
    },
    String,
  )

test("the evidence follows the summary, in a reviewer's words", () => {
  const text = body(
    { summary: "## Why\n\nIt was slow." },
    {
      ...LOOP,
      attention: [{ text: "condition-1 passed at the start" }],
      approval: { items: [{ text: "Changed rounds" }] },
    },
    {
      checks: [{ name: "condition-1", command: "make e2e", condition: "It loads", status: "pass", metrics: {} }],
      plan: { tasks: [{ manual: ["Try it on a phone"] }], unread: [] },
    },
  )
  expect(text).toStartWith("## Why\n\nIt was slow.\n\n## Evidence: Goal met, but needs attention\n")
  for (const part of [
    "It loads: `make e2e` passed",
    "800 → 350",
    "3 of 3 pass",
    "accepted it",
    "Changed rounds",
    "on a phone",
  ])
    expect(text).toContain(part)
  expect(text).not.toContain("condition-1")
  expect(body({ summary: "```java\n@Override List<A> a\n```" })).toStartWith("```java\n@Override List<A> a\n```\n\n")
})

test("property: no outside text notifies, closes, loads or hides anything", () => {
  const pieces = [
    "@team",
    "&#64;team",
    "fixes #1",
    "[skip ci]",
    "<img src=x>",
    "![a](b)",
    "<!--",
    "-->",
    "<details>",
    "`",
    "```",
    "~~~",
    "\\",
    "\n",
    "\n\n",
    "    ",
    "> ",
    "- ",
    " ",
  ]
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { size: "medium", maxLength: 14 }),
      fc.boolean(),
      (some, isSummary) => {
        const hostile = some.join("")
        const text = body(
          isSummary ? { summary: hostile } : { actions: [hostile] },
          { ...LOOP, attention: [{ text: hostile }] },
          { asked: hostile },
        )
        const html = Bun.markdown.html(text).replace(/<code[^>]*>[^<]*/g, "")
        expect(text).not.toMatch(/(?<![a-z\d])fixes #1|\[skip ci\]/)
        expect(html).toContain("<h2>Evidence")
        expect(html).not.toMatch(/<img|<!--|(?<![a-z\d])@team/)
      },
    ),
    { seed: 17, numRuns: 1000 },
  )
})

test("one approved edit in many tests is one line", () => {
  const items = ["a", "b", "b"].map((name, n) => ({
    text: `Test ${n}`,
    file: name,
    group: "204 is 200.",
    reason: "Asked",
  }))
  const text = body({}, { ...LOOP, approval: { items } })
  expect(text.match(/Approved.*|.*Asked/g)).toEqual(["Approved by a person: 204 is 200. (a, b)", expect.any(String)])
})
