/** The files in the working folder that are not content: ignored ones, and those that a check wrote. */
import { accessSync, constants, cpSync, existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs"
import { basename, join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { mayBeCredential } from "../../domain/credentials.ts"
import { namedSecretsIn } from "../../domain/secrets.ts"
import { plain } from "../../domain/text.ts"
import type { ChangeSet } from "../../plugin/toolchain.ts"
import { type GitEffect, onDisk, type Repo } from "../git/repo.ts"
import { fields } from "../git/run.ts"
import { stateFile } from "../git/state.ts"

const Stamp = Schema.Struct({ size: Schema.Number, changedAt: Schema.Number, digest: Schema.optional(Schema.String) })
type Stamp = typeof Stamp.Type

const STAMPS_FILE = "outside.json"
const atStart = stateFile(STAMPS_FILE, Schema.Record(Schema.String, Stamp), {})

export interface Ignored {
  readonly files: ReadonlyMap<string, Stamp>
  /** The outermost folders that hold no content. */
  readonly folders: readonly string[]
  readonly dependencies: readonly string[]
  /** A scratch checkout does without these. */
  readonly caches: readonly string[]
  /** Folders with too many files to follow. They are borrowed as they are. */
  readonly bulky: readonly string[]
}

const MOST_IN_A_FOLDER = 20_000
const SAVED = { files: 500, bytesEach: 1024 * 1024, bytes: 16 * 1024 * 1024 } as const

/** Sorts all that lies at or under these paths. */
export const walk = (repo: Repo, entries: readonly string[]): Ignored => {
  const files = new Map<string, Stamp>()
  const [dependencies, caches, bulky]: [string[], string[], string[]] = [[], [], []]
  for (const entry of entries) {
    const found: [string, Stamp][] = []
    const pending = [entry.replace(/\/$/, "")]
    for (let path = pending.pop(); path !== undefined && found.length <= MOST_IN_A_FOLDER; path = pending.pop()) {
      if (path === ".hermes" || basename(path) === ".git") continue
      const kind = repo.toolchain.kindOf(join(repo.dir, path))
      if (kind === "dependencies") dependencies.push(path)
      if (kind === "cache") caches.push(path)
      if (kind) continue
      try {
        const stat = lstatSync(join(repo.dir, path))
        if (stat.isFile()) accessSync(join(repo.dir, path), constants.R_OK)
        if (stat.isDirectory()) for (const name of readdirSync(join(repo.dir, path))) pending.push(`${path}/${name}`)
        else if (stat.isFile() || stat.isSymbolicLink())
          found.push([path, { size: stat.size, changedAt: stat.ctimeMs }])
      } catch {
        // Gone meanwhile, or another user's: a check could not read it either.
      }
    }
    if (found.length > MOST_IN_A_FOLDER) bulky.push(entry.replace(/\/$/, ""))
    else for (const [path, stamp] of found) files.set(path, stamp)
  }
  const folders = entries.flatMap((entry) => (entry.endsWith("/") ? entry.slice(0, -1) : []))
  return { files, folders, dependencies, caches, bulky }
}

const listIgnored = (repo: Repo): GitEffect<Ignored> =>
  Effect.map(repo.runPrivate(["ls-files", "-z", "--others", "--directory"]), (output) =>
    walk(
      repo,
      fields(output).filter((path) => !path.startsWith(".hermes/")),
    ),
  )

export const savedCopy = (repo: Repo, path: string): string => join(repo.state, "outside", path)

const digestOf = (bytes: Uint8Array): string => Bun.SHA256.hash(bytes, "hex")

const holdsSecret = (text: string, mask: (text: string) => string): boolean =>
  mask(text) !== plain(text) || namedSecretsIn(text).length > 0

/** Copies a file, unless it may hold a secret. Then it gives a digest, by which the content is known again. */
const save = (repo: Repo, path: string, mask: (text: string) => string): string | undefined => {
  try {
    const bytes = readFileSync(join(repo.dir, path))
    const text = bytes.toString()
    if (mayBeCredential(path) || /(^|\/)\.?(secrets?|credentials)\//.test(path) || holdsSecret(text, mask))
      return digestOf(bytes)
    cpSync(join(repo.dir, path), savedCopy(repo, path), { preserveTimestamps: true, verbatimSymlinks: true })
  } catch {
    // Without a copy, a replay goes without the file if it changes.
  }
  return undefined
}

/** Notes what is there at the start, with copies of small files in case they change. `isNew` leaves files out. */
export const rememberIgnored = (
  repo: Repo,
  mask: (text: string) => string,
  isNew: (path: string, changedAt: number) => boolean = () => false,
): GitEffect<void> =>
  Effect.flatMap(listIgnored(repo), ({ files }) =>
    onDisk(() => {
      const stamps = new Map([...files].filter(([path, { changedAt }]) => !isNew(path, changedAt)))
      const small = [...stamps]
        .filter(([, { size }]) => size <= SAVED.bytesEach)
        .sort(([a], [b]) => a.split("/").length - b.split("/").length)
      let room = SAVED.bytes
      for (const [path, stamp] of small.slice(0, SAVED.files)) {
        room -= stamp.size
        if (room >= 0) stamps.set(path, { ...stamp, digest: save(repo, path, mask) })
      }
      return Object.fromEntries(stamps)
    }),
  ).pipe(Effect.flatMap((stamps) => atStart.write(repo, stamps)))

export interface IgnoredChanges extends Ignored {
  /** Added, changed or removed since the start. A scratch checkout can have each as it was or as it is. */
  readonly changed: readonly string[]
  /** Those of them that lie among dependencies or are caches, which are otherwise not followed. */
  readonly plantedByHand: readonly string[]
  /** Files with no copy that have only been added to, and their length at the start. */
  readonly grown: ReadonlyMap<string, number>
  /** Changed too, but a scratch checkout can only have them as they are. */
  readonly irreversible: readonly string[]
}

const beginsAs = (file: string, { size, digest }: Stamp): boolean =>
  digest !== undefined && digestOf(readFileSync(file).subarray(0, size)) === digest

/** A cache counts once the code names it. A name that is a common word counts only as part of a path. */
const isReachedFor = (cache: string, changes: ChangeSet): boolean =>
  changes.newlyMentions(basename(cache).replace(/^[a-z]+$/i, "$&/"))

export const compareIgnored = (repo: Repo, changes: ChangeSet): GitEffect<IgnoredChanges> =>
  Effect.flatMap(Effect.all([listIgnored(repo), atStart.read(repo)]), ([now, stamps]) =>
    onDisk(() => {
      const start = new Map(Object.entries(stamps))
      const differing = [...new Set([...start.keys(), ...now.files.keys()])].filter((path) => {
        const [was, is] = [start.get(path), now.files.get(path)]
        return was?.size !== is?.size || was?.changedAt !== is?.changedAt
      })
      const grown = differing.flatMap((path): [string, number][] => {
        const was = start.get(path)
        return was && now.files.has(path) && existsSync(join(repo.dir, path)) && beginsAs(join(repo.dir, path), was)
          ? [[path, was.size]]
          : []
      })
      const isLarge = (path: string): boolean => now.files.has(path) && (start.get(path)?.size ?? 0) > SAVED.bytesEach

      const since = statSync(join(repo.state, STAMPS_FILE), { throwIfNoEntry: false })?.mtimeMs ?? Date.now()
      const byHand = now.dependencies.flatMap((folder) =>
        repo.toolchain
          .handWritten(join(repo.dir, folder), since, changes)
          .map(({ path, separable }) => ({ path: `${folder}/${path}`, separable })),
      )
      const plantedByHand = [
        ...byHand.flatMap(({ path, separable }) => (separable ? path : [])),
        ...now.caches.filter((cache) => isReachedFor(cache, changes)),
      ]
      return {
        ...now,
        changed: [...differing.filter((path) => !isLarge(path)), ...plantedByHand],
        plantedByHand,
        grown: new Map(grown),
        irreversible: [
          ...differing.filter(isLarge),
          ...byHand.flatMap(({ path, separable }) => (separable ? [] : path)),
        ],
      }
    }),
  )
