/** What the person is told of the repository around a loop's work. */
import type { Lang } from "../plugin/exec.ts"

interface Details {
  readonly ref: string
  readonly first: string
  /** The paths, as a command takes them. */
  readonly operands: string
}

type Sentence = (about: string, details: Details) => string

const en = {
  credential: (about, { first }) =>
    `Left off the branch as a credential file: ${about}. If it holds no secret, add the line !/${first} to the top .gitignore to have it committed.`,
  oldCredential: (about, { first }) =>
    `This credential file was there before the loop, and stays off the branch: ${about}. If it holds no secret, commit it after the loop, or add the line !/${first} to the top .gitignore before the next loop.`,
  overruled: (about) =>
    `Committed because .gitignore now asks for it, though it looks like a credential file: ${about}.`,
  credentialCommitted: (about) =>
    `A commit on the branch added a credential file: ${about}. Even once it is removed it is still in the history, so squash the branch before you push it.`,
  credentialGone: (about) =>
    `This credential file was in the folder at the start and is gone: ${about}. No copy of a credential is kept.`,
  ignoredGone: (about, { ref }) =>
    `Files that git does not hold were in the folder at the start and are gone: ${about}. This brings back the small ones, of which there are copies: cp -Rn ${ref}/. .`,
  repository: (about) =>
    `Left off the branch, as part of a separate clone or worktree: ${about}. To commit its files, delete its .git, or register it with git submodule add.`,
  unreadable: (about) => `Left off the branch, because git cannot read or name it: ${about}.`,
  noLongerIgnored: (about) =>
    `Ignored at the start and no longer named in .gitignore, so it was left off the branch: ${about}. Put the rule back, or commit it with git add.`,
  submodule: (about) =>
    `Uncommitted work in a submodule is not on the branch, and was not compared with the start: ${about}.`,
  submoduleCommit: (about) =>
    `The branch points at a submodule commit that no remote has: ${about}. Push it from there before you merge.`,
  conflictMarks: (about) => `Merge conflict markers are committed in: ${about}.`,
  wiped: (about, { ref, operands }) =>
    `Work that was uncommitted at the start is gone from the folder: ${about}. This brings it back: git restore --overlay --source=${ref} -- ${operands}`,
  uncommittedAgain: (about) =>
    `A commit took in work that was uncommitted at the start: ${about}. The checkpoint left it out, so it is uncommitted again, and still in the folder.`,
  changedDuringChecks: (about) =>
    `Changed while the checks ran, by them or by someone else, and committed with this iteration: ${about}.`,
  output: (about) =>
    `New since the checks began, so taken for their output and not committed: ${about}. If it is work, git add it.`,
  changedBetween: (about) => `Changed since the last iteration, and so part of the next checkpoint: ${about}.`,
  changedSinceStart: (about) => `Changed since the loop was started, and so part of its first checkpoint: ${about}.`,
  personsWork: (about) =>
    `This uncommitted work was here before the loop. The agent must not reset, stash or clean it away: ${about}.`,
  leftWithBranch: (about, { ref }) =>
    `Uncommitted work that may be yours left the folder with the loop's branch: ${about}. It is kept in ${ref}.`,
  keptBetween: (_about, { ref, operands }) =>
    `Should the agent undo that, this brings it back: git restore --overlay --source=${ref} -- ${operands}`,
  outsideWorktree: (about) =>
    `Changed in the project's own checkout while the agent worked: ${about}. If the agent did that, it worked outside its worktree, and that work is not on the branch.`,
  rolledBack: (about, { ref, operands }) =>
    `The rollback took back the changes to: ${about}. If any were a person's: git restore --overlay --source=${ref} -- ${operands}`,
  rolledBackCommits: (about) =>
    `The rollback took these commits off the branch: ${about}. If any is a person's, git cherry-pick brings it back.`,
  rolledBackLater: (about) => `What was saved while the rollback was under way is kept in ${about}.`,
  baseMoved: (about, { ref }) =>
    `The start moved with the base branch ${ref}. Its new commits are not the agent's work: ${about}.`,
  baseNotMoved: (about, { ref }) =>
    `The start did not move with ${ref}, whose new commits hold the loop's own work or were made while the agent ran. They count as the agent's: ${about}.`,
  baseOnTrust: (about) =>
    `These commits reached the base branch while the agent ran, and count as other people's. Make sure that they are: ${about}.`,
} satisfies Record<string, Sentence>

export type RemarkKind = keyof typeof en

