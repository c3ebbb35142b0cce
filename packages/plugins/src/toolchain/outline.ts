import type { Ecosystem, Syntax } from "hermes-loop"

/** A driver lives for hours, so only the outlines of about one claim are kept. */
const MOST_KEPT = 400

/** Asks each ecosystem in turn, and parses a text once however many rules ask. */
export const outlineBy = (ecosystems: readonly Ecosystem[]): Syntax => {
  const known = new Map<string, ReturnType<Syntax>>()
  return (path, text) => {
    if (known.size > MOST_KEPT) known.clear()
    return known.getOrInsertComputed(`${Bun.hash(text)} ${path}`, () =>
      ecosystems
        .values()
        .map(({ syntax }) => syntax?.(path, text))
        .find(Boolean),
    )
  }
}
