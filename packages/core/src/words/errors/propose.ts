/** There is nothing to propose, or no branch to put it on. */
import type { Explained } from "../../domain/errors.ts"
import { commandLine } from "../../domain/text.ts"

export const nothingToPropose = (id: string, base: string): Explained => ({
  message: `${id} changes nothing that ${base} does not have.`,
  remedy: `If it is merged, tidy up with: ${commandLine("discard", id)}`,
  ko: {
    message: `${id}에는 ${base}에 없는 변경이 없습니다.`,
    remedy: `이미 병합했다면 정리하세요: ${commandLine("discard", id)}`,
  },
})

export const goalNotMet = (id: string): Explained => ({
  message: `${id} has not ended goal-met, so there is nothing to propose yet.`,
  remedy: `\`${commandLine("status", id)}\` says how to go on.`,
  ko: {
    message: `${id}이(가) 아직 목표를 달성하지 않아 제안할 것이 없습니다.`,
    remedy: `이어 가는 방법은 \`${commandLine("status", id)}\`에 나옵니다.`,
  },
})

export const notApprovedYet = (id: string): Explained => ({
  message: `${id} awaits your approval.`,
  remedy: `See the changes with \`${commandLine("status", id)}\`, and accept them with \`${commandLine("approve", id)}\`.`,
  ko: {
    message: `${id}이(가) 승인을 기다리고 있습니다.`,
    remedy: `\`${commandLine("status", id)}\`로 변경을 보고 \`${commandLine("approve", id)}\`로 승인하세요.`,
  },
})

export const noBranchOutsideGit = (id: string): Explained => ({
  message: `${id} ran outside git, so it has no branch.`,
  remedy: "Its work is in the folder. Commit it yourself.",
  ko: {
    message: `${id}은(는) git 밖에서 실행되어 브랜치가 없습니다.`,
    remedy: "작업 결과는 폴더에 있습니다. 직접 커밋하세요.",
  },
})

export const baseIsGone = (id: string, base: string): Explained => ({
  message: `${id} began on ${base}, which is gone or has no commit.`,
  remedy: `Make that branch where the work should go: git branch ${base} REF`,
  ko: {
    message: `${id}의 기준 브랜치 ${base}이(가) 없거나 커밋이 없습니다.`,
    remedy: `작업을 올릴 위치에 그 브랜치를 만드세요: git branch ${base} REF`,
  },
})

export const branchNameTaken = (name: string): Explained => ({
  message: `The branch name ${name} is taken.`,
  remedy: "Give another --branch, or delete that branch first.",
  ko: {
    message: `${name} 브랜치 이름은 이미 쓰이고 있습니다.`,
    remedy: "다른 --branch를 주거나 그 브랜치를 먼저 지우세요.",
  },
})

export const badBranchName = (name: string): Explained => ({
  message: `--branch "${name}" is not a name that git accepts.`,
  remedy: "Give one such as count-quantities.",
  ko: {
    message: `--branch "${name}"은(는) git이 받는 이름이 아닙니다.`,
    remedy: "count-quantities 같은 이름을 주세요.",
  },
})
