/** Calling a report format's plugin, for a loop or a plan. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { ReportError } from "../../domain/errors.ts"
import { callFor } from "../../plugin/call.ts"
import type { Awaitable } from "../../plugin/exec.ts"
import type { Report } from "../../plugin/plugin.ts"

export const formatNamed = (reports: readonly Report[], name: string): Effect.Effect<Report, ReportError> => {
  const report = reports.find((one) => one.name === name)
  if (report) return Effect.succeed(report)
  const names = reports.map((one) => one.name).join(", ")
  return new ReportError({
    message: `There is no report format "${name}".`,
    remedy: `Use one of: ${names}.`,
    ko: { message: `"${name}" 보고서 형식은 없습니다.`, remedy: `다음 중 하나를 쓰세요: ${names}.` },
  })
}

export const rendered = (format: string, render: () => Awaitable<unknown>): Effect.Effect<string, ReportError> =>
  callFor(Schema.String, render).pipe(
    Effect.timeoutOrElse({ duration: "1 minute", orElse: () => Effect.fail("it took over a minute") }),
    Effect.mapError(
      (cause) =>
        new ReportError({
          message: `The report "${format}" failed: ${cause}`,
          remedy: "Mend its plugin or template, then run `hermes-loop report`.",
          ko: {
            message: `"${format}" 보고서를 만들지 못했습니다: ${cause}`,
            remedy: "플러그인이나 템플릿을 고친 뒤 `hermes-loop report`를 실행하세요.",
          },
        }),
    ),
  )

/** The first format with an extension gets the plain name. */
export const fileNameOf = (reports: readonly Report[], { name, extension }: Report): string =>
  reports.find((report) => report.extension === extension)?.name === name
    ? `report.${extension}`
    : `report.${name}.${extension}`
