/** A command was called in a way that cannot be obeyed. */
import type { Explained } from "@hermes-loop/core/operations/errors.ts"

export const goalGivenTwice = (): Explained => ({
  message: "The goal is given more than once.",
  remedy: 'Give it once: --goal "…" or --goal-file PATH.',
  ko: { message: "목표를 두 번 이상 주었습니다.", remedy: '--goal "…"이나 --goal-file PATH로 한 번만 주세요.' },
})

export const oneFormat = (): Explained => ({
  message: "check prints text, JSON with --json, or Markdown with --format markdown.",
  remedy: "Give one of them.",
  ko: {
    message: "check는 텍스트, JSON(--json), Markdown(--format markdown) 중 하나로 출력합니다.",
    remedy: "하나만 고르세요.",
  },
})

export const needsShell = (shells: string): Explained => ({
  message: "completions needs a shell.",
  remedy: `Name one of: ${shells}.`,
  ko: {
    message: "completions에는 셸 이름이 필요합니다.",
    remedy: `${shells} 가운데 하나를 적으세요.`,
  },
})

export const completionsTakeNoProject = (): Explained => ({
  message: "completions is the same for every project.",
  remedy: "Leave --project-dir out.",
  ko: { message: "completions는 프로젝트와 상관없이 같습니다.", remedy: "--project-dir를 빼세요." },
})

export const demoTakesNoProject = (): Explained => ({
  message: "demo makes a project of its own.",
  remedy: "Leave --project-dir out.",
  ko: { message: "demo는 프로젝트를 직접 만듭니다.", remedy: "--project-dir를 빼세요." },
})

export const nothingOpensFiles = (file: string): Explained => ({
  message: "There is no program here that opens files, such as xdg-open.",
  remedy: `Open ${file} yourself.`,
  ko: { message: "xdg-open처럼 파일을 여는 프로그램이 없습니다.", remedy: `${file}을(를) 직접 여세요.` },
})

export const openNeedsFile = (): Explained => ({
  message: "--open needs a file, and --output - writes none.",
  remedy: "Give one of them.",
  ko: { message: "--open에는 파일이 필요한데 --output -는 파일을 쓰지 않습니다.", remedy: "둘 중 하나만 주세요." },
})

export const jsonOnly = (format: string): Explained => ({
  message: `--json prints JSON only, and --output - would print ${format}.`,
  remedy: "Leave --json out, or give --output a path.",
  ko: {
    message: `--json은 JSON만 출력하는데 --output -는 ${format}을(를) 출력합니다.`,
    remedy: "--json을 빼거나 --output에 경로를 주세요.",
  },
})

export const skillNeedsAction = (): Explained => ({
  message: "skill needs install or uninstall.",
  remedy: "Usage: skill install [--lang en|ko] [--global], or skill uninstall [--global].",
  ko: {
    message: "skill에는 install 또는 uninstall이 필요합니다.",
    remedy: "사용법: skill install [--lang en|ko] [--global] 또는 skill uninstall [--global]",
  },
})

export const twoPlaces = (): Explained => ({
  message: "--global and --project-dir name two places.",
  remedy: "Give only one of them.",
  ko: { message: "--global과 --project-dir는 서로 다른 곳을 가리킵니다.", remedy: "둘 중 하나만 쓰세요." },
})

export const skillWasEdited = (edited: readonly string[], action: "install" | "uninstall"): Explained => ({
  message: `Nothing was changed, because of edits in ${edited.join(" and ")}.`,
  remedy: `Save what you want to keep, then add --force to ${action === "install" ? "replace" : "remove"} the skill.`,
  ko: {
    message: `수정한 내용이 있어 아무것도 바꾸지 않았습니다: ${edited.join(", ")}`,
    remedy: `남길 내용을 따로 저장한 뒤 --force를 붙여 스킬을 ${action === "install" ? "교체" : "삭제"}하세요.`,
  },
})

export const needsNote = (): Explained => ({
  message: "steer needs a note.",
  remedy: 'Usage: steer ID "what the agent should know"',
  ko: { message: "steer에는 메모가 필요합니다.", remedy: '사용법: steer ID "에이전트가 알아야 할 것"' },
})
