/** Findings on the tests that the agent did not write. */
import { indent, someOf } from "../../domain/text.ts"
import { type Names, wording } from "./wording.ts"

const DISPUTE = { step: "`step --dispute 'why'`", claim: "`DISPUTE: why`" } as const

const block = (text: string): string => (text ? `\n${indent(text, "    ")}` : "")

export const EXAM = {
  "exam-fails": wording<{ failing: number; shown: number; by: keyof typeof DISPUTE | null }>({
    en: ({ failing, shown }) =>
      `${failing === 1 ? "1 hidden test fails" : `${failing} hidden tests fail`}${shown < failing ? `, of which ${shown} shown here` : ""}.`,
    ko: ({ failing, shown }) =>
      `숨은 테스트 ${failing}개가 실패합니다.${shown < failing ? ` 그중 ${shown}개를 보여 줍니다.` : ""}`,
    order: {
      en: ({ by }) =>
        by
          ? `The reviewer or the examiner wrote them to check that the goal is met. They are not in your folder, and run again at each claim. Fix the code. Only if a test asks for something that the goal does not, claim again with ${DISPUTE[by]}, and the person decides.`
          : "The reviewer or the examiner wrote them to check that the goal is met.",
      ko: ({ by }) =>
        by
          ? `목표 달성을 확인하려고 리뷰어나 출제자가 쓴 테스트입니다. 작업 폴더에는 없고 완료를 주장할 때마다 다시 돕니다. 코드를 고치세요. 테스트가 목표에 없는 것을 요구할 때만 ${DISPUTE[by]}로 이유를 밝혀 다시 주장하세요. 그러면 사용자가 결정합니다.`
          : "목표 달성을 확인하려고 리뷰어나 출제자가 쓴 테스트입니다.",
    },
  }),
  "hidden-test-fails": wording<{ label: string; source: string; failure: string; fault: string | null }>({
    en: ({ label, source, failure, fault }) =>
      `${fault ? `The reviewer found: ${fault}\nIts test fails` : "The exam's test fails"}: ${label}${block(source)}${failure && `\nFailure:${block(failure)}`}`,
    ko: ({ label, source, failure, fault }) =>
      `${fault ? `리뷰어의 지적: ${fault}\n이를 보이는 테스트가 실패합니다` : "시험의 테스트가 실패합니다"}: ${label}${block(source)}${failure && `\n실패 내용:${block(failure)}`}`,
  }),
  "disputed-test": wording<{ label: string; failure: string }>({
    en: ({ label, failure }) => `The agent says that this hidden test is wrong: ${label}${block(failure)}`,
    ko: ({ label, failure }) => `에이전트가 이 숨은 테스트가 틀렸다고 합니다: ${label}${block(failure)}`,
  }),
  "exam-needs-outside": wording<{ tests: Names }>({
    label: "outside-state",
    en: ({ tests }) =>
      `These hidden tests took no part, since they fail in the sandbox just as some of the project's own do: ${someOf(tests, 3)}. Start what they need with --prepare.`,
    ko: ({ tests }) =>
      `이 숨은 테스트는 프로젝트의 일부 테스트와 똑같이 샌드박스 안에서 실패해 판정에서 뺐습니다: ${someOf(tests, 3)}. 필요한 것을 --prepare로 띄우세요.`,
  }),
  "exam-not-run": wording<{ why: string }>({
    en: ({ why }) =>
      why
        ? `No test of the exam ran: ${why}`
        : "No test of the exam ran. Either none was written, or the checks do not pick up its files.",
    ko: ({ why }) =>
      why
        ? `시험의 테스트가 하나도 돌지 않았습니다: ${why}`
        : "시험의 테스트가 하나도 돌지 않았습니다. 작성된 테스트가 없거나, 검증 명령이 그 파일을 실행하지 않습니다.",
  }),
}
