/** What the view of a loop says. `status` loads these, and not all of messages.ts. */
import type { Lang } from "../plugin/exec.ts"

export const en = {
  outsideGit:
    "This folder is not a git repository: there is no branch and no commit, and the checks were not run on a clean checkout.",
  setAside: (ref: string): string => `The checks got worse, so this iteration was set aside under ${ref}.`,
  branchState: {
    merged: (name: string): string => `The loop's work has been merged into ${name}.`,
    squashed: (name: string): string => `The loop's work has been merged into ${name}, squashed or rebased.`,
    renamed: (name: string): string => `The loop's branch has been renamed to ${name}.`,
    rewritten: (name: string): string => `${name} has been reset or rewritten, and no longer holds what was judged.`,
    gone: (_: string): string => "The loop's branch is gone, and its work was not found on the base branch.",
    discarded: (ref: string): string =>
      ref
        ? `The loop was discarded. Its work is kept under ${ref}.`
        : "The loop was discarded. It had no branch to keep.",
    unjudged: (commits: string): string => `The branch has commits that were never judged: ${commits}.`,
  },
  tolerated: (check: string, what: string): string => `${check} still fails as it did at the start: ${what}`,
  flaky: (test: string): string => `Flaky, since it flipped on unchanged content: ${test}`,
  refusedClaim: (n: number, why: string): string =>
    `Iteration ${n} claimed goal-met and was refused. The agent was told: ${why}`,
}

export const ko: typeof en = {
  outsideGit: "이 폴더는 git 저장소가 아닙니다. 브랜치와 커밋이 없고, 깨끗한 체크아웃에서 검증하지 못했습니다.",
  setAside: (ref) => `검증 결과가 나빠져 이번 반복을 ${ref}에 따로 보관했습니다.`,
  branchState: {
    merged: (name) => `루프의 작업은 ${name}에 병합되었습니다.`,
    squashed: (name) => `루프의 작업은 스쿼시나 리베이스로 ${name}에 병합되었습니다.`,
    renamed: (name) => `루프의 브랜치 이름이 ${name}(으)로 바뀌었습니다.`,
    rewritten: (name) => `${name} 브랜치가 리셋되거나 다시 쓰여, 판정한 내용과 다릅니다.`,
    gone: () => "루프의 브랜치가 없어졌고, 기준 브랜치에서도 그 작업을 찾지 못했습니다.",
    discarded: (ref) =>
      ref
        ? `이 루프는 폐기되었습니다. 작업은 ${ref}에 보관되어 있습니다.`
        : "이 루프는 폐기되었습니다. 보관할 브랜치는 없었습니다.",
    unjudged: (commits) => `브랜치에 판정하지 않은 커밋이 있습니다: ${commits}.`,
  },
  tolerated: (check, what) => `${check} 검증이 시작할 때와 똑같이 실패합니다: ${what}`,
  flaky: (test) => `내용이 같은데 결과가 바뀐 불안정한(flaky) 테스트: ${test}`,
  refusedClaim: (n, why) => `${n}번째 반복의 완료 주장이 거부되었습니다. 에이전트에게 알린 내용: ${why}`,
}

export const viewWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)
