/** A git command fails, or is given a name that it does not know. */
import type { Explained } from "../../domain/errors.ts"
import { FREE_SPACE } from "./files.ts"

const NAME_A_BASE = {
  en: "Name a branch such as origin/main, and fetch its history (in GitHub Actions, fetch-depth: 0).",
  ko: "origin/main 같은 브랜치를 지정하고 그 이력을 받아 오세요(GitHub Actions에서는 fetch-depth: 0).",
}

export const noCommonCommit = (base: string): Explained => ({
  message: `${base} and HEAD have no commit in common here.`,
  remedy: NAME_A_BASE.en,
  ko: { message: `${base}와(과) HEAD에 공통 커밋이 없습니다.`, remedy: NAME_A_BASE.ko },
})

export const baseIsNoCommit = (base: string): Explained => ({
  message: `--base ${base} is not a commit of a repository here.`,
  remedy: NAME_A_BASE.en,
  ko: { message: `--base ${base}은(는) 이 저장소의 커밋이 아닙니다.`, remedy: NAME_A_BASE.ko },
})

const GIT_REMEDIES = {
  diskFull: FREE_SPACE,
  other: {
    en: "Fix what git names and repeat the command. The work is still in the folder.",
    ko: "git이 알려 준 문제를 고치고 명령을 다시 실행하세요. 작업은 폴더에 그대로 있습니다.",
  },
}

export const gitFailed = (command: string, said: string, cause: keyof typeof GIT_REMEDIES): Explained => ({
  message: `git ${command} failed: ${said}`,
  remedy: GIT_REMEDIES[cause].en,
  ko: { message: `git ${command} 실패: ${said}`, remedy: GIT_REMEDIES[cause].ko },
})

const gitFault = (command: string, en: string, ko: string): Explained => ({
  ...gitFailed(command, en, "other"),
  ko: gitFailed(command, ko, "other").ko,
})

export const gitWasEnded = (command: string): Explained => gitFault(command, "it was ended", "도중에 종료되었습니다")

export const nameIsNotUtf8 = (): Explained =>
  gitFault(
    "add",
    "a credential or a nested repository has a name that is not UTF-8",
    "자격 증명 파일이나 중첩된 저장소의 이름이 UTF-8이 아닙니다",
  )

export const damagedObject = (what: string): Explained =>
  gitFault(
    "cat-file",
    `${what} could not be read. \`git fsck\` says what is damaged.`,
    `읽을 수 없습니다: ${what}. 손상된 곳은 \`git fsck\`가 알려 줍니다.`,
  )

export const cannotCompare = (what: string): Explained =>
  gitFault("diff-tree", `it cannot compare ${what}`, `비교할 수 없습니다: ${what}`)

export const gitIsLocked = (command: string, said: string, lock: string): Explained => ({
  message: `git ${command} failed: ${said}`,
  remedy: `Another git process holds ${lock}. Let it finish, or delete that file if none is running, and repeat the command.`,
  ko: {
    message: `git ${command} 실패: ${said}`,
    remedy: `다른 git 프로세스가 ${lock} 파일을 잡고 있습니다. 끝나기를 기다리거나, 실행 중인 git이 없으면 그 파일을 지우고 명령을 다시 실행하세요.`,
  },
})

export const fromIsNoCommit = (name: string): Explained => ({
  message: `--from ${name} names no commit here.`,
  remedy: "Give a branch, a tag, a commit or a loop's ID. `git fetch` brings one that is only on the remote.",
  ko: {
    message: `--from ${name}에 해당하는 커밋이 없습니다.`,
    remedy: "브랜치, 태그, 커밋 또는 루프 ID를 지정하세요. 원격에만 있다면 먼저 `git fetch`를 실행하세요.",
  },
})

export const commitFailed = (said: string): Explained => ({
  message: `git commit failed: ${said}`,
  remedy: "Fix what git names, such as your name or your signing key, and repeat the command. Nothing was changed.",
  ko: {
    message: `git commit이 실패했습니다: ${said}`,
    remedy: "이름이나 서명 키 등 git이 알려 준 문제를 고치고 명령을 다시 실행하세요. 바뀐 것은 없습니다.",
  },
})
