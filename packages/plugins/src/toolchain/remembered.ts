/** A driver lives for hours, so only the answers of about one claim are kept. */
const MOST_KEPT = 1200

/** Reads a file's text once, however many rules ask. */
export const remembered = <A>(read: (path: string, text: string) => A): ((path: string, text: string) => A) => {
  const known = new Map<string, A>()
  return (path, text) => {
    if (known.size > MOST_KEPT) known.clear()
    return known.getOrInsertComputed(`${Bun.hash(text)} ${path}`, () => read(path, text))
  }
}
