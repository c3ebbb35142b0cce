/** The config or a plugin cannot be loaded. */
import type { Explained } from "@hermes-loop/core/operations/errors.ts"

export const changedSinceStart = (file: string, kind: "loop" | "plan"): Explained => ({
  message: `${file} has changed since the ${kind} began.`,
  remedy: "Restore it, or accept it with --reload-config.",
  ko: {
    message: `${kind === "plan" ? "계획이" : "루프가"} 시작된 뒤 ${file}이(가) 바뀌었습니다.`,
    remedy: "되돌리거나 --reload-config로 받아들이세요.",
  },
})

export const changedCodeNotLoaded = (files: string, isOver: boolean): Explained => ({
  message: `The loop's config or plugin code has changed and is not loaded: ${files}.`,
  remedy: isOver ? "" : "A person accepts it with `hermes-loop resume --reload-config`.",
  ko: {
    message: `루프의 설정이나 플러그인 코드가 바뀌어 불러오지 않습니다: ${files}.`,
    remedy: isOver ? "" : "사용자가 `hermes-loop resume --reload-config`로 받아들일 수 있습니다.",
  },
})

export const cannotBeLoaded = (label: string, cause: string): Explained => ({
  message: `${label} cannot be loaded: ${cause}`,
  remedy: "Fix it, or install what it imports.",
  ko: {
    message: `${label}을(를) 불러올 수 없습니다: ${cause}`,
    remedy: "고치거나, 그것이 import하는 것을 설치하세요.",
  },
})

export const notAnObject = (name: string): Explained => ({
  message: `${name} does not export an object.`,
  remedy: "End it with: export default defineConfig({ … })",
  ko: {
    message: `${name}이(가) 객체를 내보내지 않습니다.`,
    remedy: "이렇게 끝내세요: export default defineConfig({ … })",
  },
})

export const badConfig = (name: string, issue: string, keys: string): Explained => ({
  message: `${name}: ${issue}`,
  remedy: `The keys are: ${keys}.`,
  ko: {
    message: `${name}: ${issue}`,
    remedy: `쓸 수 있는 키: ${keys}`,
  },
})

export const pluginNotFound = (spec: string): Explained => ({
  message: `The plugin ${spec} was not found.`,
  remedy: "Give the path of a file, or install the package in the project.",
  ko: {
    message: `플러그인 ${spec}: 찾을 수 없습니다.`,
    remedy: "파일 경로를 주거나, 프로젝트에 그 패키지를 설치하세요.",
  },
})

export const pluginFailed = (spec: string, cause: string): Explained => ({
  message: `The plugin ${spec} failed: ${cause}.`,
  remedy: "Fix it, or list it with its options in the config.",
  ko: { message: `플러그인 ${spec}: 실패했습니다: ${cause}`, remedy: "고치거나, 옵션과 함께 설정 파일에 적으세요." },
})

export const noPluginExported = (spec: string): Explained => ({
  message: `The plugin ${spec} exports no plugin.`,
  remedy: "End it with: export default definePlugin({ … })",
  ko: {
    message: `플러그인 ${spec}: 내보내는 플러그인이 없습니다.`,
    remedy: "이렇게 끝내세요: export default definePlugin({ … })",
  },
})

export const failedInBackground = (cause: string): Explained => ({
  message: `A plugin failed in the background: ${cause}`,
  remedy: "",
  ko: { message: `플러그인이 백그라운드에서 실패했습니다: ${cause}`, remedy: "" },
})

const KEYS = "sources, reports, agents, formats, ecosystems, plans, examiners, onEvent"

export const notAPlugin = (where: string, name: string | undefined, issue: string, uncalled: boolean): Explained => ({
  message: `${where}${name ? ` (the plugin ${name})` : ""}: ${issue}`,
  remedy: uncalled ? "Call it, as in tests()." : `A plugin is an object with a name, and any of: ${KEYS}.`,
  ko: {
    message: `${where}${name ? ` (플러그인 ${name})` : ""}: ${issue}`,
    remedy: uncalled ? "tests()처럼 호출하세요." : `플러그인은 name과 다음 키를 가질 수 있는 객체입니다: ${KEYS}`,
  },
})
