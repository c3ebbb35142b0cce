/** The working folder is in no state for the loop's next move. */
import type { Explained } from "../../domain/errors.ts"

export const branchIsGone = (branch: string, folder: string, command: string): Explained => ({
  message: `The branch ${branch} is gone, and ${folder} does not have its commits. Nothing was recorded.`,
  remedy: `Run \`${command}\` there and repeat the command, or start a new loop.`,
  ko: {
    message: `${branch} 브랜치가 없어졌고 ${folder}에는 그 커밋이 없습니다. 아무것도 기록하지 않았습니다.`,
    remedy: `그곳에서 \`${command}\`를 실행하고 명령을 다시 실행하거나, 새 루프를 시작하세요.`,
  },
})

export const headMoved = (branch: string, folder: string): Explained => ({
  message: `Somebody moved HEAD in ${folder} just before a checkpoint. Nothing was committed.`,
  remedy: `Make sure that it is on ${branch}, and repeat the command.`,
  ko: {
    message: `체크포인트 직전에 ${folder}의 HEAD가 바뀌었습니다. 아무것도 커밋하지 않았습니다.`,
    remedy: `${branch} 브랜치에 있는지 확인하고 명령을 다시 실행하세요.`,
  },
})

export const rollbackWouldOverwrite = (paths: string): Explained => ({
  message: `The rollback would overwrite files that exist nowhere else: ${paths}`,
  remedy: "Move or delete them. `hermes-loop resume` then finishes the rollback.",
  ko: {
    message: `롤백하면 다른 곳에 없는 파일을 덮어쓰게 됩니다: ${paths}`,
    remedy: "그 파일을 옮기거나 지우세요. 그 뒤 `hermes-loop resume`이 롤백을 마칩니다.",
  },
})

export const foreignFolder = (id: string, folder: string, command: string): Explained => ({
  message: `The folder of ${id}, ${folder}, is not a checkout of this repository, which may be a copy. Nothing was written there.`,
  remedy: `Go on with the loop in the original repository, or build on its work here: ${command}`,
  ko: {
    message: `${id}의 폴더(${folder})는 이 저장소의 체크아웃이 아닙니다. 이 저장소는 복사본일 수 있습니다. 그곳에는 아무것도 쓰지 않았습니다.`,
    remedy: `원래 저장소에서 루프를 이어 가거나, 여기에서 그 작업 위에 새로 시작하세요: ${command}`,
  },
})

export const folderTooLarge = (folder: string): Explained => ({
  message: `${folder} is not a git repository, and is past the limit of 100,000 files or 2 GiB for such a folder.`,
  remedy: "Run it in the project's own folder, or list what is not source in a .gitignore.",
  ko: {
    message: `${folder}은(는) git 저장소가 아니며, 그런 폴더의 한도(파일 100,000개 또는 2 GiB)를 넘습니다.`,
    remedy: "프로젝트 폴더에서 실행하거나, 소스가 아닌 것을 .gitignore에 적으세요.",
  },
})

export const mergeUnderWay = (): Explained => ({
  message: "A merge, rebase or cherry-pick is under way, and a checkpoint would cut it off.",
  remedy: "Finish or abort it first. `git status` says how.",
  ko: {
    message: "병합, 리베이스 또는 체리픽이 진행 중이어서 체크포인트를 만들 수 없습니다.",
    remedy: "먼저 끝내거나 중단하세요. 방법은 `git status`가 알려 줍니다.",
  },
})
