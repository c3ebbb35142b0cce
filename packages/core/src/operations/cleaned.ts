/** What `clean` gives, and prints with `--json`. */
export interface Cleaned {
  readonly removed: readonly string[]
  readonly kept: readonly {
    readonly path: string
    readonly reason: string
    /** What would be lost with it. */
    readonly files?: readonly string[]
  }[]
}
