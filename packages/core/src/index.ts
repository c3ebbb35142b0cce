/** `hermes-loop`: what a config or a plugin imports. It holds no logic, so it type-checks under any tsconfig. */
import type { Config } from "./plugin/config.ts"
import type { Plugin } from "./plugin/plugin.ts"

export type { Agent } from "./plugin/agent.ts"
export type { Ecosystem } from "./plugin/ecosystem.ts"
export type { Evidence, Finding } from "./plugin/source.ts"
// What the two functions return: a user's own declarations must be able to name it.
export type { Config, Plugin }

export const definePlugin = (plugin: Plugin): Plugin => plugin

export const defineConfig = (config: Config): Config => config
