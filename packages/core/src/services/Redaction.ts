/** Owns the one way in for outside text: it is made plain and masked before it is stored or shown. */
import { type Dirent, readdirSync } from "node:fs"
import { join } from "node:path"
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import { isLocalSettings, mayBeCredential, secretsOf } from "../domain/credentials.ts"
import { endsInSecret, masker } from "../domain/secrets.ts"
import { plain } from "../domain/text.ts"
import { smallText, stampOf } from "./small-file.ts"

export type Mask = (text: string) => string

interface RedactionService {
  readonly mask: Mask
  /** For lines that come one by one: these must wait for more before they can be masked. */
  readonly endsInSecret: (lines: string) => boolean
  /** From now on, masks what these credential files hold, and those at the top of `folder`. True if any is new. */
  readonly watch: (folder: string, paths: readonly string[]) => boolean
  /** Also looks for new credential files below `folder`, since an agent's output is shown before any checkpoint. */
  readonly watchBelow: (folder: string, skip: (folder: string) => boolean) => void
}

/** Each is looked at before every masking. A checkpoint finds the credential files that lie further off. */
const MOST_FOLDERS = 300

const entriesOf = (folder: string): Dirent[] => {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    // A worktree may be gone, or not made yet.
    return []
  }
}

interface Watched {
  readonly stamp?: string
  /** Set where the folders inside it are watched too. */
  readonly skip?: (folder: string) => boolean
}

const make = (project: string): RedactionService => {
  const folders = new Map<string, Watched>([[project, {}]])
  const stamps = new Map<string, string>()
  /** A secret stays one after its file has changed or gone. */
  const secrets = new Set<string>()
  let hide: Mask | undefined
  let isFresh = false

  const findNew = (): void => {
    for (const [folder, { stamp, skip }] of folders) {
      if (stamp === stampOf(folder)) continue
      folders.set(folder, { stamp: stampOf(folder), skip })
      for (const entry of entriesOf(folder)) {
        const path = join(folder, entry.name)
        if (!entry.isDirectory()) {
          if (mayBeCredential(path) || isLocalSettings(entry.name)) stamps.getOrInsert(path, "")
        } else if (skip && folders.size < MOST_FOLDERS && !folders.has(path) && !skip(path)) folders.set(path, { skip })
      }
    }
  }

  const readChanged = (): void => {
    findNew()
    for (const file of stamps.keys()) {
      const stamp = stampOf(file)
      if (stamps.get(file) === stamp) continue
      stamps.set(file, stamp)
      for (const secret of secretsOf(file, smallText(file))) secrets.add(secret)
      hide = undefined
    }
    // Outside text only arrives after a wait, so one look serves all that is masked before the next.
    isFresh = true
    queueMicrotask(() => {
      isFresh = false
    })
  }

  return {
    mask: (text) => {
      if (!isFresh) readChanged()
      hide ??= masker(Object.entries(process.env), [...secrets])
      return hide(plain(text))
    },
    endsInSecret: (lines) => {
      if (!isFresh) readChanged()
      return endsInSecret(plain(lines), Object.entries(process.env), [...secrets])
    },
    watch: (folder, paths) => {
      const unknown = paths.map((path) => join(folder, path)).filter((file) => !stamps.has(file))
      folders.getOrInsert(folder, {})
      for (const file of unknown) stamps.set(file, "")
      isFresh = false
      return unknown.length > 0
    },
    watchBelow: (folder, skip) => void folders.set(folder, { skip }),
  }
}

export class Redaction extends Context.Service<Redaction, RedactionService>()("hermes-loop/Redaction") {
  static readonly layer = (project: string): Layer.Layer<Redaction> => Layer.sync(Redaction, () => make(project))
}
