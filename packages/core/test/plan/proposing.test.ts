import { expect, test } from "bun:test"
import * as fc from "fast-check"
import type { LoopView } from "../../src/plugin/view.ts"
import { bodyOf, withoutPaths } from "../../src/propose/body.ts"
import { branchNameFor, habitOf, messageFor, subjectOf } from "../../src/propose/message.ts"

const TYPED = habitOf(["feat(cart): add coupons", "fix: round totals", "Merge things"])
const PLAIN = habitOf(["Add coupons", "Round totals", "fix: once"])
const subject = (title: string, habit = TYPED, more = {}) =>
  subjectOf({ title, paths: ["a.js"], mendsTests: false, ...more }, habit)

test("a subject follows the log's habit", () => {
  expect(subject("Task 2: Add CSV export.")).toBe("feat: add CSV export")
  expect(subject("total() must count quantities", TYPED, { mendsTests: true })).toBe(
    "fix: total() must count quantities",
  )
  expect(subject("README names the flag", TYPED, { paths: ["README.md"] })).toBe("docs: README names the flag")
  expect(subject("perf(db): Index orders")).toBe("perf(db): index orders")
  expect(subject("T004 [P] add coupons", PLAIN)).toBe("Add coupons")
  expect(subject("Add coupons", habitOf(["add a", "mend b"]))).toBe("add coupons")
  expect(subject("합계 버그 수정")).toBe("fix: 합계 버그 수정")
  expect(subject("Add coupons", habitOf([]))).toBe("Add coupons")
})

test("a message has the agent's summary as its body", () => {
  expect(messageFor("Add", ["Wrote it"])).toBe("Add\n\nWrote it\n")
  expect(
    messageFor("Add", ["One", "word ".repeat(20).trim()])
      .split("\n")
      .map(({ length }) => length),
  ).toEqual([3, 0, 5, 71, 31, 0])
})

test("a branch name is readable and free", () => {
  expect(branchNameFor("fix: total() counts quantities", [])).toBe("fix/total-counts-quantities")
  expect(branchNameFor("fix: a", ["fix"])).toBe("fix-a")
  expect(branchNameFor("합계 수정", ["합계-수정", "합계-수정-2/x"])).toBe("합계-수정-3")
})

test("any title gives a subject of one short line, and a name that git takes", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 120 }), (title) => {
      expect(subject(title)).toMatch(/^\w+: .{0,67}$/u)
      expect(branchNameFor(subject(title), [])).toMatch(/^\w+\/[\p{L}\p{N}][\p{L}\p{N}-]*$/u)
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

test("the body says what was approved and what needs attention, and outside text stays text", () => {
  const hostile = "<img src=x> [a](b) @team fixes #1 `c`@d\n# heading"
  const loop = {
    proof: "proven",
    proofDetail: "adds passes",
    tests: null,
    approval: { items: [{ text: "Changed rounds", reason: hostile }] },
    attention: [{ text: "A hollow test" }],
  } as unknown as LoopView
  const commits = [{ subject: hostile, actions: [hostile], loop }]
  const html = Bun.markdown.html(bodyOf({ lang: "en", asked: hostile, base: "main", checks: [], commits }, String))
  expect([...html.matchAll(/<h\d>(.*?)</g)].map(([, heading]) => heading)).toEqual([
    "What was asked",
    "What changed",
    "Proof",
    "Approved test changes",
    "Attention",
  ])
  expect(html).toContain("A hollow test")
  expect(html.replace(/<code>.*?<\/code>/g, "")).not.toMatch(/<img|<a |@|#1/)
})
