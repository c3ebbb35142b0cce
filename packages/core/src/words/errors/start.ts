/** A loop cannot start, or go on, as it was asked to. */
import type { Explained } from "../../domain/errors.ts"

export const twoWriters = (flag: string): Explained => ({
  message: `${flag} and ${flag}-cmd both name the ${flag === "--exam" ? "examiner" : "reviewer"}.`,
  remedy: "Give one of them.",
  ko: { message: `${flag}, ${flag}-cmd 플래그는 함께 쓸 수 없습니다.`, remedy: "둘 중 하나만 주세요." },
})

export const modelWithoutAgent = (flag: string): Explained => ({
  message: `${flag}-model is for ${flag}.`,
  remedy: `Add ${flag} AGENT, or leave it out.`,
  ko: {
    message: `${flag}-model은 ${flag} 플래그와 함께 씁니다.`,
    remedy: `${flag} AGENT를 더하거나 이 플래그를 빼세요.`,
  },
})

export const goalFileUnreadable = (path: string, cause: string): Explained => ({
  message: `--goal-file ${path} cannot be read: ${cause}`,
  remedy: "Give a text file, or - for standard input.",
  ko: {
    message: `--goal-file ${path}을(를) 읽을 수 없습니다: ${cause}`,
    remedy: "텍스트 파일을 주세요. 표준 입력은 -입니다.",
  },
})

export const goalFileNotUtf8 = (path: string): Explained => ({
  message: `--goal-file ${path} is not UTF-8 text. It may be UTF-16, or a legacy encoding such as CP949.`,
  remedy: "Save it as UTF-8 (in Notepad: Save as, Encoding) and repeat the command.",
  ko: {
    message: `--goal-file ${path}은(는) UTF-8 텍스트가 아닙니다. UTF-16이나 CP949 같은 인코딩일 수 있습니다.`,
    remedy: "UTF-8로 저장한 뒤(메모장: 다른 이름으로 저장, 인코딩) 명령을 다시 실행하세요.",
  },
})

export const noGoal = (): Explained => ({
  message: "A goal is needed.",
  remedy: 'Give --goal "…" or --goal-file PATH.',
  ko: { message: "목표가 필요합니다.", remedy: '--goal "…"이나 --goal-file PATH를 주세요.' },
})

export const noSuchPackage = (typed: string, project: string): Explained => ({
  message: `The package ${typed} is not a folder of ${project}.`,
  remedy: "Name a folder from the top of the repository.",
  ko: {
    message: `패키지 ${typed}은(는) ${project}의 폴더가 아닙니다.`,
    remedy: "저장소 맨 위에서부터의 폴더 경로를 적으세요.",
  },
})

export const onlyHeadless = (flag: string): Explained => ({
  message: `${flag} is for a loop that starts its own agent, and this one is advanced with step.`,
  remedy: "Name an agent too, with --agent or --agent-cmd.",
  ko: {
    message: `${flag}은(는) 에이전트를 직접 실행하는 루프에만 쓰는데, 이 루프는 step으로 진행합니다.`,
    remedy: "--agent나 --agent-cmd로 에이전트도 지정하세요.",
  },
})

export const cannotLeaveWorktree = (id: string): Explained => ({
  message: `${id} has begun in a worktree, and cannot leave it.`,
  remedy: "Leave --no-worktree out, or start a new loop.",
  ko: {
    message: `${id} 루프는 워크트리에서 시작해서 옮길 수 없습니다.`,
    remedy: "--no-worktree를 빼거나 새 루프를 시작하세요.",
  },
})

export const onlyWithWorktree = (flag: string): Explained => ({
  message: `${flag} is for a worktree.`,
  remedy: "Add --worktree, or leave it out.",
  ko: { message: `${flag}은(는) 워크트리에만 씁니다.`, remedy: "--worktree를 더하거나 이 플래그를 빼세요." },
})

export const setupFailed = (exitCode: number, said: string): Explained => ({
  message: `--setup exited ${exitCode}: ${said}`,
  remedy: "Fix the command. It runs in a fresh checkout, and $HERMES_PROJECT_DIR is your own.",
  ko: {
    message: `--setup이 종료 코드 ${exitCode}(으)로 끝났습니다: ${said}`,
    remedy: "명령을 고치세요. 새 체크아웃에서 실행되며, 원래 폴더는 $HERMES_PROJECT_DIR입니다.",
  },
})

export const worktreeNeedsCommit = (): Explained => ({
  message: "--worktree needs a git repository with a commit.",
  remedy: "Commit the project first, or leave --worktree out.",
  ko: {
    message: "--worktree에는 커밋이 있는 git 저장소가 필요합니다.",
    remedy: "먼저 프로젝트를 커밋하거나 --worktree를 빼세요.",
  },
})

export const begunInProject = (id: string, project: string): Explained => ({
  message: `${id} has begun in ${project}.`,
  remedy: "Leave --worktree out, or start a new loop with it.",
  ko: {
    message: `${id} 루프는 이미 ${project}에서 시작했습니다.`,
    remedy: "--worktree를 빼거나, 그 옵션으로 새 루프를 시작하세요.",
  },
})

export const runChangesNothing = (id: string): Explained => ({
  message: `${id} has stopped, and run does not change a stopped loop.`,
  remedy: `Give those flags to: hermes-loop resume ${id}`,
  ko: {
    message: `${id} 루프는 멈췄고, run은 멈춘 루프를 바꾸지 않습니다.`,
    remedy: `그 플래그는 이 명령에 주세요: hermes-loop resume ${id}`,
  },
})

export const checkCannotStart = (check: string, said: string, inWorktree: boolean, isDetected: boolean): Explained => ({
  message: `The check ${check} cannot start: ${said}`,
  remedy: `${isDetected ? "Give the right command with --verify (or none with --no-detect)" : "Correct the command"}, or install what it needs${inWorktree ? " in the worktree with --setup" : ""}.`,
  ko: {
    message: `${check} 검증을 시작할 수 없습니다: ${said}`,
    remedy: `${isDetected ? "--verify로 맞는 명령을 주거나(검증 없이 하려면 --no-detect)" : "명령을 고치거나"}, 필요한 것을 ${inWorktree ? "--setup으로 워크트리에 " : ""}설치하세요.`,
  },
})
