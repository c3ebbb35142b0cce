/** A language with its tools. Core knows none itself: the built-in ones are given in this shape, as a plugin's are. */
import type { Borrowing } from "./borrowing.ts"
import type { ChangeSet, HandWritten, Mixed } from "./change-set.ts"
import type { ProgramCall, ProgramEffect } from "./program.ts"
import type { Runner } from "./runner.ts"
import type { Shortcut } from "./shortcut.ts"
import type { Syntax } from "./syntax.ts"

export type { ChangeSet, HandWritten, Mixed } from "./change-set.ts"
export type * from "./program.ts"
export type * from "./shortcut.ts"

/** A project's files as they are on disk. Paths are relative to it. */
export interface ProjectFiles {
  /** Whether any of these exists. */
  readonly has: (...paths: string[]) => boolean
  /** The path of the nearest of these, here or in a folder above within the repository, such as `../../uv.lock`. */
  readonly nearest: (...paths: string[]) => string | undefined
  /** Empty for a file that cannot be read. */
  readonly read: (path: string) => string
  /** The names in a folder. Empty where there is none. */
  readonly list: (folder: string) => readonly string[]
  /** Whether a file's name matches, at the top or in a folder where tests usually are. */
  readonly holds: (name: RegExp) => boolean
}

/** Patterns for paths, which are relative to the project. */
export interface FileNames {
  readonly source?: readonly RegExp[]
  /** Source files that a build takes in by where they lie, so that no other file need name them. */
  readonly compiled?: readonly RegExp[]
  readonly tests?: readonly RegExp[]
  /** Helpers, fixtures and snapshots, which only tests use. */
  readonly support?: readonly RegExp[]
  /** The settings of its test runners and linters. */
  readonly settings?: readonly RegExp[]
  /** Other files that belong to the product, such as a list of dependencies. */
  readonly product?: readonly RegExp[]
  readonly lockfiles?: readonly RegExp[]
}

/** The names of the tasks in one file that the checks reach. */
export interface ReachedTasks {
  readonly checking: ReadonlySet<string>
  readonly building: ReadonlySet<string>
}

/** `onto` with one part taken from `from`. It is `onto` itself if that part is the same, and undefined for the whole. */
export type Splice = (from: string, onto: string, tasks: ReachedTasks) => string | undefined

/** A file that describes the product and also says how it is checked. What neither splice takes is the product's. */
export interface Manifest {
  readonly name: RegExp
  /** Takes the part that judges the code. */
  readonly settings?: Splice
  /** Takes the part that may or may not. */
  readonly unknown?: Splice
  /** The text with each of its shell scripts rewritten. */
  readonly withScripts?: (text: string, rewrite: (script: string) => string) => string
}

/** What its tools put beside the project's own files. */
export interface Installed {
  /** Names of files and folders that are never committed, and that a scratch checkout does without. */
  readonly caches?: readonly string[]
  /** Names of folders of dependencies that are never committed, even where the project forgot to ignore them. */
  readonly neverCommitted?: readonly string[]
  /** For an ignored path, which is absolute. */
  readonly kindOf?: (path: string) => "dependencies" | "cache" | undefined
  /** `since` is the start of the loop, in milliseconds. */
  readonly handWritten?: (dependencies: string, since: number, changes: ChangeSet) => readonly HandWritten[]
  /** Variables that list folders to search. In a scratch checkout their entries lead into it. */
  readonly searchPaths?: readonly string[]
  /** Further variables that keep its tools inside `checkout`, and out of `folders`. */
  readonly redirect?: (scratch: Scratch) => Readonly<Record<string, string>>
}

export interface Scratch {
  readonly folders: readonly string[]
  readonly checkout: string
  readonly tmp: string
  /** The search paths, as they lead into the checkout. */
  readonly searchPaths: Readonly<Record<string, string>>
}

/** A sign that a project's tests need a server: a file at its top, or at that of a package in it, whose name and text match. */
export interface ServerSign {
  readonly kind: "database" | "dev-server"
  readonly file: RegExp
  readonly text: RegExp
}

export interface Ecosystem {
  readonly name: string
  /** A folder that holds one of these files is a package, which a loop can be about. */
  readonly packageFiles?: readonly string[]
  /** The project's test command, if it is a project of this kind. The first ecosystem to answer wins. */
  readonly detect?: (project: ProjectFiles) => string | undefined
  /**
   * The commands of ordinary work in this project. A `*` at the end stands for anything: `npm test *`, `node test/*`.
   * Without one, the command is meant exactly.
   */
  readonly grants?: (project: ProjectFiles) => readonly string[]
  readonly files?: FileNames
  /** What a call of one of its programs does. Undefined for any other program. */
  readonly programs?: (call: ProgramCall) => ProgramEffect | undefined
  readonly manifests?: readonly Manifest[]
  /** For one of its settings files or manifests: the files that it has a runner load, relative to its folder. */
  readonly setupFiles?: (path: string, text: string) => readonly string[]
  /** Of these changed files, those that can hold tests beside their code, with what the change is. */
  readonly inlineTests?: (paths: readonly string[], changes: ChangeSet) => ReadonlyMap<string, "code" | "test" | Mixed>
  /** Text that marks a source file as holding such tests. */
  readonly inlineTestMark?: string
  /** The modules by which a file declares tests, and those by which it asserts. */
  readonly testModules?: { readonly frameworks?: RegExp; readonly assertions?: RegExp }
  /** Each matches a whole comment or attribute that silences a linter, a type checker or coverage. */
  readonly suppressions?: readonly RegExp[]
  /** In one of its source files. */
  readonly shortcuts?: (path: string, text: string) => readonly Shortcut[]
  readonly installed?: Installed
  /** Only `doctor` reads these, to say what such a project needs. */
  readonly servers?: readonly ServerSign[]
  /** How its test runners are made to report each test. */
  readonly runners?: readonly Runner[]
  readonly borrowing?: Borrowing
  readonly syntax?: Syntax
}
