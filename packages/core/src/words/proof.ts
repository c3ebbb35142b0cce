/** What is said of a result's grade, and of the probes behind it. */
export const en = {
  proof: {
    proven: (what: string): string => `Fails on the starting code and passes now: ${what}.`,
    noRegression: "The checks pass, as they did at the start. None of them fails without this change.",
    noCheck: "There was no check.",
    nothingChanged: "Nothing changed.",
    oldFailures: "Old failures remain and none was fixed.",
    onlyFlaky: "What failed at the start is flaky, or was changed along with the code.",
    unreplayed: "The tests changed, and the starting ones could not be run on the new code.",
    unprobed: "The changed code could not be probed.",
    cutShort: "The probes reached their bound before all the changed code was tried.",
    unrun: "The new tests do not pass in a scratch checkout, so they could not be probed.",
    onlyNames: (tests: string): string =>
      `On the starting code these may fail only for want of a new name, and no probe of the changed code could show more: ${tests}.`,
    hollow: "The new tests do not notice when the code is broken on purpose.",
    missed: (name: string, place: string, change: string): string =>
      `The new tests still pass with ${name} (${place}) broken on purpose: ${change}.`,
    mendHollow:
      "Finish the code if it is a stub, and have the tests assert the exact results and effects that the goal asks for.",
    untested: (names: string): string => `No test runs this new code: ${names}.`,
    maybeUntested: "The probes could not tell of every new function whether a test runs it.",
    skipped: (test: string, name: string): string => `A new test of ${name} is skipped: ${test}.`,
    weakened: (test: string, name: string, place: string, change: string): string =>
      `The test "${test}" notices less than it did. It now passes with ${name} (${place}) broken on purpose: ${change}.`,
    noSuchTest: (name: string, condition: string, nearest: string): string =>
      `No passing test is named "${name}", which GOAL.md gives for "${condition}". Correct that line, or remove it.${nearest && ` The nearest are: ${nearest}.`}`,
  },
  probe: {
    emptied: "it does nothing",
    returns: (value: string): string => `it always returns ${value}`,
    negate: (condition: string, _: string): string => `the condition ${condition} is turned round`,
    drop: (statement: string, _: string): string => `${statement} is left out`,
    swap: (was: string, is: string): string => `${was} becomes ${is}`,
    undone: "the whole change is undone",
    trap: "it fails as soon as it is called",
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
    unprobed: "바뀐 코드에 프로브를 돌리지는 못했습니다.",
    cutShort: "바뀐 코드를 다 시험하기 전에 프로브가 한도에 닿았습니다.",
    unrun: "새 테스트가 임시 체크아웃에서 통과하지 않아 프로브를 돌리지 못했습니다.",
    onlyNames: (tests) =>
      `다음은 시작 코드에 새 이름이 없어서 실패한 것일 수 있고, 바뀐 코드의 프로브로도 더 확인하지 못했습니다: ${tests}.`,
    hollow: "코드를 일부러 망가뜨려도 새 테스트가 알아채지 못합니다.",
    missed: (name, place, change) => `${name}(${place})을(를) 일부러 망가뜨려도 새 테스트가 통과합니다: ${change}.`,
    mendHollow: "코드가 빈 껍데기라면 완성하고, 목표가 요구하는 결과와 효과를 테스트가 정확히 단언하게 하세요.",
    untested: (names) => `이 새 코드를 실행하는 테스트가 없습니다: ${names}.`,
    maybeUntested: "새 함수 가운데 일부는 테스트가 실행하는지 프로브로 확인하지 못했습니다.",
    skipped: (test, name) => `${name}의 새 테스트를 건너뜁니다: ${test}.`,
    weakened: (test, name, place, change) =>
      `"${test}" 테스트가 예전보다 덜 알아챕니다. 이제는 ${name}(${place})을(를) 일부러 망가뜨려도 통과합니다: ${change}.`,
    noSuchTest: (name, condition, nearest) =>
      `GOAL.md가 "${condition}"에 적은 "${name}" 테스트는 통과한 테스트 중에 없습니다. 그 줄을 고치거나 지우세요.${nearest && ` 가장 가까운 이름: ${nearest}.`}`,
  },
  probe: {
    emptied: "아무것도 하지 않게 함",
    returns: (value) => `항상 ${value} 반환`,
    negate: (condition) => `조건 ${condition} 뒤집음`,
    drop: (statement) => `${statement} 뺌`,
    swap: (was, is) => `${was} → ${is}`,
    undone: "변경 전체를 되돌림",
    trap: "호출되자마자 실패하게 함",
  },
}
