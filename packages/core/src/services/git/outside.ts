/** The files in the working folder that are not content: ignored ones, and those that a check wrote. */
import { cpSync, lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { plain } from "../../domain/text.ts"
import { type Gitted, onDisk, type Repo } from "./repo.ts"
import { fields } from "./run.ts"

const Stamp = Schema.Struct({ size: Schema.Number, changedAt: Schema.Number })
const Stamps = Schema.fromJsonString(Schema.Record(Schema.String, Stamp))
type Stamp = typeof Stamp.Type

export interface Outside {
  readonly files: ReadonlyMap<string, Stamp>
  readonly dependencies: readonly string[]
  /** Folders with too many files to follow. They are borrowed as they are. */
  readonly bulky: readonly string[]
}

const MOST_IN_A_FOLDER = 20_000
const SAVED = { files: 500, bytesEach: 1024 * 1024, bytes: 16 * 1024 * 1024 } as const

const walk = (repo: Repo, entries: readonly string[]): Outside => {
  const files = new Map<string, Stamp>()
  const [dependencies, bulky]: [string[], string[]] = [[], []]
  for (const entry of entries) {
    const found: [string, Stamp][] = []
    const pending = [entry.replace(/\/$/, "")]
    for (let path = pending.pop(); path !== undefined && found.length <= MOST_IN_A_FOLDER; path = pending.pop()) {
      const kind =
        path === ".hermes" || basename(path) === ".git" ? "cache" : repo.toolchain.kindOf(join(repo.dir, path))
      if (kind === "dependencies") dependencies.push(path)
      if (kind) continue
      try {
        const stat = lstatSync(join(repo.dir, path))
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
  return { files, dependencies, bulky }
}

export const listOutside = (repo: Repo): Gitted<Outside> =>
  Effect.map(repo.runPrivate(["ls-files", "-z", "--others", "--directory"]), (output) =>
    walk(
      repo,
      fields(output).filter((path) => !path.startsWith(".hermes/")),
    ),
  )

export const savedCopy = (repo: Repo, path: string): string => join(repo.state, "outside", path)

/** Notes what is there at the start, with copies of small files that hold no secret, in case they change. */
export const rememberOutside = (repo: Repo, mask: (text: string) => string): Gitted<void> =>
  Effect.flatMap(listOutside(repo), ({ files }) =>
    onDisk(() => {
      writeFileSync(join(repo.state, "outside.json"), JSON.stringify(Object.fromEntries(files)))
      const small = [...files].filter(([path, { size }]) => size <= SAVED.bytesEach && !/(^|\/)\.env/.test(path))
      let room = SAVED.bytes
      for (const [path, { size }] of small
        .sort(([a], [b]) => a.split("/").length - b.split("/").length)
        .slice(0, SAVED.files)) {
        room -= size
        if (room < 0) return
        try {
          const text = readFileSync(join(repo.dir, path), "utf8")
          if (mask(text) === plain(text))
            cpSync(join(repo.dir, path), savedCopy(repo, path), { preserveTimestamps: true, verbatimSymlinks: true })
        } catch {
          // Without a copy, a replay goes without the file if it changes.
        }
      }
    }),
  )

export interface OutsideChanges extends Outside {
  /** Added, changed or removed since the start. */
  readonly changed: readonly string[]
}

export const compareOutside = (repo: Repo): Gitted<OutsideChanges> =>
  Effect.flatMap(listOutside(repo), (now) =>
    onDisk(() => {
      const start = new Map(
        Object.entries(Schema.decodeUnknownSync(Stamps)(readFileSync(join(repo.state, "outside.json"), "utf8"))),
      )
      const differs = (path: string): boolean => !Bun.deepEquals(start.get(path), now.files.get(path))
      return { ...now, changed: [...new Set([...start.keys(), ...now.files.keys()])].filter(differs) }
    }),
  )
