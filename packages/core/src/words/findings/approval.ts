/** What an item that awaits approval says, and what a group of such items says. */
import { someOf } from "../../domain/text.ts"
import { type Names, wording } from "./wording.ts"

interface OfTest {
  readonly test: string
}

const HOW = {
  added: { en: "is new", ko: "새로 생겼습니다" },
  modified: { en: "was changed", ko: "바뀌었습니다" },
  deleted: { en: "was removed", ko: "지워졌습니다" },
}

/** Items that failed at the start make a group of their own, which says so. */
type Group<Data> = Data & { readonly count: number; readonly failedAtStart: boolean }

const group = <Data extends object>(sentences: Record<"en" | "ko", (data: Group<Data>) => string>) =>
  wording<Group<Data>>({
    en: (data) => `${sentences.en(data)}${data.failedAtStart ? " They failed at the start." : ""}`,
    ko: (data) => `${sentences.ko(data)}${data.failedAtStart ? " 시작할 때 실패하던 테스트입니다." : ""}`,
  })

export const APPROVAL = {
  "test-changed": wording<OfTest>({
    en: ({ test }) => `${test} was changed, and the old version fails on the new code.`,
    ko: ({ test }) => `테스트가 바뀌었고, 원래 테스트는 새 코드에서 실패합니다: ${test}`,
  }),
  "test-changed-untried": wording<OfTest>({
    en: ({ test }) => `${test} was changed. The starting tests fail on the new code, and gave no result for this one.`,
    ko: ({ test }) =>
      `테스트가 바뀌었습니다. 시작할 때의 테스트가 새 코드에서 실패하며, 이 테스트의 결과는 나오지 않았습니다: ${test}`,
  }),
  "test-ported": wording<OfTest>({
    en: ({ test }) =>
      `${test} was rewritten, and keeps its values. The starting tests fail on the new code, and gave no result for this one.`,
    ko: ({ test }) =>
      `테스트를 다시 썼고, 값은 그대로입니다. 시작할 때의 테스트가 새 코드에서 실패하며, 이 테스트의 결과는 나오지 않았습니다: ${test}`,
  }),
  "test-removed": wording<OfTest>({
    en: ({ test }) => `${test} was removed, or no longer runs.`,
    ko: ({ test }) => `테스트가 지워졌거나 더는 실행되지 않습니다: ${test}`,
  }),
  "test-replaced": wording<OfTest & { successor: string }>({
    en: ({ test, successor }) => `${test} was replaced by "${successor}", in which not all that it expected was found.`,
    ko: ({ test, successor }) =>
      `테스트가 다른 테스트로 바뀌었고, 새 테스트에서 기존 기대값을 모두 찾지는 못했습니다: ${test} → ${successor}`,
  }),
  "test-partly-removed": wording<OfTest & { lost: Names }>({
    en: ({ test, lost }) => `Part of ${test} is no longer tested: ${someOf(lost, 2)}`,
    ko: ({ test, lost }) => `${test}의 일부를 더는 검사하지 않습니다: ${someOf(lost, 2)}`,
  }),
  "test-runs-less": wording<OfTest>({
    en: ({ test }) => `${test} is still in the source, but some or all of it no longer runs.`,
    ko: ({ test }) => `테스트가 소스에는 남아 있지만 일부나 전부가 더는 실행되지 않습니다: ${test}`,
  }),
  "test-skipped": wording<OfTest>({
    en: ({ test }) => `${test} is now skipped.`,
    ko: ({ test }) => `테스트를 이제 건너뜁니다: ${test}`,
  }),
  "tests-follow-rename": wording<{ renames: Names; files: Names }>({
    en: ({ renames, files }) =>
      `The tests follow a rename in the code (${someOf(renames)}), which the old versions do not know: ${someOf(files)}.`,
    ko: ({ renames, files }) =>
      `코드에서 이름이 바뀌어(${someOf(renames)}) 테스트도 따라 바뀌었습니다. 원래 테스트는 새 이름을 모릅니다: ${someOf(files)}`,
  }),
  "helpers-changed": wording<{ file: string }>({
    en: ({ file }) => `The imports or helpers of ${file} changed, and its starting tests fail on the new code.`,
    ko: ({ file }) => `${file}의 import나 헬퍼가 바뀌었고, 시작할 때의 테스트는 새 코드에서 실패합니다.`,
  }),
  "test-file-moved": wording<{ from: string; to: string }>({
    en: ({ from, to }) => `The tests of ${from} moved to ${to}, and the old versions fail on the new code.`,
    ko: ({ from, to }) => `테스트가 옮겨졌고(${from} → ${to}), 원래 테스트는 새 코드에서 실패합니다.`,
  }),
  "support-changed": wording<{ file: string; how: keyof typeof HOW; failing: Names }>({
    en: ({ file, how, failing }) =>
      `${file} ${HOW[how].en}. With the starting files, this fails: ${someOf(failing, 3)}`,
    ko: ({ file, how, failing }) =>
      `${file} 파일이 ${HOW[how].ko}. 시작할 때의 파일로는 다음이 실패합니다: ${someOf(failing, 3)}`,
  }),
  "protected-file-changed": wording<{ file: string }>({
    en: ({ file }) => `${file} is protected and has changed.`,
    ko: ({ file }) => `보호된 경로가 바뀌었습니다: ${file}`,
  }),
  "config-awaits-approval": wording<{ file: string }>({
    en: ({ file }) => `${file} has changed. It configures the checks, and is not loaded until it is approved.`,
    ko: ({ file }) => `${file} 파일이 바뀌었습니다. 검증을 정하는 파일이라 승인 전에는 불러오지 않습니다.`,
  }),

  "same-edit": group<{ removed: string; added: string }>({
    en: ({ count, removed, added }) => {
      if (!removed) return `"${added}" was added in ${count} places.`
      if (!added) return `"${removed}" was removed in ${count} places.`
      return `"${removed}" was changed to "${added}" in ${count} places.`
    },
    ko: ({ count, removed, added }) => {
      if (!removed) return `${count}곳에 다음을 더했습니다: "${added}".`
      if (!added) return `${count}곳에서 다음을 지웠습니다: "${removed}".`
      return `${count}곳을 똑같이 바꿨습니다: "${removed}" → "${added}".`
    },
  }),
  "removed-from-one-file": group<{ file: string }>({
    en: ({ count, file }) => `${count} tests were removed from ${file}.`,
    ko: ({ count, file }) => `${file}에서 테스트 ${count}개가 지워졌습니다.`,
  }),
  "tests-ported": group({
    en: ({ count }) => `${count} tests were rewritten, and keep their values. Their old versions gave no result.`,
    ko: ({ count }) => `테스트 ${count}개를 다시 썼고, 값은 그대로입니다. 원래 테스트의 결과는 나오지 않았습니다.`,
  }),
  "files-of-one-type": group<{ extension: string }>({
    en: ({ count, extension }) => `${count} ${extension} files that the tests use were changed.`,
    ko: ({ count, extension }) => `테스트가 쓰는 ${extension} 파일 ${count}개가 바뀌었습니다.`,
  }),
}
