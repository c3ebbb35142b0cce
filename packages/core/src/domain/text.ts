/** Makes outside text safe to store and print: no escape sequence, and no line break but `\n`. */
export const plain = (text: string): string =>
  Bun.stripANSI(text.toWellFormed())
    .replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "")

export const oneLine = (text: string): string => plain(text).replace(/\s+/g, " ").trim()

export const byteLength = (text: string): number => Buffer.byteLength(text)

const decodeWhole = (bytes: Buffer): string => bytes.toString().replace(/^\ufffd+|\ufffd+$/g, "")

/** The head of `text` in at most `bytes` of UTF-8, never half a character. */
export const clip = (text: string, bytes: number): string =>
  byteLength(text) <= bytes ? text : `${decodeWhole(Buffer.from(text).subarray(0, Math.max(0, bytes - 3)))}…`

/** The head and the tail, since tools put the cause at either end. */
export const clipMiddle = (text: string, bytes: number): string => {
  if (byteLength(text) <= bytes) return text
  const all = Buffer.from(text)
  const half = Math.max(1, Math.floor((bytes - 5) / 2))
  return `${decodeWhole(all.subarray(0, half))}\n…\n${decodeWhole(all.subarray(-half))}`
}

/** At most `cells` wide on a terminal. */
export const fit = (text: string, cells: number): string => {
  if (Bun.stringWidth(text) <= cells) return text
  // A wide character that starts in the last cell is kept whole, and so sticks out by one.
  const head = Bun.sliceAnsi(text, 0, cells - 1)
  return `${Bun.stringWidth(head) < cells ? head : Bun.sliceAnsi(text, 0, cells - 2)}…`
}

/** Those of `texts`, in order, that fit into `bytes` with a line break each. */
export const fitting = (texts: readonly string[], bytes: number): string[] => {
  let room = bytes
  return texts.filter((text) => {
    room -= byteLength(text) + 1
    return room >= 0
  })
}

export const indent = (text: string, prefix = "  "): string => prefix + text.replaceAll("\n", `\n${prefix}`)

export const someOf = (items: readonly string[], most = 5): string =>
  items.slice(0, most).join(", ") + (items.length > most ? ` (+${items.length - most})` : "")

export const shellQuote = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`

export const commandLine = (...words: readonly string[]): string => ["hermes-loop", ...words.map(shellQuote)].join(" ")

/** What a person wrote. It throws on anything but UTF-8, since a guess at the encoding would garble text in silence. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder("utf-8", { fatal: true }).decode(bytes)

export const unique = <A>(items: Iterable<A>): A[] => [...new Set(items)]

/** Matches as `.gitignore` does: a folder covers its content, and a pattern with no slash matches at any depth. */
export const globMatcher = (patterns: readonly string[]): ((path: string) => boolean) => {
  const globs = patterns.flatMap((pattern) => {
    const trimmed = pattern.normalize().replace(/\/+$/, "")
    const rooted = trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`
    return [new Bun.Glob(rooted), new Bun.Glob(`${rooted}/**`)]
  })
  return (path) => patterns.includes(path) || globs.some((glob) => glob.match(path.normalize()))
}
