/** `hermes-loop/plugins`: the built-in sources, and what a script needs to run a loop as the CLI does. */
import { agents } from "./agents/index.ts"
import { ecosystems } from "./ecosystems/index.ts"
import { plans } from "./plans/index.ts"
import type * as Public from "./public.d.ts"
import { reports } from "./reports/index.ts"
import * as sources from "./sources/index.ts"
import * as tools from "./toolchain/index.ts"

export const { tests, lint, coverage, metric }: Omit<typeof Public, "builtIns" | "toolchain"> = sources

export const builtIns: typeof Public.builtIns = [agents, ecosystems, plans, reports()]

export const toolchain: typeof Public.toolchain = tools.toolchain
