import type { Plugin } from "hermes-loop"

export { commandAgent } from "./command.ts"

export const agents: Plugin = { name: "agents", agents: [] }
