/** Bun has `Bun.diff` since 1.5, and its types do not yet. */

export interface Piece {
  readonly value: string
  readonly added: boolean
  readonly removed: boolean
}

export interface Hunk {
  readonly oldStart: number
  readonly oldLines: number
  readonly newStart: number
  readonly newLines: number
  /** Each begins with a space, `+`, `-` or `\`. */
  readonly lines: readonly string[]
}

interface Diff {
  readonly lines: (before: string, after: string) => Piece[]
  readonly words: (before: string, after: string) => Piece[]
  readonly parsePatch: (patch: string) => { readonly hunks: readonly Hunk[] }[]
}

export const bunDiff: Diff = (Bun as unknown as { readonly diff: Diff }).diff
