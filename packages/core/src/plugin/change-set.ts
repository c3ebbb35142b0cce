/** The difference between the start and now, with both versions on demand. */
export interface ChangeSet {
  readonly changes: readonly { readonly path: string; readonly kind: "added" | "modified" | "deleted" }[]
  /** The commands behind the checks. */
  readonly commands: readonly string[]
  /** The one among them that the person gave as the linter. */
  readonly linter?: string | undefined
  /** The files that the baseline's tests said they are in. */
  readonly testFiles: ReadonlySet<string>
  readonly before: (path: string) => string | undefined
  readonly after: (path: string) => string | undefined
  /** Whether a changed file holds this text more often than it did. Ignore files and prose do not count. */
  readonly newlyMentions: (text: string) => boolean
  readonly startingPaths: () => ReadonlySet<string>
  /** The starting files that hold this text. */
  readonly mentioning: (text: string) => readonly string[]
}

/** For a file that holds both code and what judges it: its starting tests on its new code, and the other way round. */
export interface Mixed {
  readonly oldTests: string | undefined
  readonly newTests: string | undefined
}

/** Something in a folder of dependencies that no package manager put there. */
export interface HandWritten {
  /** Relative to that folder. */
  readonly path: string
  /** Whether a scratch checkout can do without it and keep the rest. */
  readonly separable: boolean
}
