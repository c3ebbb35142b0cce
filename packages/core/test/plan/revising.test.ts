import { expect, test } from "bun:test"
import * as Result from "effect/Result"
import * as fc from "fast-check"
import { DEFAULT_DRIVER } from "../../src/domain/contract.ts"
import { splitPlan } from "../../src/plan/reading/split.ts"
import { capsFor, type Working } from "../../src/plan/state/budget.ts"
import { blankPlan, type Plan } from "../../src/plan/state/plan.ts"
import { editsIn, isSamePlan, revise } from "../../src/plan/state/revise.ts"

const split = (text: string) => Result.getOrThrow(splitPlan({ path: "plan.md", text }, []))
const read = (text: string) => (text ? split(text).tasks : [])
const planOf = (text: string, more: Partial<Plan> = {}): Plan => {
  const blank = blankPlan("plan-1", "/p")
  return { ...blank, tasks: revise(blank, read(text)), ...more }
}
const after = (plan: Plan, text: string) =>
  revise(plan, read(text)).map(({ id, done }) => `${id}${done ? " done" : ""}`)

test("a task is known again when it is moved, renumbered or given other conditions", () => {
  const plan = planOf("## Task 1: Read\n- [ ] a\n## Task 2: Write\n- [ ] b\n")
  expect(after(plan, "## Task 1: New\n- [ ] a\n## Task 2: write.\n- [ ] c\n## Task 3: Read\n- [ ] a\n")).toEqual([
    "3",
    "2",
    "1",
  ])
})

test("a task is known again when it is marked as done, or was stored under the heading of its boxes", () => {
  expect(
    after(planOf("## Task 1: Read\na\n## Task 2: Write\nb"), "## Task 1: Read ✅\na\n## Task 2: Write\nb"),
  ).toEqual(["1 done", "2"])
  const stored = planOf("## Login › Done when\n- [ ] a\n## Signup › Done when\n- [ ] b")
  expect(after(stored, "## Login\n### Done when\n- [ ] a\n## Signup\n### Done when\n- [ ] b")).toEqual(["1", "2"])
})

test("a task that has passed stays when the file drops it", () => {
  const plan = planOf("- [ ] a\n- [ ] b\n- [ ] c", { links: new Map([[1, { loop: "l", after: null }]]), passed: ["l"] })
  expect(after(plan, "- [ ] c")).toEqual(["1", "3"])
})

test("a person's tick ends a task, and an agent's does not", () => {
  const plan = planOf("- [ ] a\n- [ ] b\n- [ ] c")
  const stopped = { ...plan, agentsEdits: editsIn(plan, read("- [ ] a\n- [x] b\n- [ ] c")) }
  expect(after(stopped, "- [ ] a\n- [x] b\n- [x] c")).toEqual(["1", "2", "3 done"])
  expect(after({ ...plan, agentsEdits: null }, "- [x] a\n- [x] b\n- [ ] c")).toEqual(["1", "2", "3"])
})

test("a box that a person takes out is dropped, and one that an agent took out is not", () => {
  const plan = planOf("## T\n- [ ] a\n- [ ] b\n- [ ] c")
  const stopped = { ...plan, agentsEdits: editsIn(plan, read("## T\n- [ ] a\n- [ ] c")) }
  expect(revise(stopped, read("## T\n- [ ] a"))[0]?.dropped).toEqual(["c"])
})

test("another plan under the same name is not the same for sharing a task", () => {
  const ending = { reason: "goal-met", detail: "", flags: [] } as const
  const stopped = planOf("- [ ] a\n- [ ] b\n- [ ] Update the docs", { title: "Export" })
  const isSame = (plan: Plan, text: string) => isSamePlan(plan, split(text))
  expect(isSame(stopped, "# Import\n- [ ] c\n- [ ] Update the docs")).toBe(false)
  expect(isSame(stopped, "# Renamed\n- [ ] b\n- [ ] Update the docs")).toBe(true)
  expect(isSame(stopped, "# Export\n- [ ] Update the docs")).toBe(true)
  expect(isSame({ ...stopped, ending }, "# Export\n- [ ] c\n- [ ] Update the docs")).toBe(false)
})

test("in any order and with any tasks added, every task keeps its own id", async () => {
  const titles = fc.uniqueArray(fc.stringMatching(/^[a-z]{3,6}$/), { minLength: 2 })
  await fc.assert(
    fc.property(titles, fc.gen(), (all, generate) => {
      const list = (some: string[]) => some.map((title, n) => `- [ ] ${n + 1}. ${title}`).join("\n")
      const [before, now] = [generate(fc.subarray<string>, all), generate(fc.shuffledSubarray<string>, all)]
      const ids = revise(planOf(list(before)), read(list(now))).map(({ id }) => id)
      expect(new Set(ids).size).toBe(now.length)
      for (const [at, title] of now.entries())
        expect(before.includes(title) ? ids[at] === before.indexOf(title) + 1 : (ids[at] ?? 0) > before.length).toBe(
          true,
        )
    }),
    { seed: 17 },
  )
})

test("loops side by side are never promised more than the budget", async () => {
  await fc.assert(
    fc.property(fc.double({ min: 0.5, max: 100, noNaN: true }), fc.integer({ min: 1, max: 8 }), (maxCost, jobs) => {
      const state = { plan: planOf(""), driver: { ...DEFAULT_DRIVER, agent: "a", maxCost }, loops: new Map(), now: 0 }
      const working: Working[] = []
      while (working.length < jobs)
        working.push({ caps: capsFor(state, undefined, working, jobs - working.length), loop: undefined })
      for (const { caps } of working) expect(caps.maxCost).toBeCloseTo(maxCost / jobs, 6)
    }),
    { seed: 17 },
  )
})
