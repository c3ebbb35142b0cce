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
  readonly diff: {
    readonly parsePatch: (patch: string) => readonly { readonly hunks: readonly Hunk[] }[]
    readonly hunks: (before: string, after: string, options: { readonly context: number }) => Hunk[]
  }
}

const diff = (): BunWithDiff["diff"] => (Bun as unknown as BunWithDiff).diff

/** The hunks of one file's patch, with or without its header. */
export const hunksOf = (patch: string): Hunk[] =>
  diff()
    .parsePatch(patch)
    .flatMap(({ hunks }) => hunks)

/** Where two texts differ, with `context` lines around each place. */
export const hunksBetween = (before: string, after: string, context: number): Hunk[] =>
  diff().hunks(before, after, { context })
