import type { CheckContext, Runner } from "hermes-loop"
import { withBuiltIn } from "../ecosystems/index.ts"

/** The built-in runners, which hold even where a script did not register them, and the plugins' in place or after. */
export const runnersOf = (ctx: Pick<CheckContext, "runners">): Runner[] => {
  const builtIn = withBuiltIn().flatMap(({ runners }) => runners ?? [])
  return [...new Map([...builtIn, ...ctx.runners].map((runner) => [runner.name, runner])).values()]
}