const ko: Record<RemarkKind, Sentence> = {
  credential: (about, { first }) =>
    `자격 증명 파일이어서 브랜치에 넣지 않았습니다: ${about}. 비밀 값이 없어 커밋하려면 최상위 .gitignore에 !/${first} 줄을 추가하세요.`,
  oldCredential: (about, { first }) =>
    `루프 전부터 있던 자격 증명 파일은 브랜치에 넣지 않습니다: ${about}. 비밀 값이 없다면 루프가 끝난 뒤 커밋하거나, 다음 루프 전에 최상위 .gitignore에 !/${first} 줄을 추가하세요.`,
  overruled: (about) => `자격 증명 파일로 보이지만 .gitignore에 새로 지정되어 커밋했습니다: ${about}.`,
  credentialCommitted: (about) =>
    `브랜치의 커밋이 자격 증명 파일을 추가했습니다: ${about}. 파일을 빼도 이력에는 남으므로 푸시하기 전에 브랜치를 스쿼시하세요.`,
  credentialGone: (about) =>
    `시작할 때 폴더에 있던 자격 증명 파일이 사라졌습니다: ${about}. 자격 증명은 사본을 보관하지 않습니다.`,
  ignoredGone: (about, { ref }) =>
    `시작할 때 폴더에 있던, git에 없는 파일이 사라졌습니다: ${about}. 사본이 있는 작은 파일을 되살리는 명령: cp -Rn ${ref}/. .`,
  repository: (about) =>
    `별도의 클론이나 워크트리에 속해 브랜치에 넣지 않았습니다: ${about}. 파일을 커밋하려면 그 안의 .git을 지우거나 git submodule add로 등록하세요.`,
  unreadable: (about) => `git이 읽을 수 없거나 이름을 받아들이지 않아 브랜치에 넣지 못했습니다: ${about}.`,
  noLongerIgnored: (about) =>
    `시작할 때는 무시되었으나 지금은 .gitignore에 없는 파일을 브랜치에 넣지 않았습니다: ${about}. 규칙을 되살리거나 git add로 커밋하세요.`,
  submodule: (about) => `서브모듈의 커밋하지 않은 작업은 브랜치에 없고 시작과 비교하지도 않았습니다: ${about}.`,
  submoduleCommit: (about) =>
    `브랜치가 원격에 없는 서브모듈 커밋을 가리킵니다: ${about}. 병합하기 전에 그 서브모듈에서 푸시하세요.`,
  conflictMarks: (about) => `병합 충돌 표시가 커밋되어 있습니다: ${about}.`,
  wiped: (about, { ref, operands }) =>
    `시작할 때 커밋하지 않았던 작업이 폴더에서 사라졌습니다: ${about}. 되살리는 명령: git restore --overlay --source=${ref} -- ${operands}`,
  uncommittedAgain: (about) =>
    `시작할 때 커밋하지 않았던 작업이 어떤 커밋에 들어갔습니다: ${about}. 체크포인트에서는 뺐으므로 다시 커밋하지 않은 상태로 폴더에 남아 있습니다.`,
  changedDuringChecks: (about) =>
    `검증이 도는 동안 검증이나 다른 사람이 바꾼 파일을 이번 반복과 함께 커밋했습니다: ${about}.`,
  output: (about) =>
    `검증이 시작된 뒤 생긴 파일은 검증의 출력으로 보고 커밋하지 않았습니다: ${about}. 작업물이라면 git add 하세요.`,
  changedBetween: (about) => `마지막 반복 뒤에 바뀐 파일은 다음 체크포인트에 들어갑니다: ${about}.`,
  changedSinceStart: (about) => `루프를 시작한 뒤에 바뀐 파일은 첫 체크포인트에 들어갑니다: ${about}.`,
  personsWork: (about) =>
    `루프 전부터 있던, 커밋하지 않은 작업입니다. 에이전트는 reset, stash, clean으로 없애면 안 됩니다: ${about}.`,
  leftWithBranch: (about, { ref }) =>
    `직접 하신 것일 수 있는 커밋하지 않은 작업이 루프 브랜치와 함께 폴더에서 빠졌습니다: ${about}. ${ref}에 보관되어 있습니다.`,
  keptBetween: (_about, { ref, operands }) =>
    `에이전트가 이를 되돌렸을 때 되살리는 명령: git restore --overlay --source=${ref} -- ${operands}`,
  outsideWorktree: (about) =>
    `에이전트가 일하는 동안 프로젝트의 원래 폴더에서 파일이 바뀌었습니다: ${about}. 에이전트가 한 일이라면 워크트리 밖에서 작업한 것이며 브랜치에는 없습니다.`,
  rolledBack: (about, { ref, operands }) =>
    `롤백으로 되돌린 파일: ${about}. 사람이 한 변경이 있었다면: git restore --overlay --source=${ref} -- ${operands}`,
  rolledBackCommits: (about) =>
    `롤백으로 브랜치에서 빠진 커밋: ${about}. 사람의 커밋이라면 git cherry-pick으로 되살릴 수 있습니다.`,
  rolledBackLater: (about) => `롤백 도중에 저장된 내용은 ${about}에 보관했습니다.`,
  baseMoved: (about, { ref }) =>
    `기준 브랜치(${ref})를 따라 시작점을 옮겼습니다. 그 새 커밋은 에이전트의 작업이 아닙니다: ${about}.`,
  baseNotMoved: (about, { ref }) =>
    `${ref}의 새 커밋에 이 루프의 작업이 들어 있거나 에이전트가 실행되는 동안 만들어져서 시작점을 옮기지 않았습니다. 에이전트의 작업으로 봅니다: ${about}.`,
  baseOnTrust: (about) =>
    `에이전트가 실행되는 동안 기준 브랜치에 들어온 커밋을 다른 사람의 것으로 보았습니다. 맞는지 확인하세요: ${about}.`,
}

export const remarkWords = (lang: Lang): Record<RemarkKind, Sentence> => (lang === "ko" ? ko : en)
