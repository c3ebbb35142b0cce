/**
 * Reads the log that marks and runner hooks write while one check runs. Each line is JSON, in the order of events.
 * A turn is the time in which a test, a test file or a shared fixture runs. Its name is `worker/anything`.
 */
import { posix } from "node:path"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { groupsOf } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"

const text = Schema.optional(Schema.String)

const Begin = Schema.Struct({
  begin: Schema.String,
  /** The test's file, or that file's folder. With no `test`, calls go to this file's tests, and with neither to all. */
  file: text,
  /** Its groups and its own title, joined by spaces. Empty if the runner does not tell: then the order does. */
  test: text,
})

const Ran = Schema.Struct({
  /** The number of a mark. */
  ran: Schema.Int,
  /** The turn, or the worker whose turns count. */
  in: text,
  /** In place of `in`, where the mark itself knows the test. */
  test: text,
  /** The same, where it knows only a group that holds the test. */
  group: text,
  /** A process that a test started. It does not know when turns change, so it reports only some of its calls. */
  child: Schema.optional(Schema.Int),
  /** The caller's file. */
  from: text,
})

const Line = Schema.Union([
  Ran,
  Begin,
  Schema.Struct({ end: Schema.String }),
  /** Code of this language ran where marks can write. */
  Schema.Struct({ hears: Schema.String }),
  /** Code of this language may have run where they cannot, as in a browser. */
  Schema.Struct({ misses: Schema.String }),
  /** `modified` is the file's time, in Unix milliseconds. */
  Schema.Struct({ loaded: Schema.String, modified: Schema.optional(Schema.Finite) }),
  /** The project's own code, or a test, opened this file. */
  Schema.Struct({ read: Schema.String }),
])

type Line = typeof Line.Type
type Begin = typeof Begin.Type
type Ran = typeof Ran.Type

const decodeLine = Schema.decodeUnknownOption(Schema.fromJsonString(Line))

/** The marks that one test ran. */
export interface Marks {
  readonly own: Set<number>
  /** Those of `own` whose first call came straight from the test's file. */
  readonly direct: Set<number>
  /** They ran for this test or for others: at import, in a shared hook, or beside a concurrent test. */
  readonly shared: Set<number>
}

export interface Log {
  readonly byTest: ReadonlyMap<TestResult, Marks>
  /** The marks that can be given only to the check as a whole. */
  readonly byCheck: ReadonlySet<number>
  readonly ran: ReadonlySet<number>
  /** Whether the marks tell where a call came from. Those of some languages do not. */
  readonly tellsCallers: boolean
  readonly hears: ReadonlySet<string>
  readonly misses: ReadonlySet<string>
  /** Each with the time of its last change, or 0. */
  readonly loaded: ReadonlyMap<string, number>
  readonly read: ReadonlySet<string>
}

/** Whom a call may be given to. Undefined stands for the whole check. */
type Owners = { readonly tests: readonly TestResult[]; readonly isExact: boolean } | undefined

type ToProject = (path: string) => string

/** Its whole title, and then that title without more and more of its outer groups. */
const titlesOf = (result: TestResult): string[] =>
  [...groupsOf(result), result.name].map((_, index, all) => all.slice(index).join(" "))

/** Gives the results with a title, or else those whose title ends so. A suite may have tens of thousands. */
const byTitle = (results: readonly TestResult[]): ((title: string) => TestResult[]) => {
  const whole = new Map<string, TestResult[]>()
  const ending = new Map<string, TestResult[]>()
  for (const result of results)
    for (const [index, title] of titlesOf(result).entries())
      (index === 0 ? whole : ending).getOrInsertComputed(title, () => []).push(result)
  return (title) => whole.get(title) ?? ending.get(title) ?? []
}

const isInside = (inner: TestResult, outer: TestResult): boolean =>
  inner.file === outer.file && `${inner.suite} > `.startsWith(`${[...groupsOf(outer), outer.name].join(" > ")} > `)

