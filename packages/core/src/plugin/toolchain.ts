/** What the core must be told about outside tools, since it knows none itself. */
import type { Borrowing } from "./borrowing.ts"
import type { ChangeSet, HandWritten, Mixed } from "./change-set.ts"
import type { Examiner } from "./examiner.ts"
import type { Plugin } from "./plugin.ts"
import type { ShortcutKind } from "./shortcut.ts"
import type { Source, TestResult } from "./source.ts"
import type { Syntax } from "./syntax.ts"

export type { ChangeSet, HandWritten }

/** A change to what judges the code, as opposed to the code. */
export interface HarnessChange {
  readonly path: string
  readonly role: "test" | "config"
  readonly mixed?: Mixed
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

/** A shortcut that the change brought in. */
export interface Suspect {
  readonly kind: Exclude<ShortcutKind, "disarms">
  readonly file: string
  readonly line: number
  /** That line's text. */
  readonly code: string
  /** The edit of the file's new text that takes it out. Absent where seeing it is evidence enough. */
  readonly removal?: { readonly start: number; readonly end: number; readonly replacement: string }
}

export interface SuspectSearch {
  readonly harness: readonly HarnessChange[]
  /** The tests that failed at the start. Undefined if a check failed that names none. */
  readonly failed: readonly TestResult[] | undefined
}

/** A reviewer or an examiner: an agent, or a command of the person's. */
export type Writer = { readonly agent: string; readonly model?: string } | { readonly command: string }

export interface ToolchainService {
  readonly detect: (cwd: string) => string | undefined
  /** Whether the folder holds the manifest of some ecosystem. */
  readonly isPackage: (folder: string) => boolean
  /** The commands of ordinary work in this project, over all ecosystems. */
  readonly grants: (cwd: string) => readonly string[]
  /** Whether a shell line may destroy work or data, or ship something. */
  readonly isDestructive: (line: string) => boolean
  readonly borrowing: readonly Borrowing[]
  /** From the first ecosystem that reads the file's language. */
  readonly outline: Syntax
  /** The simple commands that these finally call, through scripts and tasks, each as its words. */
  readonly commandsReached: (commands: readonly string[], cwd: string) => readonly (readonly string[])[]
  /** The changed files that make a command's figure: benchmarks, the program with which it ends, and their helpers. */
  readonly measuring: (command: string, changes: ChangeSet) => readonly HarnessChange[]
  /** Whether a failing package or step can end the command before it has run every test. */
  readonly stopsAtFirstFailure: (command: string, changes: ChangeSet) => boolean
  /** In `some` of the changed files. By default, in all. */
  readonly suspects: (changes: ChangeSet, search: SuspectSearch, some?: ChangeSet["changes"]) => readonly Suspect[]
  readonly sources: (flags: {
    verify: readonly { name: string; command: string }[]
    lint?: string
    coverage?: number
    measure?: string
  }) => Plugin
  /** The source behind `--review` and `--review-cmd`. */
  readonly reviewer: (writer: Writer) => Source
  /** The examiner behind `--exam` and `--exam-cmd`. */
  readonly examiner: (writer: Writer) => Examiner
  /** What a path looks like. `code` takes in settings and manifests. */
  readonly kindByName: (path: string) => "test" | "code" | "other"
  /** Of `some` of the changed files, those that are not product code. By default, of all. */
  readonly harness: (changes: ChangeSet, some?: ChangeSet["changes"]) => readonly HarnessChange[]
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
