/** Reads a file's text once, however many rules ask. A driver lives for hours, so only the latest answers are kept. */
export const remembered = <A>(
  mostKept: number,
  read: (path: string, text: string) => A,
): ((path: string, text: string) => A) => {
  const known = new Map<string, A>()
  return (path, text) => {
    const [oldest] = known.keys()
    if (oldest !== undefined && known.size > mostKept) known.delete(oldest)
    return known.getOrInsertComputed(`${Bun.hash(text)} ${path}`, () => read(path, text))
  }
}
