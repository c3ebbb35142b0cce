/** Calling a report format's plugin, for a loop or a plan. */

import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { ReportError } from "../../domain/errors.ts"
import { callFor } from "../../plugin/call.ts"
import type { Awaitable } from "../../plugin/exec.ts"
import type { Report } from "../../plugin/plugin.ts"
import { noSuchFormat, reportFailed, reportTooSlow } from "../../words/errors/plugins.ts"

export const formatNamed = (reports: readonly Report[], name: string): Effect.Effect<Report, ReportError> => {
  const report = reports.find((one) => one.name === name)
  if (report) return Effect.succeed(report)
  const names = reports.map((one) => one.name).join(", ")
  return new ReportError(noSuchFormat(name, names))
}

export const rendered = (format: string, render: () => Awaitable<unknown>): Effect.Effect<string, ReportError> =>
  callFor(Schema.String, render).pipe(
    Effect.mapError((cause) => new ReportError(reportFailed(format, cause))),
    Effect.timeoutOrElse({ duration: "1 minute", orElse: () => new ReportError(reportTooSlow(format)) }),
  )

/** The first format with an extension gets the plain name. */
export const fileNameOf = (reports: readonly Report[], { name, extension }: Report): string =>
  reports.find((report) => report.extension === extension)?.name === name
    ? `report.${extension}`
    : `report.${name}.${extension}`
