/** The start of a loop against some later content, with each changed file sorted. */
import { chunksOf } from "effect/Array"
import * as Effect from "effect/Effect"
import { identity } from "effect/Function"
import type { Ledger } from "../../domain/events.ts"
import type { Loop } from "../../domain/loop.ts"
import { globMatcher, unique } from "../../domain/text.ts"
import type { Source } from "../../plugin/source.ts"
import type { ChangeSet, HarnessChange } from "../../plugin/toolchain.ts"
import { type Change, changesBetween, type GitEffect, type GitSteps, type Repo } from "../git/repo.ts"
import { type ChangeReader, readChanges } from "./change-set.ts"

export interface Comparison extends ChangeReader, Pick<ChangeSet, "commands" | "testFiles"> {
  readonly changes: readonly Change[]
  /** Undefined for a file that has not changed. */
  readonly changeTo: (path: string) => Change | undefined
  /** The changes to what judges the code, and those that are unknown. The rest is product code. */
  readonly harness: () => readonly HarnessChange[]
  /** What the person or a source says that a file is, changed or not. */
  readonly statedKind: (path: string) => HarnessChange["role"] | "code" | undefined
  /** Answers a question that needs more than the two sides of the changed files. `question` must be pure. */
  readonly ask: <A>(question: (changes: ChangeSet) => A) => GitEffect<A>
  /** The same for a question about each changed file. It is put for a few at a time, so that a signal gets through. */
  readonly askByFile: <A>(question: (changes: ChangeSet, some: readonly Change[]) => readonly A[]) => GitEffect<A[]>
}

const FILES_AT_ONCE = 100

/** What helps to sort the files. */
export interface Known {
  readonly ledger: Ledger
  readonly sources?: readonly Source[]
}

/** The person's word comes first, then a source's. */
const statedKinds = ({ contract }: Loop, sources: readonly Source[]): Comparison["statedKind"] => {
  const isTest = globMatcher(contract.testFiles)
  const isCode = globMatcher(contract.codeFiles)
  const judges = globMatcher(sources.flatMap((source) => source.judges ?? []))
  return (path) => {
    if (isTest(path)) return "test"
    if (isCode(path)) return "code"
    return judges(path) ? "config" : undefined
  }
}

/** What was stated of a file overrules how the toolchain sorted it. */
const overruled = (
  statedKind: Comparison["statedKind"],
  changes: readonly Change[],
  sorted: readonly HarnessChange[],
): HarnessChange[] => {
  const found = Map.groupBy(sorted, ({ path }) => path)
  return changes.flatMap(({ path }): HarnessChange | HarnessChange[] => {
    const own = found.get(path) ?? []
    const role = statedKind(path)
    if (role === undefined) return own
    return role === "code" ? [] : (own.find(({ unsure, mixed }) => !unsure && !mixed) ?? { path, role })
  })
}

export const compare = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  tree: string,
  { ledger, sources = [] }: Known,
): GitSteps<Comparison> {
  const { contract, origin } = loop
  const changes = yield* changesBetween(repo, origin.tree, tree)
  const commands = unique([
    ...[...loop.sources, ...sources].flatMap(({ command }) => command ?? []),
    ...contract.holdout,
    ...contract.final,
    ...(contract.measure ? [contract.measure] : []),
    ...(contract.prepare ? [contract.prepare] : []),
  ])
  const testFiles = new Set(Object.values(ledger).flatMap(({ tests = [] }) => tests.flatMap(({ file }) => file ?? [])))
  const reader = yield* readChanges(repo, origin.tree, {
    changes,
    commands,
    linter: contract.lint ?? undefined,
    testFiles,
  })
  const ask: Comparison["ask"] = (question) => reader.askWith((all) => Effect.sync(() => question(all)))
  const askByFile: Comparison["askByFile"] = (question) =>
    Effect.forEach(chunksOf(changes, FILES_AT_ONCE), (some, index) =>
      ask((all) => question(all, some)).pipe(index === 0 ? identity : Effect.delay(1)),
    ).pipe(Effect.map((answers) => answers.flat()))
  const sorted = yield* askByFile(repo.toolchain.harness)
  const statedKind = statedKinds(loop, sources)
  const harness = overruled(statedKind, changes, sorted)
  const byPath = new Map(changes.map((change) => [change.path, change]))
  return {
    ...reader,
    changes,
    commands,
    testFiles,
    ask,
    askByFile,
    changeTo: (path) => byPath.get(path),
    harness: () => harness,
    statedKind,
  }
})
