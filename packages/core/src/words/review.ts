/** What the report points out in the diff. */
export const en = {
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