/** Finds the results that a hook's words fit. The runner's report may have a package or a project before the groups. */
const finderIn = (results: readonly TestResult[], toProject: ToProject): ((named: Partial<Begin>) => Owners) => {
  const placed = results.filter(({ file }) => file !== undefined)
  const byFile = Map.groupBy(placed, ({ file }) => file)
  const byFolder = Map.groupBy(placed, ({ file = "" }) => posix.dirname(file))
  const indexes = new WeakMap<readonly TestResult[], (title: string) => TestResult[]>()
  const withTitle = (some: readonly TestResult[], title: string): TestResult[] =>
    indexes.getOrInsertComputed(some, byTitle)(title)
  // Every turn whose test is not found gets the same answer, so that its calls are given out once.
  const anyOf = new WeakMap<readonly TestResult[], Owners>()
  const anyThatRan = (some: readonly TestResult[]): Owners => {
    const tests = some.filter(({ status }) => status !== "skip")
    return tests.length > 0 ? { tests, isExact: false } : undefined
  }
  return ({ file, test }) => {
    const path = file === undefined ? undefined : toProject(file)
    const near = path === undefined ? results : (byFile.get(path) ?? byFolder.get(path) ?? [])
    const titled = test ? withTitle(near, test) : []
    if (titled.length > 0) return { tests: titled, isExact: titled.length === 1 }
    // A helper in another file may have declared the test.
    const elsewhere = test ? withTitle(results, test) : []
    if (elsewhere.length > 0) return { tests: elsewhere, isExact: elsewhere.length === 1 }
    return path === undefined ? undefined : anyOf.getOrInsertComputed(near, anyThatRan)
  }
}

/** Tests that a hook names alike are told apart by their order, if each had one turn and they ran one after another. */
const ownersOfTurns = (lines: readonly Line[], find: (named: Begin) => Owners): Map<Begin, Owners> => {
  const keyOf = ({ file, test }: Begin): string => JSON.stringify([file, test])
  const open = new Map<string, string>()
  const overlapping = new Set<string>()
  for (const line of lines) {
    if ("end" in line) open.delete(line.end)
    if (!("begin" in line)) continue
    if (open.values().some((key) => key === keyOf(line))) overlapping.add(keyOf(line))
    open.set(line.begin, keyOf(line))
  }
  const owners = new Map<Begin, Owners>()
  const begins = lines.filter((line) => "begin" in line)
  for (const [key, turns] of Map.groupBy(begins, keyOf)) {
    const found = turns[0] && find(turns[0])
    const isTest = turns[0]?.test !== undefined
    const inOrder = isTest && found?.tests.length === turns.length && !overlapping.has(key)
    for (const [index, turn] of turns.entries())
      owners.set(turn, inOrder ? { tests: found.tests.slice(index, index + 1), isExact: true } : found)
  }
  return owners
}

/** The newest turn decides if it is no test's. Otherwise the call is exact if one test runs, inside any parent tests. */
const ownersAmong = (running: readonly Begin[], owners: ReadonlyMap<Begin, Owners>): Owners => {
  const newest = running.at(-1)
  if (newest?.test === undefined) return newest && owners.get(newest)
  const each = running.filter(({ test }) => test !== undefined).map((turn) => owners.get(turn))
  if (each.includes(undefined)) return undefined
  if (each.length === 1) return each[0]
  const tests = [...new Set(each.flatMap((one) => one?.tests ?? []))]
  const innermost = tests.filter((test) => !tests.some((other) => isInside(other, test)))
  const isExact = innermost.length === 1 && each.every((one) => one?.isExact)
  return { tests: isExact ? innermost : tests, isExact }
}

const ownersInGroup = (results: readonly TestResult[], group: string): Owners => {
  const tests = results.filter((result) => groupsOf(result).includes(group))
  return tests.length > 0 ? { tests, isExact: tests.length === 1 } : undefined
}

interface Call {
  readonly line: Ran
  readonly owners: Owners
}

