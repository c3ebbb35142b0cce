import { plain } from "../../domain/text.ts"

const FRONT_MATTER = /^\s*---[ \t]*\n((?:\s*#.*\n)*\s*[\p{L}\p{N}_-]+:(?:\s[\s\S]*?)??)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/u

const NESTED = /^([\p{L}\p{N}_-]+):[ \t]*((?:\n[ \t-].*)+)/gmu

export interface Document {
  /** The `title`, `description` and `status` of the front matter. */
  readonly status: string | undefined
  readonly title: string | undefined
  readonly description: string | undefined
  /** Its keys that have a list of sentences beneath them, which may be work. */
  readonly lists: readonly string[]
  readonly body: string
}

const fieldsOf = (yaml: string): Record<string, unknown> => {
  try {
    return { ...(Bun.YAML.parse(yaml) as object) }
  } catch {
    // People write `description: a: b`. That is still front matter, though it gives no title.
    return {}
  }
}

export const withoutFrontMatter = (typed: string): Document => {
  const text = plain(typed).replace(/^\ufeff/, "")
  const [whole = "", yaml = ""] = FRONT_MATTER.exec(text) ?? []
  const fields = fieldsOf(yaml)
  const words = (value: unknown): string | undefined => (typeof value === "string" && value.trim()) || undefined
  const body = text.slice(whole.length).trim()
  const lists = [...yaml.matchAll(NESTED)].flatMap(([, key = "", nested = ""]) =>
    /\p{L} \p{L}/u.test(nested) ? key : [],
  )
  return {
    title: words(fields.title),
    description: words(fields.description),
    status: words(fields.status),
    lists,
    body,
  }
}
