/** What an ecosystem reads from a source file, in terms that fit any language. */

/** A stretch of the file: `text.slice(start, end)`. Lines count from 1. */
export interface Span {
  readonly start: number
  readonly end: number
  readonly line: number
  readonly endLine: number
}

export interface Code extends Span {
  /** As it is written. */
  readonly text: string
  /** Its tokens with a space between them. Layout, comments and the style of quotes make no difference to it. */
  readonly form: string
}

export interface Token extends Span {
  /** A string is one token, given in double quotes however it was written. */
  readonly text: string
  readonly kind: "name" | "string" | "number" | "symbol"
}

/** Its span takes in its decorators or attributes. Its `form` leaves out its title and its rows. */
export interface DeclaredTest extends Code {
  /** The title, as it stands in the source. */
  readonly name: string
  /** The groups, classes or modules around it, outermost first. */
  readonly suite: readonly string[]
  /** For each of those titles that is worked out as the test runs: what a runner may report in its place. */
  readonly computedTitles?: ReadonlyMap<string, RegExp>
  /** It, or a group around it, is skipped or expected to fail, always or under some condition. */
  readonly skipped: boolean
  /** The cases of a parametrised or table-driven test, where they are written out. */
  readonly rows: readonly Code[]
  readonly assertions: readonly Code[]
}

/** One way to break a function on purpose: `replacement` takes the place of the span. */
export interface Mutation extends Span {
  /**
   * `body` makes the function return at once, `negate` turns a condition round, `drop` removes a statement, and `swap`
   * puts another literal or operator in the place of one.
   */
  readonly kind: "body" | "negate" | "drop" | "swap"
  readonly replacement: string
  /** For `body`: the constant that the function then returns, if it returns one. */
  readonly returns?: string
  /** For `body`: a further guess at the type, where that is not known. It is tried only on tests that ask for a type. */
  readonly spare?: boolean
}

/** A function without a name, such as a callback, is part of the function around it, if there is one. */
export interface DeclaredFunction extends Code {
  /** A method has its type in front, as in `Cart.total`. */
  readonly name: string
  readonly body: Code
  /** It is a test, or is compiled for tests only. */
  readonly forTests: boolean
  /** Empty where nothing that it does could be observed, as when it only logs. */
  readonly mutations: readonly Mutation[]
  /** The names that a call's arguments get, in order. One that is taken apart has an empty name. */
  readonly parameters?: readonly string[]
  /** Without them, an assertion that moves into this function reads as lost, and one that it loses is left to probes. */
  readonly assertions?: readonly Code[]
}

export interface Import extends Span {
  /** The module, as it is written. */
  readonly from: string
  /** The names that it binds in this file. */
  readonly names: readonly string[]
}

/** What may keep a stretch of code from running, or its failure from counting. The code is its condition or its header. */
export interface Guard extends Code {
  readonly kind: "branch" | "exit" | "handler" | "loop"
  readonly over: Pick<Span, "start" | "end">
}

export interface MarkRequest {
  /** The file to which marks add their lines. gate/observe/record-log.ts has the format. */
  readonly log: string
  /** The number that the file reports when it is loaded. */
  readonly file: number
  /** The number that each of these functions reports when it is called. Empty for a file that only holds tests. */
  readonly functions: ReadonlyMap<DeclaredFunction, number>
}

/** A file that does what it did, on the same lines, and also reports what of it runs. */
export interface Marked {
  readonly text: string
  /** A runner's hook gives this word in a `hears` line, to say that it runs such code where marks can write. */
  readonly language: string
  /** Files that the marks need in the log's folder, by name. */
  readonly beside?: Readonly<Record<string, string>>
  /** The functions that can take no mark. */
  readonly unmarked?: readonly DeclaredFunction[]
}

export interface Outline {
  /** The parser met something that it did not understand, so the lists may lack entries. */
  readonly partial: boolean
  readonly tests: readonly DeclaredTest[]
  readonly functions: readonly DeclaredFunction[]
  readonly imports: readonly Import[]
  /** The whole file without its comments. */
  readonly tokens: readonly Token[]
  /** Without them, only a probe can notice an assertion that was put under a condition. */
  readonly guards?: readonly Guard[]
  /** Without it, or where it gives nothing, which tests run the file's functions is unknown. */
  readonly marked?: (request: MarkRequest) => Marked | undefined
}

/** Undefined for a file of another language. */
export type Syntax = (path: string, text: string) => Outline | undefined
