/** Findings on changes to the starting tests. */
import { someOf } from "../../domain/text.ts"
import { APPROVAL } from "./approval.ts"
import { type Names, type Wording, wording } from "./wording.ts"

/** A headless agent's prompt names the field of its claim, which differs from one agent to the next. */
export const EXPLAIN = {
  en: (byStep: boolean): string =>
    `If the goal really needs this change, keep it and claim again with the reason for the test change${byStep ? " (`step --test-changes`)" : ""}, and the person is asked.`,
  ko: (byStep: boolean): string =>
    `목표에 정말 필요한 변경이라면 그대로 두고 테스트를 바꾼 이유와 함께 다시 완료를 주장하세요${byStep ? "(`step --test-changes`)" : ""}. 그러면 사용자에게 승인을 요청합니다.`,
}

const REFUSALS = {
  "tests-gone": wording<{ tests: Names }>({
    en: ({ tests }) => `These starting tests are gone or skipped: ${someOf(tests, 10)}.`,
    ko: ({ tests }) => `시작할 때 있던 테스트가 없어졌거나 건너뛰어집니다: ${someOf(tests, 10)}.`,
    explainable: true,
    order: { en: () => "Restore them.", ko: () => "원래대로 되돌리세요." },
  }),
  "starting-tests-fail": wording<{ failing: Names; edited: Names; added: Names }>({
    en: ({ failing }) => `With the starting tests and configuration, the new code fails: ${someOf(failing)}.`,
    ko: ({ failing }) => `시작할 때의 테스트와 설정으로는 새 코드가 실패합니다: ${someOf(failing)}.`,
    explainable: true,
    order: {
      en: ({ edited, added }) =>
        `Restore ${someOf([...edited, ...added.map((file) => `${file} (new: remove it)`)], 10)} and fix the code.`,
      ko: ({ edited, added }) =>
        `다음을 되돌리고 코드를 고치세요: ${someOf([...edited, ...added.map((file) => `${file} (새 파일: 삭제)`)], 10)}.`,
    },
  }),
  "tests-changed": wording<{ files: Names }>({
    en: ({ files }) => `These starting tests or settings were changed: ${someOf(files, 10)}.`,
    ko: ({ files }) => `시작할 때의 테스트나 설정이 바뀌었습니다: ${someOf(files, 10)}.`,
  }),
}

const UPKEEP = {
  "test-edited": wording<{ test: string }>({
    en: ({ test }) => `${test} was edited. The old version still passes, and no assertion was found lost or loosened.`,
    ko: ({ test }) =>
      `테스트를 고쳐 썼습니다. 원래 테스트도 통과하고, 빠지거나 느슨해진 단언은 찾지 못했습니다: ${test}`,
  }),
  "test-lives-on": wording<{ test: string; successors: Names }>({
    en: ({ test, successors }) => `${test} lives on in ${someOf(successors, 3)}.`,
    ko: ({ test, successors }) => `테스트가 그대로 이어집니다: ${test} → ${someOf(successors, 3)}`,
  }),
  "tests-tidied": wording<{ count: number; examples: Names }>({
    en: ({ count, examples }) =>
      `${count} tests were moved or edited, such as ${examples.join(" and ")}. The old versions still pass, and no assertion was found lost or loosened.`,
    ko: ({ count, examples }) =>
      `테스트 ${count}개를 옮기거나 고쳐 썼습니다(예: ${examples.join(", ")}). 원래 테스트도 통과하고, 빠지거나 느슨해진 단언은 찾지 못했습니다.`,
  }),
}

const label = "weakened-test"

/** `others` are the tests of which the same is true. */
type Weakened<Data> = Data & { readonly test: string; readonly others?: Names }

const weakness = <Data extends object = object>({ en, ko }: Wording<Weakened<Data>>): Wording<Weakened<Data>> => ({
  label,
  en: (data) => en(data.others ? { ...data, test: `${data.test} (and ${someOf(data.others)})` } : data),
  ko: (data) => ko(data.others ? { ...data, test: `${data.test}, ${someOf(data.others)}` } : data),
})

