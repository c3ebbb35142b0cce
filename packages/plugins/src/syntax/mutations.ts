/** The ways to break a function, which differ from one language to the next only in how they are spelt. */
import type { DeclaredFunction, Mutation } from "@hermes-loop/core/plugin/syntax.ts"
import { all, field, type Node, spanOf } from "./tree.ts"

export interface Breakable {
  readonly body: Node
  /** The statements directly in the body. */
  readonly statements: readonly Node[]
  /** Constants that the function could return. `undefined` stands for returning nothing. */
  readonly constants: readonly (string | undefined)[]
}

export interface Spelling {
  /** The text of a body that runs this statement and nothing else. */
  readonly bodyOf: (statement: string, body: Node) => string
  readonly returning: (constant: string | undefined) => string
  readonly failing: string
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

export const mutationsOf = (
  { body, statements, constants }: Breakable,
  spelling: Spelling,
): Pick<DeclaredFunction, "mutations" | "trap"> => {
  if (statements.every(spelling.isIdle)) return { mutations: [] }
  const whole = (statement: string): Mutation => ({
    ...spanOf(body),
    kind: "body",
    replacement: spelling.bodyOf(statement, body),
  })
  const bare = (text: string): string => text.replace(/^return\b|[\s;]/g, "").replaceAll("'", '"')
  const written = bare(statements.map((statement) => statement.text()).join(""))
  const bodies = constants
    .filter((constant) => bare(constant ?? "") !== written)
    .map((returns): Mutation => ({ ...whole(spelling.returning(returns)), returns }))
  const negations = all(body, ...spelling.branches).flatMap((branch): Mutation[] => {
    const condition = field(branch, "condition")
    const replacement = condition && !spelling.isIdle(branch) ? spelling.negated(condition) : undefined
    return condition && replacement ? [{ ...spanOf(condition), kind: "negate", replacement }] : []
  })
  const drops = spelling
    .effects(body)
    .filter((statement) => !spelling.isIdle(statement))
    .map((statement): Mutation => ({ ...spanOf(statement), kind: "drop", replacement: spelling.nothing }))
  return { mutations: [...bodies, ...negations, ...drops], trap: whole(spelling.failing) }
}

/** Whether this is the name of a logger's method, such as `console.warn` or `self._log.debug`. */
export const isLogging = (callee: string): boolean =>
  /(^|[.:_])(console|s?log|logger|logging|tracing|warnings)(\(\))?(\?\.|\.|::)\w+$|^(debug|trace|dbg)$/i.test(callee)
