import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import { c } from "./c/index.ts"
import { go } from "./go/index.ts"
import { bun, deno, javascript } from "./javascript/index.ts"
import { jvm } from "./jvm/index.ts"
import { make } from "./make/index.ts"
import { others } from "./others/index.ts"
import { python } from "./python/index.ts"
import { ruby } from "./ruby/index.ts"
import { rust } from "./rust/index.ts"
import { shell } from "./shell/index.ts"

/** In the order of detection: what a project says of itself comes before what its files suggest. */
const BUILT_IN: readonly Ecosystem[] = [javascript, rust, go, bun, python, make, jvm, ruby, deno, c, shell, others]

export const ecosystems: Plugin = { name: "ecosystems", ecosystems: BUILT_IN }

/** The plugins' ecosystems, then the built-in ones, which hold even where a script did not register them. */
export const withBuiltIn = (registered: readonly Ecosystem[] = []): readonly Ecosystem[] => [
  ...registered.filter(({ name }) => !BUILT_IN.some((one) => one.name === name)),
  ...BUILT_IN,
]
