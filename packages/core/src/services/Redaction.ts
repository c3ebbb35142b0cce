/** Owns the one way in for outside text: it is made plain and masked before it is stored or shown. */
import { readdirSync } from "node:fs"
import { join } from "node:path"
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import { mayBeCredential } from "../domain/credentials.ts"
import { masker, secretsIn } from "../domain/secrets.ts"
import { plain } from "../domain/text.ts"
import { smallText, stampOf } from "./small-file.ts"

export type Mask = (text: string) => string

interface RedactionService {
  readonly mask: Mask
  /** From now on, masks what these credential files hold, and those at the top of `folder`. True if any is new. */
  readonly watch: (folder: string, paths: readonly string[]) => boolean
}

const credentialsAtTop = (folder: string): string[] => {
  try {
    return readdirSync(folder).flatMap((name) => (mayBeCredential(name) ? join(folder, name) : []))
  } catch {
    // A worktree may be gone, or not made yet.
    return []
  }
}

const make = (project: string): RedactionService => {
  const folders = new Set([project])
  const stamps = new Map<string, string>()
  /** A secret stays one after its file has changed or gone. */
  const secrets = new Set<string>()
  let hide: Mask | undefined
  let isFresh = false

  const readChanged = (): void => {
    for (const file of new Set([...stamps.keys(), ...[...folders].flatMap(credentialsAtTop)])) {
      const stamp = stampOf(file)
      if (stamps.get(file) === stamp) continue
      stamps.set(file, stamp)
      for (const secret of secretsIn(smallText(file))) secrets.add(secret)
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
    watch: (folder, paths) => {
      const unknown = paths.map((path) => join(folder, path)).filter((file) => !stamps.has(file))
      folders.add(folder)
      for (const file of unknown) stamps.set(file, "")
      isFresh = false
      return unknown.length > 0
    },
  }
}

export class Redaction extends Context.Service<Redaction, RedactionService>()("hermes-loop/Redaction") {
  static readonly layer = (project: string): Layer.Layer<Redaction> => Layer.sync(Redaction, () => make(project))
}
