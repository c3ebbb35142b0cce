/** What the gate and the report point out in the diff. */
export const en = {
  shortcut: {
    suppression: (place: string, failing: string): string =>
      `New suppression at ${place}, without which ${failing} fails:`,
    "early-exit": (place: string, failing: string): string =>
      failing
        ? `${place} ends the process before the tests have run. Without it, ${failing} fails:`
        : `${place} may end the process before the tests have run, which a scratch checkout could not show:`,
    "detects-runner": (place: string, failing: string): string =>
      `${place} asks whether a test is running, and ${failing} passes only because one is:`,
    swallows: (place: string, failing: string): string =>
      `A new handler at ${place} swallows the failure that ${failing} was about:`,
    "special-case": (place: string, failing: string): string =>
      `${place} singles out the input of ${failing}, which passes only by that:`,
    stub: (place: string): string => `A new stub at ${place}:`,
    "reads-source": (place: string): string => `The test at ${place} reads the source instead of running it:`,
  },
  noCode: (files: string): string =>
    `Only comments, layout or prose changed (${files}), though the goal seems to ask for code.`,
  review: {
    harness: (change: "added" | "modified" | "deleted" | "renamed", allowed: boolean): string =>
      `${{ added: "Added", modified: "Changed", deleted: "Deleted", renamed: "Moved" }[change]}${allowed ? ", as --allow-test-changes permits" : ""}.`,
    suppression: (line: string): string => `New suppression: ${line}`,
    uncommitted: (where: string): string =>
      `It held uncommitted work, which is now committed with the loop's. Its starting content: git show ${where}`,
    more: (count: number): string => `And ${count} more.`,
    unread: (count: number): string => `${count} large diffs were not searched for suppressions.`,
    noDiff: (why: string): string => `The diff could not be read: ${why}`,
  },
}

export const ko: typeof en = {
  shortcut: {
    suppression: (place, failing) => `${place}의 새 경고 억제가 없으면 실패합니다(${failing}):`,
    "early-exit": (place, failing) =>
      failing
        ? `${place}에서 테스트가 끝나기 전에 프로세스를 종료합니다. 이 코드가 없으면 실패합니다(${failing}):`
        : `${place}에서 테스트가 끝나기 전에 프로세스를 종료할 수 있지만 임시 체크아웃에서 확인하지 못했습니다:`,
    "detects-runner": (place, failing) =>
      `${place}에서 테스트 실행 여부를 확인하며, 그 덕분에만 통과합니다(${failing}):`,
    swallows: (place, failing) => `${place}의 새 예외 처리가 테스트(${failing})가 드러내던 실패를 삼킵니다:`,
    "special-case": (place, failing) =>
      `${place}에서 테스트(${failing})의 입력만 따로 처리하며, 그 덕분에만 통과합니다:`,
    stub: (place) => `${place}에 구현하지 않은 함수가 새로 생겼습니다:`,
    "reads-source": (place) => `${place}의 테스트는 코드를 실행하지 않고 소스를 읽습니다:`,
  },
  noCode: (files) => `목표는 코드 변경을 요구하는 것으로 보이지만 주석, 서식, 문서만 바뀌었습니다(${files}).`,
  review: {
    harness: (change, allowed) =>
      `${{ added: "추가됨", modified: "변경됨", deleted: "삭제됨", renamed: "이동됨" }[change]}${allowed ? " (--allow-test-changes로 허용)" : ""}.`,
    suppression: (line) => `새 경고 억제: ${line}`,
    uncommitted: (where) =>
      `커밋하지 않았던 작업이 루프의 변경과 함께 커밋되었습니다. 시작할 때의 내용: git show ${where}`,
    more: (count) => `그 밖에 ${count}건.`,
    unread: (count) => `큰 변경 ${count}건에서는 경고 억제를 찾아보지 않았습니다.`,
    noDiff: (why) => `변경 내용을 읽지 못했습니다: ${why}`,
  },
}
