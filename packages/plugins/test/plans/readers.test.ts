import { expect, test } from "bun:test"
import { splitPlan } from "@hermes-loop/core/plan/reading/split.ts"
import * as Result from "effect/Result"
import { plans } from "../../src/plans/index.ts"

const read = (json: unknown) =>
  splitPlan({ path: "plan.json", text: typeof json === "string" ? json : `\ufeff${JSON.stringify(json)}` }, plans.plans)
const tasksIn = (json: unknown) =>
  Result.getOrThrow(read(json)).tasks.map(({ title, done, conditions, dependsOn }) => [
    title,
    done,
    conditions.map(({ text }) => text).join(),
    dependsOn,
  ])

test("Ralph's stories run by priority, after those that they need", () => {
  const userStories = [
    { id: "US-3", title: "Unranked" },
    { id: "US-2", title: "Filter", acceptanceCriteria: ["It filters", "Commit"], priority: 10, dependsOn: ["US-3"] },
    { id: "US-1", title: "Field", acceptanceCriteria: ["It is stored"], priority: 2, passes: true },
  ]
  expect(tasksIn({ project: "App", userStories })).toEqual([
    ["Field", true, "It is stored", []],
    ["Unranked", false, "", []],
    ["Filter", false, "It filters", [2]],
  ])
})

test("Task Master's closed tasks are not run, and its other tags are named", () => {
  const task = (id, title, status, dependencies = [], subtasks = []) => ({ id, title, status, dependencies, subtasks })
  const tasks = [
    task(1, "Print", "pending", ["3.1"]),
    task(2, "Fax", "cancelled", [99]),
    task(3, "Price", "in-progress", [], [task(1, "Cap", "pending")]),
  ]
  const expected = [
    ["Price", false, "Cap", []],
    ["Print", false, "", [1]],
    ["Fax", true, "", []],
  ]
  expect([tasksIn({ tasks }), tasksIn({ next: { tasks }, master: { tasks } })]).toEqual([expected, expected])
  expect(Result.getOrThrow(read({ next: { tasks }, master: { tasks } })).unread).toEqual(["next"])
})

test("a deferred task and those that need it are named, and a field that is not known reaches the agent", () => {
  const task = (id, status, dependencies) => ({ id, title: `T${id}`, status, dependencies, files: ["a.js"] })
  const split = Result.getOrThrow(
    read({ tasks: [task(1, "deferred", []), task(2, "pending", [1]), task(3, "pending", [])] }),
  )
  expect(split).toMatchObject({ unread: ["T1", "T2"], tasks: [{ goal: expect.stringContaining("a.js") }] })
  const stories = Result.getOrThrow(read({ gates: ["make"], userStories: [{ title: "A", validation: ["test -e a"] }] }))
  expect(stories).toMatchObject({ unread: ["gates"], tasks: [{ goal: expect.stringContaining("test -e a") }] })
})

test("a broken file is refused with its cause", () => {
  const messages = ["{", { userStories: [{ title: 1 }] }, { tasks: [{ name: "a" }] }].map(
    (json) => Result.merge(read(json)).message,
  )
  expect(messages).toEqual(
    ["cannot be read", "userStories[0].title", "none of the formats"].map((words) => expect.stringContaining(words)),
  )
})

test("Cursor's todos are the tasks, and the design beneath them is background", () => {
  const todos = [
    "  - id: a\n    content: First: store it\n    status: completed",
    "  - { id: b, content: Show it, status: pending, dependencies: [c] }",
    "  - { id: c, content: Price it, status: in_progress, dependencies: [] }",
  ]
  const text = `---\nname: Fines\ntodos:\n${todos.join("\n")}\n---\n## Step 1: Model\nIn cents.\n`
  const plan = Result.getOrThrow(splitPlan({ path: "fines.plan.md", text }, plans.plans))
  expect(plan.tasks.map(({ title, done }) => `${title} ${done}`)).toEqual([
    "First: store it true",
    "Price it false",
    "Show it false",
  ])
  expect(plan).toMatchObject({
    title: "Fines",
    background: ["Step 1: Model"],
    text: expect.stringContaining("In cents"),
  })
})
