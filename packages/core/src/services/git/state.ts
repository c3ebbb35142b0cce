/** The small files in a loop's own folder. Each is replaced whole, so a crash leaves the old one or the new. */

import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { messageOf, StorageError } from "../../domain/errors.ts"
import { stateFileDamaged } from "../../words/errors/store.ts"
import { onDisk, type Repo } from "./repo.ts"

type Stored<A> = Effect.Effect<A, StorageError>
type Folder = Pick<Repo, "state">

export interface StateFile<A> {
  readonly read: (repo: Folder) => Stored<A>
  readonly write: (repo: Folder, value: A) => Stored<void>
  readonly remove: (repo: Folder) => Stored<void>
}

export const replaceFile = ({ state }: Folder, name: string, text: string): Stored<void> =>
  onDisk(() => {
    mkdirSync(state, { recursive: true, mode: 0o700 })
    writeFileSync(join(state, `${name}.new`), text)
    renameSync(join(state, `${name}.new`), join(state, name))
  })

/** Every state file may be missing, so deleting a damaged one always lets the loop go on. */
export const damaged = (file: string, cause: unknown): StorageError => {
  const [why = ""] = messageOf(cause).split("\n")
  return new StorageError(stateFileDamaged(file, why))
}

/** A missing file reads as `absent`. An iteration asks often, so a file is decoded again only once it has been replaced. */
export const stateFile = <A>(name: string, schema: Schema.Decoder<A>, absent: A): StateFile<A> => {
  const known = new WeakMap<Folder, { readonly stamp: string; readonly value: A }>()
  const read = (folder: Folder, file: string): A => {
    const stat = statSync(file, { throwIfNoEntry: false })
    if (!stat) return absent
    const stamp = `${stat.ino} ${stat.size} ${stat.ctimeMs}`
    const last = known.get(folder)
    if (last?.stamp === stamp) return last.value
    const value = Schema.decodeUnknownSync(schema)(JSON.parse(readFileSync(file, "utf8")))
    known.set(folder, { stamp, value })
    return value
  }
  return {
    read: (folder) => {
      const file = join(folder.state, name)
      return Effect.try({ try: () => read(folder, file), catch: (cause) => damaged(file, cause) })
    },
    write: (folder, value) =>
      Effect.andThen(
        Effect.sync(() => known.delete(folder)),
        replaceFile(folder, name, JSON.stringify(value)),
      ),
    remove: ({ state }) => onDisk(() => rmSync(join(state, name), { force: true })),
  }
}
