/** `--notify` or a plugin's `onEvent` fails. Neither changes the outcome, so these are warnings. */
import type { Lang } from "../plugin/exec.ts"

const en = {
  notifyFailed: (exitCode: number, said: string): string => `--notify exited ${exitCode}: ${said}`,
  notifyTooSlow: "it took over a minute",
  onEventFailed: (plugin: string, cause: string): string => `onEvent of the plugin "${plugin}" failed: ${cause}`,
  onEventTooSlow: (seconds: number): string => `it took over ${seconds} seconds, and gets no more events`,
}

const ko: typeof en = {
  notifyFailed: (exitCode, said) => `--notify 명령이 실패했습니다(종료 코드 ${exitCode}): ${said}`,
  notifyTooSlow: "1분 안에 끝나지 않았습니다",
  onEventFailed: (plugin, cause) => `"${plugin}" 플러그인의 onEvent가 실패했습니다: ${cause}`,
  onEventTooSlow: (seconds) => `${seconds}초 안에 끝나지 않아 더는 이벤트를 보내지 않습니다`,
}

export const observerWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)
