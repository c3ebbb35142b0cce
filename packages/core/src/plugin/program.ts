/** How an ecosystem explains its programs, so that a check's command can be followed to the files behind it. */

/** One start of a program. A part of a word that only the running shell could know is the character `\0`. */
export interface ProgramCall {
  /** Without its folder. */
  readonly program: string
  readonly args: readonly string[]
  /** The variables that the commands before it have set. */
  readonly env: Readonly<Record<string, string>>
  /** The words that are piped into it, where they are known. */
  readonly input: readonly string[] | undefined
  /** Where it starts, relative to the project. */
  readonly folder: string
  /** The project as it was at the start, by paths relative to it. */
  readonly project: { readonly paths: ReadonlySet<string>; readonly read: (path: string) => string | undefined }
}

/** A package script, a make target or the like. */
export interface Task {
  readonly name: string
  /** The file that defines it, relative to the project. */
  readonly file: string
  /** Where it runs, relative to the project. */
  readonly folder: string
  /** Shell scripts, of which the first to fail ends the task. None for a task that the project lacks. */
  readonly steps: readonly string[]
  /** It makes the product. By default its name tells. */
  readonly builds?: boolean
}

/** What a call does. Files are given as the call spells them, and those that do not exist are passed over. */
export interface ProgramEffect {
  /**
   * - `runs`, the default: it may run the project's code, and load any file as its settings.
   * - `lints`: it reports on files that it does not run, and may have settings.
   * - `compiles`: the same, but later steps may need its output.
   * - `inspects`: it has no settings and runs nothing, as `grep` and `mkdir`.
   */
  readonly does?: "runs" | "lints" | "compiles" | "inspects"
  /** It only starts these commands, as `npx` does. `folder` is where it goes first. */
  readonly starts?: readonly { readonly words: readonly string[]; readonly folder?: string }[]
  /** It only runs this shell text. */
  readonly script?: string
  /** It only runs these. */
  readonly tasks?: readonly Task[]
  /** Programs, each of which may be the product or may judge it. `-` is whatever is piped in. */
  readonly runs?: readonly string[]
  /** Code that stands on the command line itself. */
  readonly inline?: string
  /** Files that surely judge the code: tests, settings, preloads. */
  readonly loads?: readonly string[]
  /** Files and folders that it only looks at. */
  readonly reads?: readonly string[]
  /** It compares what it is given, which is these files and any output that reaches it. */
  readonly compares?: readonly string[]
  /** The words that it prints, as `find` prints paths. */
  readonly prints?: readonly string[]
  /** It stops at the first of its tasks that fails. */
  readonly inSequence?: boolean
}
