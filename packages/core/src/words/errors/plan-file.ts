/** A plan's file, or a folder of goals, cannot be read. */
import type { Explained } from "../../domain/errors.ts"

export const noTask = (path: string): Explained => ({
  message: `${path} has no task.`,
  remedy: "Write each task as a box, `- [ ] …`, outside code fences. For one goal, use `run --goal-file`.",
  ko: {
    message: `${path}에 작업이 없습니다.`,
    remedy: "작업마다 코드 블록 밖에 `- [ ] …` 체크박스를 적으세요. 목표가 하나라면 `run --goal-file`을 쓰세요.",
  },
})

export const notStories = (path: string, cause: string): Explained => ({
  message: `${path} cannot be read as user stories: ${cause}`,
  remedy: 'It needs { "userStories": [{ "title", "acceptanceCriteria", "priority", "passes" }] }.',
  ko: {
    message: `${path} 파일을 사용자 스토리로 읽을 수 없습니다: ${cause}`,
    remedy: '{ "userStories": [{ "title", "acceptanceCriteria", "priority", "passes" }] } 형태여야 합니다.',
  },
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