const callsIn = (lines: readonly Line[], results: readonly TestResult[], toProject: ToProject): Call[] => {
  const find = finderIn(results, toProject)
  const owners = ownersOfTurns(lines, find)
  const running = new Map<string, Begin>()
  const current = new Map<string, Owners>()
  const named = new Map<string, Owners>()
  const groups = new Map<string, Owners>()
  const ownersNow = (where: string): Owners => {
    const turns = running.values().filter(({ begin }) => `${begin}/`.startsWith(`${where}/`))
    return ownersAmong([...turns], owners)
  }
  return lines.flatMap((line): Call[] => {
    if ("ran" in line) {
      const { test, group, in: where = "" } = line
      if (group) return [{ line, owners: groups.getOrInsertComputed(group, () => ownersInGroup(results, group)) }]
      if (test) return [{ line, owners: named.getOrInsertComputed(test, () => find({ test })) }]
      return [{ line, owners: current.getOrInsertComputed(where, ownersNow) }]
    }
    if ("begin" in line) running.set(line.begin, line)
    if ("end" in line) running.delete(line.end)
    if ("begin" in line || "end" in line) current.clear()
    return []
  })
}

/** A child that served several tests, as a server does, may have run for any of them what it reported for one. */
const servingChildren = (calls: readonly Call[]): Set<number> => {
  const served = new Map<number, Set<TestResult | undefined>>()
  for (const { line, owners } of calls)
    if (line.child !== undefined) served.getOrInsertComputed(line.child, () => new Set()).add(owners?.tests.at(-1))
  return new Set(served.keys().filter((child) => (served.get(child)?.size ?? 0) > 1))
}

/** The tests around each subtest. */
const parentsIn = (results: readonly TestResult[]): ((test: TestResult) => TestResult[]) => {
  const byPath = new Map(results.map((test) => [[test.file, ...groupsOf(test), test.name].join("\0"), test]))
  return (test) =>
    groupsOf(test).flatMap(
      (_, index, groups) => byPath.get([test.file, ...groups.slice(0, index + 1)].join("\0")) ?? [],
    )
}

const marksLike = (other?: Marks): Marks => ({
  own: new Set(other?.own),
  direct: new Set(other?.direct),
  shared: new Set(other?.shared),
})

/** A test runs what its subtests run, and they depend on what it runs around them. */
const withFamilies = (seen: ReadonlyMap<TestResult, Marks>, results: readonly TestResult[]): Map<TestResult, Marks> => {
  const parentsOf = parentsIn(results)
  const all = new Map(results.map((test) => [test, marksLike(seen.get(test))]))
  for (const test of results)
    for (const parent of parentsOf(test)) {
      for (const kind of ["own", "direct", "shared"] as const)
        for (const mark of seen.get(test)?.[kind] ?? []) all.get(parent)?.[kind].add(mark)
      for (const mark of seen.get(parent)?.own ?? []) all.get(test)?.shared.add(mark)
    }
  return all
}

/** `toProject` makes a path relative to the project, and leaves one that is outside it absolute. */
export const readLog = (log: string, results: readonly TestResult[], toProject: ToProject): Log => {
  // A process that is killed may leave half a line.
  const lines = log.split("\n").flatMap((line) => (line ? Option.toArray(decodeLine(line)) : []))
  const calls = callsIn(lines, results, toProject)
  const serving = servingChildren(calls)
  const byTest = new Map<TestResult, Marks>()
  const byCheck = new Set<number>()
  for (const { line, owners } of calls) if (!owners || serving.has(line.child ?? -1)) byCheck.add(line.ran)
  for (const [owners, own] of Map.groupBy(calls, (call) => call.owners)) {
    const ran = new Set(own.map(({ line }) => line.ran))
    for (const test of owners?.tests ?? []) {
      const marks = byTest.getOrInsertComputed(test, () => marksLike())
      for (const mark of ran) marks[owners?.isExact ? "own" : "shared"].add(mark)
      for (const { line } of owners?.isExact ? own : [])
        if (line.from && toProject(line.from) === test.file) marks.direct.add(line.ran)
    }
  }
  return {
    byTest: withFamilies(byTest, results),
    byCheck,
    ran: new Set(calls.map(({ line }) => line.ran)),
    tellsCallers: calls.some(({ line }) => line.from !== undefined),
    hears: new Set(lines.flatMap((line) => ("hears" in line ? line.hears : []))),
    misses: new Set(lines.flatMap((line) => ("misses" in line ? line.misses : []))),
    loaded: new Map(
      lines.filter((line) => "loaded" in line).map((line) => [toProject(line.loaded), line.modified ?? 0]),
    ),
    read: new Set(lines.flatMap((line) => ("read" in line ? toProject(line.read) : []))),
  }
}
