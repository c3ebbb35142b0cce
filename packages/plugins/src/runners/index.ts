import type { Runner } from "@hermes-loop/core/plugin/runner.ts"
import type { CheckContext } from "@hermes-loop/core/plugin/source.ts"
import { withBuiltIn } from "../ecosystems/index.ts"

const merged = new WeakMap<readonly Runner[], readonly Runner[]>()

/** The built-in runners, which hold even where a script did not register them, and the plugins' in place or after. */
export const runnersOf = (ctx: Pick<CheckContext, "runners">): readonly Runner[] =>
  merged.getOrInsertComputed(ctx.runners, () => {
    const builtIn = withBuiltIn().flatMap(({ runners }) => runners ?? [])
    return [...new Map([...builtIn, ...ctx.runners].map((runner) => [runner.name, runner])).values()]
  })
