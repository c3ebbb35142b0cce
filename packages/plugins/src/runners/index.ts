import type { CheckContext, Runner } from "hermes-loop"
import { runners as go } from "../ecosystems/go/runners.ts"
import { runners as javascript } from "../ecosystems/javascript/runners.ts"
import { runners as jvm } from "../ecosystems/jvm/runners.ts"
import { runners as make } from "../ecosystems/make/runners.ts"
import { runners as python } from "../ecosystems/python/runners.ts"
import { runners as rust } from "../ecosystems/rust/runners.ts"

const BUILT_IN = [...javascript, ...rust, ...go, ...python, ...make, ...jvm]

/** The built-in runners, which hold even where a script did not register them, and the plugins' in place or after. */
export const runnersOf = (ctx: Pick<CheckContext, "runners">): Runner[] => [
  ...new Map([...BUILT_IN, ...ctx.runners].map((runner) => [runner.name, runner])).values(),
]
