/** What goes wrong with plugins and with what they offer. */
import type { Explained } from "../../domain/errors.ts"

export const noSuchFormat = (name: string, names: string): Explained => ({
  message: `There is no report format "${name}".`,
  remedy: `Use one of: ${names}.`,
  ko: { message: `"${name}" 보고서 형식은 없습니다.`, remedy: `다음 중 하나를 쓰세요: ${names}.` },
})

export const reportFailed = (format: string, cause: string, inKorean = cause): Explained => ({
  message: `The report "${format}" failed: ${cause}`,
  remedy: "Fix its plugin or template, then run `hermes-loop report`.",
  ko: {
    message: `"${format}" 보고서를 만들지 못했습니다: ${inKorean}`,
    remedy: "플러그인이나 템플릿을 고친 뒤 `hermes-loop report`를 실행하세요.",
  },
})

export const reportTooSlow = (format: string): Explained =>
  reportFailed(format, "it took over a minute", "1분 안에 끝나지 않았습니다")

const quoted = (names: readonly string[]): string[] => names.map((name) => `"${name}"`)

export const badCheckFlags = (message: string): Explained => ({
  message,
  remedy: "Correct --verify, --lint or --coverage.",
  ko: { message, remedy: "--verify, --lint 또는 --coverage를 고치세요." },
})

export const sameName = (kind: string, name: string, plugins: readonly string[]): Explained => ({
  message: `Two ${kind} are named "${name}", from the plugins ${quoted(plugins).join(" and ")}.`,
  remedy: "Give one of them another `name`, in hermes-loop.config.ts or in its plugin.",
  ko: {
    message: `플러그인 ${quoted(plugins).join(", ")}의 ${kind} 두 개가 "${name}"(이)라는 같은 이름을 씁니다.`,
    remedy: "hermes-loop.config.ts나 해당 플러그인에서 둘 중 하나의 `name`을 바꾸세요.",
  },
})

/** A test runner shows only the message, so that holds the remedy too. */
export const whichSource = (plugin: string, names: string): Explained => {
  const remedy = "Name one with the `source` option."
  return {
    message: `${plugin} has these sources: ${names}. ${remedy}`,
    remedy,
    ko: { message: `${plugin}의 소스: ${names}.`, remedy: "`source` 옵션으로 하나를 지정하세요." },
  }
}
