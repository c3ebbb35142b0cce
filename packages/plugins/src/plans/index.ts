/** The plan formats that have a schema. Core reads Markdown itself. */
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import { backlog } from "./backlog.ts"
import { cursor } from "./cursor.ts"
import { ralph } from "./ralph.ts"
import { taskMaster } from "./task-master.ts"

export const plans: Plugin = { name: "plans", plans: [ralph, taskMaster, backlog, cursor] }
