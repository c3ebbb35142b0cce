/**
 * A toolchain asks about a change synchronously, and git answers in batches. So a question is put to what has been
 * read so far, whatever it missed is read in one go, and it is put again until it misses nothing.
 */
import * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import type { ChangeSet } from "../../plugin/toolchain.ts"
import type { Change, Entry, GitEffect, GitSteps, Repo } from "../git/repo.ts"
import { outsideCone } from "../git/sparse.ts"
import { covering, isFile, listTree, readBlobs, searchTree } from "./objects.ts"

export interface ChangeReader {
  /** The two sides of a changed file. Undefined for the side on which it does not exist. */
  readonly before: (changedPath: string) => string | undefined
  readonly after: (changedPath: string) => string | undefined
  readonly newlyMentions: ChangeSet["newlyMentions"]
  /** `question` may be put several times, so it must change nothing. */
  readonly askWith: <A>(question: (changes: ChangeSet) => GitEffect<A>) => GitEffect<A>
}

interface Missed {
  listing: boolean
  readonly paths: Set<string>
  readonly texts: Set<string>
}

interface Listing {
  readonly entries: ReadonlyMap<string, Entry>
  readonly paths: ReadonlySet<string>
  readonly searched: readonly string[]
}

/** What a sparse checkout lacks is left out. No check can have used it, and in a partial clone it would be fetched. */
const listingOf = Effect.fnUntraced(function* (repo: Repo, tree: string): GitSteps<Listing> {
  const [entries, absent] = [yield* listTree(repo, tree), yield* outsideCone(repo)]
  for (const path of absent) entries.delete(path)
  return { entries, paths: new Set(entries.keys()), searched: absent.size > 0 ? covering(entries.keys(), absent) : [] }
})

const NOT_RUN = /ignore$|\.(md|rst)$/

const count = (text: string, within = ""): number => within.split(text).length - 1

export const readChanges = Effect.fnUntraced(function* (
  repo: Repo,
  start: string,
  given: Pick<ChangeSet, "commands" | "linter" | "testFiles"> & { readonly changes: readonly Change[] },
): GitSteps<ChangeReader> {
  const changed = new Map(given.changes.map((change) => [change.path, change]))
  const blobs = new Map<string, string>()
  const mentions = new Map<string, readonly string[]>()
  let listing: Listing | undefined

  const read = (entries: readonly (Entry | undefined)[]): GitEffect<void> => {
    const oids = new Set(entries.flatMap((entry) => (entry && isFile(entry) && !blobs.has(entry.oid) ? entry.oid : [])))
    return Effect.map(readBlobs(repo, [...oids]), (texts) => {
      for (const [oid, text] of texts) blobs.set(oid, text)
    })
  }
  const textOf = (entry: Entry | undefined): string | undefined => entry && blobs.get(entry.oid)
  yield* read(given.changes.flatMap(({ before, after }) => [before, after]))

  const load = Effect.fnUntraced(function* ({ paths, texts }: Missed): GitSteps<void> {
    listing ??= yield* listingOf(repo, start)
    const { entries, searched } = listing
    const hits = texts.size > 0 ? yield* searchTree(repo, start, [...texts], searched) : []
    yield* read([...paths, ...hits].map((path) => entries.get(path)))
    for (const text of texts) {
      mentions.set(
        text,
        hits.filter((path) => textOf(entries.get(path))?.includes(text)),
      )
      // Lets a signal in.
      if (mentions.size % 100 === 0) yield* Effect.sleep(1)
    }
  })

  const running = given.changes.filter(({ path }) => !NOT_RUN.test(path))
  const newMentions = new Map<string, boolean>()
  const newlyMentions = (text: string): boolean =>
    newMentions.getOrInsertComputed(text, () =>
      running.some(
        ({ before, after }) =>
          textOf(after)?.includes(text) && count(text, textOf(after)) > count(text, textOf(before)),
      ),
    )

  /** Each attempt gets an object of its own, so that nothing which was remembered for an earlier one is used again. */
  const changeSet = (missed: Missed): ChangeSet => {
    const side =
      (which: "before" | "after") =>
      (path: string): string | undefined => {
        const entry = changed.get(path)?.[which] ?? listing?.entries.get(path)
        if (entry ? isFile(entry) && !blobs.has(entry.oid) : !listing) missed.paths.add(path)
        return textOf(entry)
      }
    return {
      ...given,
      before: side("before"),
      after: side("after"),
      newlyMentions,
      startingPaths: () => {
        missed.listing ||= !listing
        return listing?.paths ?? new Set()
      },
      mentioning: (text) => {
        if (!mentions.has(text)) missed.texts.add(text)
        return mentions.get(text) ?? []
      },
    }
  }

  const changeTo = (path: string): Change => {
    const change = changed.get(path)
    if (!change) throw new Error(`${path} has not changed, so it is read through \`ask\`.`)
    return change
  }

  return {
    before: (path) => textOf(changeTo(path).before),
    after: (path) => textOf(changeTo(path).after),
    newlyMentions,
    askWith: Effect.fnUntraced(function* <A>(question: (changes: ChangeSet) => GitEffect<A>): GitSteps<A> {
      for (;;) {
        const missed: Missed = { listing: false, paths: new Set(), texts: new Set() }
        const answer: Exit.Exit<A, Effect.Error<GitEffect<A>>> = yield* Effect.exit(
          Effect.suspend(() => question(changeSet(missed))),
        )
        if (!missed.listing && missed.paths.size + missed.texts.size === 0) return yield* answer
        yield* load(missed)
      }
    }),
  }
})
