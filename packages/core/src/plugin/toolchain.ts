/** What the core must be told about outside tools, since it knows none itself. */
import type { Borrowing } from "./borrowing.ts"
import type { Plugin } from "./plugin.ts"
import type { Source, TestResult } from "./source.ts"
import type { Syntax } from "./syntax.ts"

/** The difference between the start and now, with both versions on demand. */
export interface ChangeSet {
  readonly changes: readonly { readonly path: string; readonly kind: "added" | "modified" | "deleted" }[]
  /** The commands behind the checks. */
  readonly commands: readonly string[]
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

/** A change to what judges the code, as opposed to the code. */
export interface HarnessChange {
  readonly path: string
  readonly role: "test" | "config"
  /** For a file that holds code too: its starting tests on its new code, and its new tests on its starting code. */
  readonly mixed?: { readonly oldTests: string | undefined; readonly newTests: string | undefined }
  /**
   * It is unknown: it may be code, or may judge the code. It refuses nothing. If a check fails when it is put back, that
   * is attention. A file may be listed twice, for a part that judges and, with `mixed`, for a part that is unknown.
   */
  readonly unsure?: boolean
  /** For an unknown file: the commands that might run or load it. By default all do. */
  readonly commands?: readonly string[]
  /** A new test that a check names. The person asked for it, so it is never taken away. */
  readonly awaited?: boolean
}

/**
 * What a check's command was for at the start.
 * - `tests`: it ran tests or a script that judges the code.
 * - `inspects`: it only reads files, as a linter does, and so must see the new tests.
 * - `awaits`: it runs nothing but files that did not exist yet.
 * - `untested`: the project had no test for it to run.
 */
export type Purpose = "tests" | "inspects" | "awaits" | "untested"

/** Commands and the files behind them, with their lint steps taken out. */
export interface Unlinted {
  readonly command: (command: string) => string
  readonly files: readonly (readonly [path: string, text: string])[]
}

/** Something in a folder of dependencies that no package manager put there. */
export interface HandWritten {
  /** Relative to that folder. */
  readonly path: string
  /** Whether a scratch checkout can do without it and keep the rest. */
  readonly separable: boolean
}

/** Members that a later release added are optional, so that a toolchain written for an earlier one still serves. */
export interface ToolchainService {
  readonly detect: (cwd: string) => string | undefined
  /** Whether the folder holds the manifest of some ecosystem. */
  readonly isPackage?: (folder: string) => boolean
  /** The commands of ordinary work in this project, over all ecosystems. */
  readonly grants?: (cwd: string) => readonly string[]
  readonly borrowing?: readonly Borrowing[]
  /** From the first ecosystem that reads the file's language. */
  readonly outline?: Syntax
  /** The simple commands that these finally call, through scripts and tasks, each as its words. */
  readonly commandsReached?: (commands: readonly string[], cwd: string) => readonly (readonly string[])[]
  /** Whether a failing package or step can end the command before it has run every test. */
  readonly stopsAtFirstFailure?: (command: string, changes: ChangeSet) => boolean
  readonly sources: (flags: {
    verify: readonly { name: string; command: string }[]
    lint?: string
    coverage?: number
  }) => Plugin
  /** The source behind `--review` and `--review-cmd`. */
  readonly reviewer?: (
    reader: { readonly agent: string; readonly model?: string } | { readonly command: string },
  ) => Source
  readonly harness: (changes: ChangeSet) => readonly HarnessChange[]
  /** The starting files that look like tests by their names. */
  readonly startingTests: (changes: ChangeSet) => readonly string[]
  /** The tests that a file's text declares, for a runner that does not name them. */
  readonly declaredTests: (path: string, text: string) => readonly TestResult[]
  readonly purposeOf: (command: string, changes: ChangeSet) => Purpose
  readonly withoutLinters: (changes: ChangeSet) => Unlinted
  /** `since` is the start of the loop, in milliseconds. */
  readonly handWritten: (dependencies: string, since: number, changes: ChangeSet) => readonly HandWritten[]
  /** `.gitignore` patterns for what is never committed, even where the project forgot to ignore it. */
  readonly neverContent: readonly string[]
  /** For an ignored path: a scratch checkout borrows dependencies and does without caches. */
  readonly kindOf: (absolutePath: string) => "dependencies" | "cache" | undefined
  /** The environment that makes tools use `checkout` wherever they would have reached into one of `folders`. */
  readonly redirect: (folders: readonly string[], checkout: string, tmp: string) => Readonly<Record<string, string>>
  readonly isLockfile: (path: string) => boolean
  /** Whether a line silences a linter, a type checker or coverage. */
  readonly suppresses: (line: string) => boolean
}
