/** Puts tasks in an order in which each comes after those that it needs. */
import * as Result from "effect/Result"
import type { Explained } from "../../domain/errors.ts"
import { unique } from "../../domain/text.ts"
import { dependencyCycle, unknownDependency } from "../../words/errors/plan-file.ts"
import type { Task } from "./task.ts"

/** A task that still names the others by their IDs. */
export interface Unordered extends Omit<Task, "dependsOn"> {
  readonly id: string | undefined
  readonly dependsOn: readonly string[] | undefined
}

type Needs = readonly (readonly number[])[]

const reaches = (needs: Needs, from: number, to: number): boolean => {
  const seen = new Set([from])
  for (const place of seen) for (const next of needs[place] ?? []) seen.add(next)
  return seen.has(to)
}

/** The places in order, keeping that of the file where it can. It fails with the places of a cycle. */
const sorted = (needs: Needs): Result.Result<number[], number[]> => {
  const order = new Set<number>()
  for (const start of needs.keys()) {
    const path = [start]
    for (let place = path.at(-1); place !== undefined; place = path.at(-1)) {
      const next = needs[place]?.find((needed) => !order.has(needed))
      if (next === undefined) order.add(path.pop() ?? place)
      else if (path.includes(next)) return Result.fail([...path.slice(path.indexOf(next)), next])
      else path.push(next)
    }
  }
  return Result.succeed([...order])
}

/** With `areChained`, a task that says nothing needs the one before, unless that one needs it. */
export const inOrder = (tasks: readonly Unordered[], areChained: boolean): Result.Result<Task[], Explained> => {
  const places = Map.groupBy(tasks.keys(), (place) => tasks[place]?.id)
  // What a finished task once needed no longer matters.
  const named = tasks.map(({ done, dependsOn = [] }, place) =>
    done ? dependsOn.filter((id) => places.get(id)?.every((other) => other < place)) : dependsOn,
  )
  for (const [place, ids] of named.entries()) {
    const unknown = ids.find((id) => !places.has(id))
    if (unknown !== undefined) return Result.fail(unknownDependency(tasks[place]?.title ?? "", unknown))
  }
  const needs = named.map((ids) => unique(ids.flatMap((id) => places.get(id) ?? [])))
  const looksAhead = needs.some((some, place) => some.some((needed) => needed > place))
  for (const [place, { dependsOn }] of tasks.entries())
    if (areChained && !dependsOn && place > 0 && !(looksAhead && reaches(needs, place - 1, place)))
      needs[place] = [place - 1]

  return Result.mapBoth(sorted(needs), {
    onFailure: (cycle) => dependencyCycle(cycle.map((place) => tasks[place]?.title ?? "")),
    onSuccess: (order) => {
      const numbers = new Map(order.map((place, index) => [place, index + 1]))
      return order.flatMap((place) => {
        const found = tasks[place]
        if (!found) return []
        const { id: _, ...task } = found
        const dependsOn = (needs[place] ?? []).map((needed) => numbers.get(needed) ?? 0).sort((a, b) => a - b)
        return { ...task, dependsOn }
      })
    },
  })
}
