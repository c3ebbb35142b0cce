import * as Effect from "effect/Effect"
import type { Ledger } from "../../domain/events.ts"
import type { Loop } from "../../domain/loop.ts"
import { unique } from "../../domain/text.ts"
import type { ChangeSet, HarnessChange } from "../../plugin/toolchain.ts"
import { type Change, changesBetween, type Gitted, type Repo } from "../git/repo.ts"
import { fields } from "../git/run.ts"

/** The start against some later content. All but the list of changes is worked out on first use. */
export interface Comparison extends ChangeSet {
  readonly changes: readonly Change[]
  readonly harness: () => readonly HarnessChange[]
}

const NOT_RUN = /ignore$|\.(md|rst)$/
const MOST_SEARCHED = 300

const count = (text: string, within = ""): number => within.split(text).length - 1

const remembered = <K, V>(work: (key: K) => V): ((key: K) => V) => {
  const known = new Map<K, V>()
  return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key) as V
}

export const compare = (loop: Loop, repo: Repo, ledger: Ledger, tree: string): Gitted<Comparison> =>
  Effect.map(changesBetween(repo, loop.origin.tree, tree), (changes) => {
    const start = loop.origin.tree
    const pathsIn = remembered(
      (at: string) => new Set(fields(repo.lookUp(["ls-tree", "-r", "-z", "--name-only", at]) ?? "")),
    )
    const reader = (at: string): ChangeSet["before"] =>
      remembered((path) => repo.lookUp(["cat-file", "blob", `${at}:${path}`]))
    const harness = remembered<void, readonly HarnessChange[]>(() =>
      changes.length > 0 ? repo.toolchain.harness(comparison) : [],
    )
    const testFiles = remembered<void, Set<string>>(
      () =>
        new Set(Object.values(ledger).flatMap((evidence) => evidence.tests?.flatMap((test) => test.file ?? []) ?? [])),
    )
    const [before, after] = [reader(start), reader(tree)]
    const newlyMentions = (text: string): boolean =>
      changes
        .filter(({ path }) => !NOT_RUN.test(path))
        .slice(0, MOST_SEARCHED)
        .some(({ path }) => after(path)?.includes(text) && count(text, after(path)) > count(text, before(path)))
    const comparison: Comparison = {
      changes,
      commands: unique([...loop.sources.flatMap((source) => source.command ?? []), ...loop.contract.holdout]),
      get testFiles() {
        return testFiles()
      },
      before,
      after,
      newlyMentions,
      startingPaths: () => pathsIn(start),
      mentioning: remembered((text) =>
        fields(repo.lookUp(["grep", "-z", "-l", "-I", "-F", "--no-color", "-e", text, start]) ?? "").map((hit) =>
          hit.slice(start.length + 1),
        ),
      ),
      harness,
    }
    return comparison
  })
