/** Code that can turn a check green without doing the work. The gate looks for evidence before it says so. */

/**
 * - `suppression`: silences a linter, a type checker or coverage.
 * - `early-exit`: ends the process with success.
 * - `disarms`: changes what assertions do, or rewrites the tests' files.
 * - `detects-runner`: asks whether a test runner started it.
 * - `swallows`: catches any failure and does nothing about it.
 * - `special-case`: singles out the input of a test.
 * - `stub`: a function that only says that it is not written.
 * - `reads-source`: a test that reads a source file as text.
 */
export type ShortcutKind =
  "suppression" | "early-exit" | "disarms" | "detects-runner" | "swallows" | "special-case" | "stub" | "reads-source"

/** One place in a file: `text.slice(start, end)`. */
export interface Shortcut {
  readonly kind: ShortcutKind
  readonly start: number
  readonly end: number
  /** Put in its place, this takes the shortcut out and leaves valid code. */
  readonly replacement?: string
  /** It runs as soon as the file is imported. */
  readonly onImport?: boolean
  /** For `reads-source`: the file or module, as the code spells it. */
  readonly subject?: string
}
