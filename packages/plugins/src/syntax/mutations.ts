/**
 * The ways to break a function, which differ from one language to the next only in how they are spelt. A body is never
 * cut out: a way out is put before it, since compilers refuse names that nothing uses.
 */
import type { Mutation, Span } from "@hermes-loop/core/plugin/syntax.ts"
import { all, field, type Node, spanOf } from "./tree.ts"

/** Values that no test expects. One that passes with them looks at no more than the type of a result. */
export const ODD = { number: "101", string: '"probe"' } as const

export interface Breakable {
  readonly body: Node
  /** The statements directly in the body. */
  readonly statements: readonly Node[]
  /** Constants that the function could return. `undefined` stands for returning nothing. */
  readonly constants: readonly (string | undefined)[]
  /** Those of other types, where the type is not known. */
  readonly spares?: readonly string[]
}

export interface Spelling {
  /** What to write before a body's first statement, so that this runs in its place. */
  readonly instead: (statement: string, first: Node) => string
  readonly returning: (constant: string | undefined, first: Node) => string
  /** The kinds of node that have a `condition`. Loops are not among them: turned round, many never end. */
  readonly branches: readonly string[]
  /** Undefined where this condition cannot be negated. */
  readonly negated: (condition: Node) => string | undefined
  /** The statements in a body that are there for their effect. */
  readonly effects: (body: Node) => Node[]
  readonly nothing: string
  /** It logs, or has no effect at all. */
  readonly isIdle: (statement: Node) => boolean
}

const before = (node: Node): Span => {
  const { start, line } = spanOf(node)
  return { start, end: start, line, endLine: line }
}

export const mutationsOf = (
  { body, statements, constants, spares = [] }: Breakable,
  spelling: Spelling,
): Mutation[] => {
  const [first] = statements
  if (!first || statements.every(spelling.isIdle)) return []
  const whole = (statement: string): Mutation => ({
    ...before(first),
    kind: "body",
    replacement: spelling.instead(statement, first),
  })
  const returning = (returns: string | undefined): Mutation => ({
    ...whole(spelling.returning(returns, first)),
    returns,
  })
  const bodies = [...constants.map(returning), ...spares.map((spare) => ({ ...returning(spare), spare: true }))]
  const negations = all(body, ...spelling.branches).flatMap((branch): Mutation[] => {
    const condition = field(branch, "condition")
    const replacement = condition && !spelling.isIdle(branch) ? spelling.negated(condition) : undefined
    return condition && replacement ? [{ ...spanOf(condition), kind: "negate", replacement }] : []
  })
  const drops = spelling
    .effects(body)
    .filter((statement) => !spelling.isIdle(statement))
    .map((statement): Mutation => ({ ...spanOf(statement), kind: "drop", replacement: spelling.nothing }))
  return [...bodies, ...negations, ...drops]
}

export type Shape = "boolean" | "number" | "list" | "record"

export type Returns = Pick<Breakable, "constants" | "spares">

/** Constants of the type that a function seems to return, in a language that need not declare it. */
export const constantsLike = (shapes: readonly (Shape | undefined)[], booleans: readonly string[]): Returns => {
  const shape = shapes.find(Boolean)
  if (!shape) return { constants: [ODD.string], spares: [ODD.number, "[]", "{}"] }
  return { constants: { boolean: booleans, number: [ODD.number], list: ["[]"], record: ["{}"] }[shape] }
}

/** Whether this is the name of a logger's method, such as `console.warn` or `self._log.debug`. */
export const isLogging = (callee: string): boolean =>
  /(^|[.:_])(console|s?log|logger|logging|tracing|warnings)(\(\))?(\?\.|\.|::)\w+$|^(debug|trace|dbg)$/i.test(callee)
