/** What is said of a result's grade. */
export const en = {
  proof: {
    proven: (what: string): string => `Fails on the starting code and passes now: ${what}.`,
    noRegression: "The checks pass, as they did at the start. None of them fails without this change.",
    noCheck: "There was no check.",
    nothingChanged: "Nothing changed.",
    oldFailures: "Old failures remain and none was fixed.",
    onlyFlaky: "What failed at the start is flaky, or was changed along with the code.",
    unreplayed: "The tests changed, and the starting ones could not be run on the new code.",
  },
}

export const ko: typeof en = {
  proof: {
    proven: (what) => `시작 코드에서는 실패하고 지금은 통과합니다: ${what}.`,
    noRegression: "시작할 때처럼 검증이 통과합니다. 이 변경이 없을 때 실패하는 검증은 없습니다.",
    noCheck: "검증이 없었습니다.",
    nothingChanged: "바뀐 것이 없습니다.",
    oldFailures: "예전 실패가 남아 있고 고쳐진 것이 없습니다.",
    onlyFlaky: "시작할 때 실패한 검증은 불안정하거나 코드와 함께 바뀌었습니다.",
    unreplayed: "테스트가 바뀌었는데 시작할 때의 테스트를 새 코드에서 돌려 보지 못했습니다.",
  },
}
