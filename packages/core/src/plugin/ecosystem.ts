/** A language with its tools. Core knows none itself: the built-in ones are given in this shape, as a plugin's are. */
import type { Borrowing } from "./borrowing.ts"
import type { Runner } from "./runner.ts"
import type { Syntax } from "./syntax.ts"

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

export interface Ecosystem {
  readonly name: string
  /** A folder that holds one of these files is a package, which a loop can be about. */
  readonly packageFiles?: readonly string[]
  /** The project's test command, if it is a project of this kind. The first ecosystem to answer wins. */
  readonly detect?: (project: ProjectFiles) => string | undefined
  /** The commands of ordinary work in this project. An agent may run each, with any further arguments. */
  readonly grants?: (project: ProjectFiles) => readonly string[]
  /** How its test runners are made to report each test. */
  readonly runners?: readonly Runner[]
  readonly borrowing?: Borrowing
  readonly syntax?: Syntax
}
