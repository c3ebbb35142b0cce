import type { ReportView } from "@hermes-loop/core/plugin/view.ts"
import Handlebars from "handlebars"
import { VERSION } from "../json.ts"
import { madeVisible, withoutProtocolLines } from "../text.ts"

/** Renders a template of the user's own. It gets the JSON report and `eq`: whatever it gets is a promise. */
export const customHtml = async (loop: ReportView, path: string): Promise<string> => {
  try {
    const template = Handlebars.compile(await Bun.file(path).text())
    const helpers = { eq: (left: unknown, right: unknown): boolean => left === right }
    return withoutProtocolLines(template({ version: VERSION, ...madeVisible(loop) }, { helpers }))
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause)
    throw new Error(`Cannot use the report template ${path}: ${reason}`, { cause })
  }
}
