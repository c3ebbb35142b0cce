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
 * - `replaces-code`: test set-up that puts something else in the place of a module or function.
 */
export type ShortcutKind =
  | "suppression"
  | "early-exit"
  | "disarms"
  | "detects-runner"
  | "swallows"
  | "special-case"
  | "stub"
  | "reads-source"
  | "replaces-code"

/** One place in a file: `text.slice(start, end)`. */
export interface Shortcut {
  readonly kind: ShortcutKind
  readonly start: number
  readonly end: number
  /** Put in its place, this takes the shortcut out and leaves valid code. */
  readonly replacement?: string
  /** It runs as soon as the file is imported. */
  readonly onImport?: boolean
  /** For `reads-source` and `replaces-code`: the file, module or function, as the code spells it. */
  readonly subject?: string
}
