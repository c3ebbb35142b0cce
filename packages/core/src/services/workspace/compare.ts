import * as Effect from "effect/Effect"
import type { Ledger } from "../../domain/events.ts"
import type { Loop } from "../../domain/loop.ts"
import { unique } from "../../domain/text.ts"
import type { ChangeSet, HarnessChange } from "../../plugin/toolchain.ts"
import { type Change, type GitEffect, lookUpChanges, type Repo } from "../git/repo.ts"
import { fields } from "../git/run.ts"

/** The start against some later content. All of it is worked out on first use, and most iterations use none. */
export interface Comparison extends ChangeSet {
  readonly changes: readonly Change[]
  readonly harness: () => readonly HarnessChange[]
  /** Answers a question that needs more than the two sides of the changed files. `question` must be pure. */
  readonly ask: <A>(question: (changes: ChangeSet) => A) => GitEffect<A>
}

const NOT_RUN = /ignore$|\.(md|rst)$/
const MOST_SEARCHED = 300

const count = (text: string, within = ""): number => within.split(text).length - 1

const remembered = <V, K = void>(work: (key: K) => V): ((key: K) => V) => {
  const known = new Map<K, V>()
  return (key) => known.getOrInsertComputed(key, work)
}

export const compare = (loop: Loop, repo: Repo, ledger: Ledger, tree: string): Comparison => {
  const start = loop.origin.tree
  const changes = remembered(() => lookUpChanges(repo, start, tree))
  const reader = (at: string): ChangeSet["before"] =>
    remembered((path) => repo.lookUp(["cat-file", "blob", `${at}:${path}`]))
  const [before, after] = [reader(start), reader(tree)]
  const testFiles = remembered(
    () => new Set(Object.values(ledger).flatMap(({ tests = [] }) => tests.flatMap((test) => test.file ?? []))),
  )
  const comparison: Comparison = {
    get changes() {
      return changes()
    },
    get testFiles() {
      return testFiles()
    },
    commands: unique([...loop.sources.flatMap((source) => source.command ?? []), ...loop.contract.holdout]),
    ask: (question) => Effect.sync(() => question(comparison)),
    before,
    after,
    newlyMentions: (text) =>
      changes()
        .filter(({ path }) => !NOT_RUN.test(path))
        .slice(0, MOST_SEARCHED)
        .some(({ path }) => after(path)?.includes(text) && count(text, after(path)) > count(text, before(path))),
    startingPaths: remembered(() => new Set(fields(repo.lookUp(["ls-tree", "-r", "-z", "--name-only", start]) ?? ""))),
    mentioning: remembered((text) =>
      fields(repo.lookUp(["grep", "-z", "-l", "-I", "-F", "--no-color", "-e", text, start]) ?? "").map((hit) =>
        hit.slice(start.length + 1),
      ),
    ),
    harness: remembered(() => (changes().length > 0 ? repo.toolchain.harness(comparison) : [])),
  }
  return comparison
}
