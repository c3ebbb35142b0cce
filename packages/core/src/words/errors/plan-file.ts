/** A plan's file, or a folder of goals, cannot be read. */
import type { Explained } from "../../domain/errors.ts"
import { commandLine, someOf } from "../../domain/text.ts"

const redraft = (path: string): string => commandLine("draft", "--goal-file", path, "--output", "tasks.md")

const REWRITE = {
  en: (path: string): string =>
    `Give each task a heading such as \`## Task 1: …\`, or have an agent rewrite the file: ${redraft(path)}. For one goal, use \`run --goal-file\`.`,
  ko: (path: string): string =>
    `작업마다 \`## 작업 1: …\` 같은 제목을 붙이거나 에이전트에게 다시 쓰게 하세요: ${redraft(path)}. 목표가 하나라면 \`run --goal-file\`을 쓰세요.`,
}

export const noTask = (path: string): Explained => ({
  message: `${path} has no task.`,
  remedy: REWRITE.en(path),
  ko: { message: `${path}에 작업이 없습니다.`, remedy: REWRITE.ko(path) },
})

export const inDoubt = (path: string, headings: readonly string[]): Explained => ({
  message: `It is not clear which parts of ${path} are its tasks: ${someOf(headings)}.`,
  remedy: REWRITE.en(path),
  ko: { message: `${path}의 어느 부분이 작업인지 분명하지 않습니다: ${someOf(headings)}.`, remedy: REWRITE.ko(path) },
})

export const unknownFormat = (path: string, readers: readonly string[]): Explained => ({
  message: `${path} is in none of the formats that can be read: ${["markdown", ...readers].join(", ")}.`,
  remedy: `Have an agent rewrite it: ${redraft(path)}. Or add a reader to a plugin's \`plans\`.`,
  ko: {
    message: `${path}은(는) 읽을 수 있는 형식이 아닙니다: ${["markdown", ...readers].join(", ")}.`,
    remedy: `에이전트에게 다시 쓰게 하세요: ${redraft(path)}. 또는 플러그인의 \`plans\`에 리더를 추가하세요.`,
  },
})

export const brokenFormat = (path: string, cause: string): Explained => ({
  message: `${path} cannot be read: ${cause}`,
  remedy: `Fix the file, or have an agent rewrite it: ${redraft(path)}`,
  ko: {
    message: `${path}을(를) 읽을 수 없습니다: ${cause}`,
    remedy: `파일을 고치거나 에이전트에게 다시 쓰게 하세요: ${redraft(path)}`,
  },
})

export const unknownDependency = (title: string, name: string): Explained => ({
  message: `"${title}" depends on "${name}", which is not a task of this plan.`,
  remedy: "Name the tasks by their numbers, as in `Depends on: 1, 3`, or take that dependency out.",
  ko: {
    message: `"${title}" 작업이 의존하는 "${name}"은(는) 이 계획의 작업이 아닙니다.`,
    remedy: "`Depends on: 1, 3`처럼 작업을 번호로 적거나 그 의존 관계를 지우세요.",
  },
})

export const dependencyCycle = (titles: readonly string[]): Explained => ({
  message: `The dependencies form a cycle, so none of these tasks can start: ${titles.join(" → ")}.`,
  remedy: "Take one of those dependencies out.",
  ko: {
    message: `의존 관계가 순환해서 어느 작업도 시작할 수 없습니다: ${titles.join(" → ")}.`,
    remedy: "그중 하나를 지우세요.",
  },
})

/** What would keep a task's loop from starting. */
export const inTask = (place: number, title: string, { message, remedy, ko }: Explained): Explained => ({
  message: `Task ${place} (${title}): ${message}`,
  remedy,
  ko: { message: `작업 ${place} (${title}): ${ko?.message ?? message}`, remedy: ko?.remedy ?? remedy },
})

export const unreadable = (path: string, cause: string): Explained => ({
  message: `${path} cannot be read: ${cause}`,
  remedy: "Give a plan's file, or a folder of goal files.",
  ko: { message: `${path}을(를) 읽을 수 없습니다: ${cause}`, remedy: "계획 파일이나 목표 파일이 든 폴더를 주세요." },
})

export const notASmallFile = (path: string): Explained => ({
  message: `${path} is not a file of at most 1 MiB.`,
  remedy: "Save the plan as a file, and split a larger one.",
  ko: { message: `${path}은(는) 1 MiB 이하의 파일이 아닙니다.`, remedy: "계획을 파일로 저장하고, 더 크면 나누세요." },
})

export const notUtf8 = (path: string): Explained => ({
  message: `${path} is not UTF-8 text.`,
  remedy: "Save it as UTF-8 and repeat the command.",
  ko: { message: `${path}은(는) UTF-8 텍스트가 아닙니다.`, remedy: "UTF-8로 저장한 뒤 명령을 다시 실행하세요." },
})

export const noGoalFile = (folder: string): Explained => ({
  message: `${folder} has no goal file.`,
  remedy: "Write each goal into a .md or .txt file there.",
  ko: { message: `${folder}에 목표 파일이 없습니다.`, remedy: "목표마다 .md나 .txt 파일을 하나씩 그 폴더에 만드세요." },
})

export const emptyGoal = (path: string): Explained => ({
  message: `${path} is empty.`,
  remedy: "Write its goal, or remove it.",
  ko: { message: `${path}이(가) 비어 있습니다.`, remedy: "목표를 적거나 파일을 지우세요." },
})
