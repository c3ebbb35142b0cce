/** Owns the one way in for outside text: it is made plain and masked before it is stored or shown. */
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { parseEnv } from "node:util"
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import { masker } from "../domain/secrets.ts"
import { plain } from "../domain/text.ts"

export type Mask = (text: string) => string

const dotenv = (file: string): [string, string | undefined][] => {
  try {
    return Object.entries(parseEnv(readFileSync(file, "utf8")))
  } catch {
    return []
  }
}

export class Redaction extends Context.Service<Redaction, { readonly mask: Mask }>()("hermes-loop/Redaction") {
  static readonly layer = (project: string): Layer.Layer<Redaction> =>
    Layer.sync(Redaction, () => {
      const files = [".env", ".env.local"].flatMap((name) => dotenv(join(project, name)))
      const hide = masker([...Object.entries(process.env), ...files])
      return { mask: (text) => hide(plain(text)) }
    })
}