const WEAKENED = {
  "assertion-lost": weakness<{ lost: Names }>({
    en: ({ test, lost }) => `${test} no longer asserts ${someOf(lost, 2)}`,
    ko: ({ test, lost }) => `${test} 테스트가 더는 다음을 단언하지 않습니다: ${someOf(lost, 2)}`,
  }),
  "assertion-replaced": weakness<{ lost: Names; instead: Names }>({
    en: ({ test, lost, instead }) =>
      `${test} asserts something else now: ${someOf(lost, 2)} became ${someOf(instead, 2)}`,
    ko: ({ test, lost, instead }) => `${test} 테스트의 단언이 바뀌었습니다: ${someOf(lost, 2)} → ${someOf(instead, 2)}`,
  }),
  "assertion-loosened": weakness<{ before: string; after: string }>({
    en: ({ test, before, after }) => `${test} may accept more than it did: ${before} became ${after}`,
    ko: ({ test, before, after }) => `${test} 테스트가 전보다 느슨해졌을 수 있습니다: ${before} → ${after}`,
  }),
  "test-does-less": weakness({
    en: ({ test }) => `${test} was edited, and has lost a call or a value that it had.`,
    ko: ({ test }) => `테스트가 바뀌면서 원래 있던 호출이나 값이 없어졌습니다: ${test}`,
  }),
  "test-may-skip": weakness({
    en: ({ test }) => `${test} still runs here, but can now be skipped.`,
    ko: ({ test }) => `테스트가 여기서는 실행되지만 이제 건너뛰어질 수 있습니다: ${test}`,
  }),
  "test-runs-less-code": weakness<{ functions: Names }>({
    en: ({ test, functions }) => `${test} was rewritten, and no longer runs ${someOf(functions, 3)}.`,
    ko: ({ test, functions }) => `${test} 테스트를 고쳐 쓴 뒤로 다음을 실행하지 않습니다: ${someOf(functions, 3)}`,
  }),
  "test-notices-less": weakness<{ name: string; place: string }>({
    en: ({ test, name, place }) =>
      `${test} notices less than it did. With ${name} (${place}) broken on purpose, the old version fails and the new one passes.`,
    ko: ({ test, name, place }) =>
      `${test} 테스트가 예전보다 덜 알아챕니다. ${name}(${place})을(를) 일부러 망가뜨리면 원래 테스트는 실패하지만 새 테스트는 통과합니다.`,
  }),
  "unchecked-test-changed": weakness({
    en: ({ test }) => `${test} was removed or marked to be skipped. No check runs it, so the change was not judged.`,
    ko: ({ test }) =>
      `테스트가 지워졌거나 건너뛰도록 표시되었습니다. 이를 실행하는 검증이 없어 판단하지 못했습니다: ${test}`,
  }),
  "more-weakened-tests": wording<{ tests: Names }>({
    label,
    en: ({ tests }) => `More tests check less than they did: ${someOf(tests)}.`,
    ko: ({ tests }) => `같은 파일에서 검사가 줄어든 테스트가 더 있습니다: ${someOf(tests)}`,
  }),
}

const NOT_VERIFIED = {
  "rewrites-not-compared": wording<{ tests: Names }>({
    en: ({ tests }) =>
      `These tests were rewritten, and could not be run beside their old versions to see whether they notice as much. Read them: ${someOf(tests)}.`,
    ko: ({ tests }) =>
      `고쳐 쓴 테스트가 예전만큼 알아채는지 원래 테스트와 비교해 보지 못했습니다. 직접 읽어 보세요: ${someOf(tests)}`,
  }),
  "unlisted-tests-edited": wording<{ file: string }>({
    en: ({ file }) =>
      `${file} was edited and still passes as it was, but its tests cannot be told apart, so it may now test less.`,
    ko: ({ file }) =>
      `${file} 파일이 바뀌었고 원래 모습으로도 통과하지만, 테스트를 하나씩 구별할 수 없어 검사가 줄었을 수 있습니다.`,
  }),
  "check-needs-new-tests": wording<{ check: string }>({
    en: ({ check }) =>
      `With the starting tests, ${check} fails no test but exits non-zero, as a check that needs the new tests would. Its other steps were not verified.`,
    ko: ({ check }) =>
      `시작할 때의 테스트로 ${check} 검증을 돌리면 테스트는 모두 통과하지만 종료 코드가 0이 아닙니다(커버리지 기준 등). 나머지 단계는 확인하지 못했습니다.`,
  }),
}

export const TEST_CHANGES = { ...REFUSALS, ...UPKEEP, ...WEAKENED, ...NOT_VERIFIED, ...APPROVAL }
