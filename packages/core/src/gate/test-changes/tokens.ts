/** Code as a list of tokens. A parser has made them, so brackets inside strings and comments are no brackets here. */

export type Tokens = readonly string[]

/** `0.50` and `5e-1` are one value. `1.0` and `1` stay apart, since their types may differ. */
export const plainFraction = (token: string): string =>
  /^-?[\d.]*(\.\d*|\de[+-]?\d+)$/i.test(token) && Number.isFinite(Number(token)) ? Number(token).toExponential() : token

/** A sign belongs to its number, a key is a name with or without quotes, and what a failure says is left out. */
export const tokensIn = (form = ""): string[] =>
  form
    .replace(/(?<![\w)\]] )- (?=\d)/g, "-")
    .replace(/(?<=[{,] )"([a-z_]\w*)"(?= :)/gi, "$1")
    .replace(/\b(fail|panic !|(?:throw new|raise) \w+) \( [a-z]*"[^"]*"/g, "$1 (")
    .match(/[a-z]*"[^"]*"|\S+/g)
    ?.map(plainFraction) ?? []

export const isValue = (token: string): boolean => /^(-?\.?\d|[a-z]*")/.test(token)

export const isName = (token: string): boolean => /^[\p{L}_$]/u.test(token) && !isValue(token)

export const isConstant = (token: string): boolean => /^(true|false|null|nil|none|undefined)$/i.test(token)

export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? []

/** How many brackets stand around each token. A bracket itself is outside its pair. */
export const depthsOf = (tokens: Tokens): number[] => {
  let depth = 0
  return tokens.map((token) => (/^[([{]$/.test(token) ? depth++ : /^[)\]}]$/.test(token) ? --depth : depth))
}

/** The tokens that stand in no brackets. */
export const outerTokens = (tokens: Tokens): string[] => {
  const depths = depthsOf(tokens)
  return tokens.filter((_, index) => depths[index] === 0)
}

/** Splits at the separators that stand in no brackets. */
export const splitAt = (tokens: Tokens, separator: RegExp): Tokens[] => {
  const depths = depthsOf(tokens)
  const pieces: string[][] = [[]]
  for (const [index, token] of tokens.entries()) {
    if (depths[index] === 0 && separator.test(token)) pieces.push([])
    else pieces.at(-1)?.push(token)
  }
  return pieces.filter((piece) => piece.length > 0)
}

/** The arguments of every call in a chain, such as `expect(a).toBe(b)`. */
export const argumentsIn = (tokens: Tokens): Tokens[] => {
  const depths = depthsOf(tokens)
  return tokens.flatMap((token, index) => {
    if (token !== "(" || depths[index] !== 0) return []
    return splitAt(tokens.slice(index + 1, depths.indexOf(0, index + 1)), /^,$/)
  })
}

/** The names that are called. */
export const callsIn = (tokens: Tokens): string[] =>
  tokens.filter((token, index) => isName(token) && tokens[index + 1] === "(")

export const isSame = (a: Tokens, b: Tokens): boolean => a.join("\0") === b.join("\0")

/** What `whole` has around `part`, or undefined if that is not in it. A member such as `b.part` is another thing. */
export const around = (part: Tokens, whole: Tokens): Tokens | undefined => {
  const start = whole.findIndex((_, at) => whole[at - 1] !== "." && part.every((token, n) => whole[at + n] === token))
  return start < 0 ? undefined : whole.toSpliced(start, part.length)
}
