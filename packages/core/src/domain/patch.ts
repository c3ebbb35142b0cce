/** The one reader of unified diffs. */

export interface Hunk {
  readonly oldStart: number
  readonly oldLines: number
  readonly newStart: number
  readonly newLines: number
  /** Each begins with a space, `+`, `-` or `\`. */
  readonly lines: readonly string[]
}

/** Bun has this since 1.5, and its types do not yet. */
interface BunWithDiff {
  readonly diff: { readonly parsePatch: (patch: string) => readonly { readonly hunks: readonly Hunk[] }[] }
}

/** The hunks of one file's patch, with or without its header. */
export const hunksOf = (patch: string): Hunk[] =>
  (Bun as unknown as BunWithDiff).diff.parsePatch(patch).flatMap(({ hunks }) => hunks)
