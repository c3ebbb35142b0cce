/** What is said of the branch, the worktree and the work in them. */
export const en = {
  leftBranch: (branch: string, other: string): string =>
    `The agent left ${branch} for ${other}. Nothing was committed or reset. Look at what it did there, then run: git switch ${branch}`,
  unfinishedWork: "Keep the work of an unfinished iteration",
  setAside: (ref: string): string => `The evidence got worse, so this iteration was set aside under ${ref}.`,
  outsideGit:
    "This folder is not a git repository: there is no branch and no commit, and the clean-checkout rule was not applied.",
  fromLoopBranch: (branch: string): string =>
    `This loop starts from ${branch}, another loop's branch, and builds on its unmerged work.`,
  worktreeLeavesOut:
    "The worktree starts from HEAD. Uncommitted work stays in your checkout and is not part of this loop.",
}

export const ko: typeof en = {
  leftBranch: (branch, other) =>
    `에이전트가 ${branch} 브랜치를 떠나 ${other}(으)로 옮겼습니다. 아무것도 커밋하거나 되돌리지 않았습니다. 그곳에서 한 일을 확인한 뒤 실행하세요: git switch ${branch}`,
  unfinishedWork: "끝나지 않은 반복의 작업을 보존",
  setAside: (ref) => `검증 결과가 나빠져 이번 반복을 ${ref}에 따로 보관했습니다.`,
  outsideGit: "이 폴더는 git 저장소가 아닙니다. 브랜치와 커밋이 없고, 깨끗한 체크아웃 규칙은 적용하지 못했습니다.",
  fromLoopBranch: (branch) => `다른 루프의 브랜치(${branch})에서 시작하므로 병합되지 않은 그 작업 위에 쌓입니다.`,
  worktreeLeavesOut:
    "워크트리는 HEAD에서 시작합니다. 커밋하지 않은 작업은 원래 폴더에 남고 이 루프에 들어가지 않습니다.",
}
