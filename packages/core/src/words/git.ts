/** What is said of the branch, the worktree and the work in them. */

export const en = {
  leftBranch: (branch: string, other: string): string =>
    `The working folder was switched from ${branch} to ${other}. Nothing there was committed, reset or judged. Look at what was done there, then run: git switch ${branch}`,
  detachedHead: "a detached HEAD",
  unfinishedMerge:
    "A merge or rebase is unfinished, so nothing was committed or checked. Resolve its conflicts and finish it, or abort it. `git status` says how.",
  disturbed: "Somebody kept committing or switching branch while the checks ran, so this iteration was not judged.",
  unfinishedWork: "Keep the work of an unfinished iteration",
  fromLoopBranch: (branch: string): string =>
    `This loop starts from ${branch}, another loop's branch, and builds on its unmerged work.`,
  worktreeLeavesOut:
    "The worktree starts from a commit. Uncommitted work stays in your checkout and is not part of this loop.",
  setupTooSlow: "It took over an hour.",
  broughtAlong: (paths: string): string =>
    `Copied from your checkout into the worktree: ${paths}. To install there instead, give --setup.`,
  tooLargeToBring: (paths: string): string =>
    `Too large to copy into the worktree: ${paths}. If the checks need that, give --setup.`,
  kept: {
    unfinished: (id: string): string => `${id} has not finished`,
    inUse: "it is in use",
    detached: "it has commits that are on no branch",
    uncommitted: "it holds uncommitted work",
    onlyCopy: "it holds files that exist nowhere else",
  },
}

export const ko: typeof en = {
  leftBranch: (branch, other) =>
    `작업 폴더가 ${branch} 브랜치에서 ${other}(으)로 바뀌었습니다. 그곳에서는 아무것도 커밋하거나 되돌리거나 판정하지 않았습니다. 그곳에서 한 일을 확인한 뒤 실행하세요: git switch ${branch}`,
  detachedHead: "분리된 HEAD",
  unfinishedMerge:
    "병합이나 리베이스가 끝나지 않아 아무것도 커밋하거나 검증하지 않았습니다. 충돌을 해결해 끝내거나 중단하세요. 방법은 `git status`가 알려 줍니다.",
  disturbed: "검증이 도는 동안 누군가 계속 커밋하거나 브랜치를 바꿔서 이번 반복은 판정하지 않았습니다.",
  unfinishedWork: "끝나지 않은 반복의 작업을 보존",
  fromLoopBranch: (branch) => `다른 루프의 브랜치(${branch})에서 시작하므로 병합되지 않은 그 작업 위에 쌓입니다.`,
  worktreeLeavesOut:
    "워크트리는 커밋에서 시작합니다. 커밋하지 않은 작업은 원래 폴더에 남고 이 루프에 들어가지 않습니다.",
  setupTooSlow: "1시간 안에 끝나지 않았습니다.",
  broughtAlong: (paths) => `원래 폴더에서 워크트리로 복사했습니다: ${paths}. 대신 거기서 설치하려면 --setup을 주세요.`,
  tooLargeToBring: (paths) => `너무 커서 워크트리로 복사하지 않았습니다: ${paths}. 검증에 필요하다면 --setup을 주세요.`,
  kept: {
    unfinished: (id) => `${id} 루프가 아직 끝나지 않았습니다`,
    inUse: "사용 중입니다",
    detached: "어느 브랜치에도 없는 커밋이 있습니다",
    uncommitted: "커밋하지 않은 작업이 있습니다",
    onlyCopy: "다른 곳에 없는 파일이 있습니다",
  },
}
