/** The store, or a state file beside it, cannot be used. */
import type { Explained } from "../../domain/errors.ts"
import { FREE_SPACE } from "./files.ts"

export const stateFileDamaged = (file: string, why: string): Explained => ({
  message: `The loop's state file ${file} is empty or unreadable: ${why}`,
  remedy: "Fix its permissions or delete it, and repeat the command. It holds none of the work.",
  ko: {
    message: `루프의 상태 파일 ${file}이(가) 비어 있거나 읽을 수 없습니다: ${why}`,
    remedy: "권한을 고치거나 그 파일을 지운 뒤 명령을 다시 실행하세요. 작업 내용은 들어 있지 않습니다.",
  },
})

export const storeUnusable = (file: string, cause: string, diskIsFull: boolean): Explained => ({
  message: `Cannot use the store ${file}: ${cause}`,
  remedy: diskIsFull
    ? FREE_SPACE.en
    : "Check its permissions and the free space. If it is damaged, move it away: the branches stay.",
  ko: {
    message: `저장소 파일 ${file}을(를) 쓸 수 없습니다: ${cause}`,
    remedy: diskIsFull
      ? FREE_SPACE.ko
      : "권한과 남은 공간을 확인하세요. 손상되었다면 다른 곳으로 옮기세요. 브랜치는 남습니다.",
  },
})

export const storeIsReadOnly = (folder: string): Explained => ({
  message: `The loop's store is read-only here: ${folder}. Nothing was recorded.`,
  remedy: "In an agent's sandbox, ask to run this command outside it. Otherwise check the folder's permissions.",
  ko: {
    message: `루프의 저장소가 여기서는 읽기 전용입니다: ${folder}. 아무것도 기록하지 않았습니다.`,
    remedy: "에이전트의 샌드박스 안이라면 이 명령을 그 밖에서 실행하도록 요청하세요. 아니라면 폴더 권한을 확인하세요.",
  },
})

export const loopUnreadable = (id: string, file: string, cause: string): Explained => ({
  message: `${id} cannot be read from ${file}: ${cause}`,
  remedy: `The other loops are not affected, and its work is still on the branch loop/${id}.`,
  ko: {
    message: `${file}에서 ${id} 루프를 읽을 수 없습니다: ${cause}`,
    remedy: `다른 루프에는 영향이 없고, 이 루프의 작업은 loop/${id} 브랜치에 남아 있습니다.`,
  },
})

export const noSuchLoop = (id: string): Explained => ({
  message: `There is no loop ${id}.`,
  remedy: "`hermes-loop status` lists the loops.",
  ko: { message: `${id} 루프가 없습니다.`, remedy: "루프 목록은 `hermes-loop status`로 봅니다." },
})

export const newerFormat = (file: string, format: number, newest: number): Explained => ({
  message: `${file} has format ${format}, from a newer hermes-loop. This version reads up to format ${newest}.`,
  remedy: "Upgrade hermes-loop. The store was not touched.",
  ko: {
    message: `${file}의 형식은 더 새로운 hermes-loop가 쓴 ${format}입니다. 이 버전은 형식 ${newest}까지 읽습니다.`,
    remedy: "hermes-loop를 업그레이드하세요. 저장소는 건드리지 않았습니다.",
  },
})
