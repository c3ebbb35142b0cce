import type { PlanView } from "@hermes-loop/core/plugin/plan-view.ts"
import type { ReportView } from "@hermes-loop/core/plugin/view.ts"
import { visible } from "./text.ts"

/** Rises only when a key is removed or changes its meaning. */
export const VERSION = 1

/** `visible` writes JSON's own escapes, so the text parses back unchanged and is safe on a terminal. */
export const json = (view: ReportView | PlanView): string =>
  `${visible(JSON.stringify({ version: VERSION, ...view }, null, 2))}\n`
