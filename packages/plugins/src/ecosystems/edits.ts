export interface Edit {
  readonly start: number
  readonly end: number
  readonly replacement: string
}

/** `text` with these edits, less any that lies inside an earlier one. */
export const edited = (text: string, edits: readonly Edit[]): string => {
  let [result, at] = ["", 0]
  for (const { start, end, replacement } of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < at) continue
    result += text.slice(at, start) + replacement
    at = end
  }
  return result + text.slice(at)
}

export interface Block {
  readonly start: number
  readonly end: number
}

const textsOf = (text: string, blocks: readonly Block[]): string[] =>
  blocks.map(({ start, end }) => text.slice(start, end))

/** `onto` with the blocks of `from` in place of its own. Where it has none, they go in at `anchor`. */
export const withBlocks = (
  from: string,
  onto: string,
  find: (text: string) => readonly Block[],
  anchor = onto.length,
): string => {
  const [wanted, present] = [textsOf(from, find(from)), find(onto)]
  if (Bun.deepEquals(wanted, textsOf(onto, present))) return onto
  if (present.length === 0)
    return edited(onto, [{ start: anchor, end: anchor, replacement: `\n${wanted.join("\n")}\n` }])
  const inPlaceOf = (index: number): string =>
    wanted.slice(index, index + 1 < present.length ? index + 1 : undefined).join("\n")
  return edited(
    onto,
    present.map((block, index) => ({ ...block, replacement: inPlaceOf(index) })),
  )
}

/** Whether two texts are the same outside these blocks, but for white space. */
export const sameOutside = (one: string, other: string, find: (text: string) => readonly Block[]): boolean => {
  const rest = (text: string): string =>
    edited(
      text,
      find(text).map((block) => ({ ...block, replacement: "" })),
    ).replace(/\s+/g, "")
  return rest(one) === rest(other)
}

export const blocksMatching = (text: string, pattern: RegExp): Block[] =>
  [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ start: index, end: index + found.length }))
