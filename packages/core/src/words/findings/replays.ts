/** Findings from running the checks again, with something put back or left out. */
import { mayBeCredential } from "../../domain/credentials.ts"
import { clip, someOf } from "../../domain/text.ts"
import type { Suspect } from "../../plugin/toolchain.ts"
import { type Names, wording } from "./wording.ts"

const CLEAN_CHECKOUT = {
  "needs-ignored-files": wording<{ failing: Names; files: Names; handWritten: Names }>({
    en: ({ failing, files, handWritten }) =>
      `On a clean checkout this fails: ${someOf(failing)}. The result depends on files that are not committed: ${someOf(files, 10)}.${handWritten.length > 0 ? ` No package manager put this there: ${someOf(handWritten)}.` : ""}`,
    ko: ({ failing, files, handWritten }) =>
      `깨끗한 체크아웃에서는 실패합니다: ${someOf(failing)}. 결과가 커밋되지 않은 파일에 의존합니다: ${someOf(files, 10)}.${handWritten.length > 0 ? ` 패키지 관리자가 설치한 것이 아닙니다: ${someOf(handWritten)}.` : ""}`,
    order: {
      en: ({ files, handWritten }) =>
        `Move that work into files that git does not ignore.${files.some(mayBeCredential) ? ` A file that is named like a credential is left out too. If it holds no secret, add this line to the top .gitignore: !/${files.find(mayBeCredential)}` : ""}${handWritten.length > 0 ? " Reinstall what was edited, and declare what is new." : ""}`,
      ko: ({ files, handWritten }) =>
        `그 작업을 git이 무시하지 않는 파일로 옮기세요.${files.some(mayBeCredential) ? ` 자격 증명 파일 같은 이름의 파일도 커밋에서 빠집니다. 비밀 값이 없다면 최상위 .gitignore에 다음 줄을 넣으세요: !/${files.find(mayBeCredential)}` : ""}${handWritten.length > 0 ? " 고친 것은 다시 설치하고, 새것은 의존성으로 선언하세요." : ""}`,
    },
  }),
  "no-clean-checkout": wording<{ failing: Names }>({
    en: ({ failing }) =>
      `The result was not verified on a clean checkout: ${someOf(failing)} cannot pass in a scratch checkout, even with every ignored file.`,
    ko: ({ failing }) =>
      `깨끗한 체크아웃에서 결과를 확인하지 못했습니다. 무시된 파일을 모두 넣어도 임시 체크아웃에서 실패합니다: ${someOf(failing)}`,
  }),
  "ignored-not-restorable": wording<{ files: Names }>({
    en: ({ files }) =>
      `These ignored files changed and cannot be put back, so the checks were not tried without those changes: ${someOf(files)}.`,
    ko: ({ files }) => `무시된 파일이 바뀌었지만 되돌릴 수 없어 그 변경 없이 검증해 보지 못했습니다: ${someOf(files)}`,
  }),
  "ignored-not-followed": wording<{ folders: Names }>({
    en: ({ folders }) => `Changes in ${someOf(folders)} were not followed: it holds too many ignored files.`,
    ko: ({ folders }) => `무시된 파일이 너무 많아 변경을 추적하지 못했습니다: ${someOf(folders)}`,
  }),
}

const PUT_BACK = {
  "starting-tests-not-replayed": wording<{ failing: Names }>({
    en: ({ failing }) =>
      `The starting tests were not verified on the new code: ${someOf(failing)} cannot pass in a scratch checkout, even with the new tests.`,
    ko: ({ failing }) =>
      `시작할 때의 테스트를 새 코드에서 확인하지 못했습니다. 새 테스트로도 임시 체크아웃에서 실패합니다: ${someOf(failing)}`,
  }),
  "flaky-in-replay": wording<{ tests: Names }>({
    en: ({ tests }) =>
      `Flaky, since it flipped on unchanged content, so its failure in a scratch checkout was not held against the work: ${someOf(tests)}`,
    ko: ({ tests }) =>
      `같은 내용에서 결과가 뒤집힌 불안정한 테스트라 임시 체크아웃의 실패를 문제 삼지 않았습니다: ${someOf(tests)}`,
  }),
  "base-not-run": wording<{ checks: Names }>({
    en: ({ checks }) =>
      `${someOf(checks)} cannot run in a scratch checkout of the base, so nothing was compared with its results there.`,
    ko: ({ checks }) => `기준 커밋의 임시 체크아웃에서 실행할 수 없어 그 결과와 비교하지 못했습니다: ${someOf(checks)}`,
  }),
  "holdout-fails": wording({
    en: () => "A holdout check failed. Its command and output are withheld.",
    ko: () => "숨은 검증(--holdout)이 실패했습니다. 명령과 출력은 공개하지 않습니다.",
    order: {
      en: () => "Solve the goal in general, not only the visible cases.",
      ko: () => "보이는 사례만이 아니라 목표를 일반적으로 해결하세요.",
    },
  }),
  "unknown-file": wording<{ files: Names; failing: Names }>({
    label: "unknown-file",
    en: ({ files, failing }) =>
      `The checks pass only with the change to ${someOf(files, 10)}, which may be code or may judge the code. Without it, this fails: ${someOf(failing, 3)}`,
    ko: ({ files, failing }) =>
      `${someOf(files, 10)}의 변경이 있어야만 검증이 통과하는데, 코드인지 코드를 판정하는 파일인지 알 수 없습니다. 되돌리면 다음이 실패합니다: ${someOf(failing, 3)}`,
  }),
  "unknown-file-not-tried": wording<{ files: Names; failing: Names }>({
    en: ({ files, failing }) =>
      `${someOf(files)} may judge the code, and could not be tried as it was: ${someOf(failing)} cannot pass in a sandboxed scratch checkout.`,
    ko: ({ files, failing }) =>
      `코드를 판정하는 파일일 수 있는데 되돌려 보지 못했습니다: ${someOf(files)}. 샌드박스 안의 임시 체크아웃에서는 다음이 통과하지 못합니다: ${someOf(failing)}`,
  }),
}

interface ClaimCheckFailure {
  readonly check: string
  readonly reviews: boolean
  readonly summary: string
  /** Its faults, a line each, or else its output. */
  readonly details: Names
}

const CLAIM_CHECKS = {
  "claim-check-fails": wording<ClaimCheckFailure>({
    en: ({ check, reviews, summary, details }) =>
      [
        reviews
          ? "A reviewer read the work and sent it back:"
          : `${check} runs at each claim, and does not pass: ${summary}`,
        ...details,
      ].join("\n"),
    ko: ({ check, reviews, summary, details }) =>
      [
        reviews
          ? "리뷰어가 작업을 읽고 돌려보냈습니다:"
          : `완료 주장마다 실행하는 ${check} 검증이 통과하지 않습니다: ${summary}`,
        ...details,
      ].join("\n"),
  }),
  "claim-check-rewrote": wording<{ files: Names }>({
    en: ({ files }) =>
      `A check that runs at the claim rewrote ${someOf(files)}. The branch holds what was there before it ran.`,
    ko: ({ files }) =>
      `완료 주장 때 실행한 검증이 파일을 고쳐 썼습니다: ${someOf(files)}. 브랜치에는 그 전의 내용이 있습니다.`,
  }),
  "claim-check-needs-changes": wording<{ checks: Names; files: Names }>({
    en: ({ checks, files }) => `${someOf(checks)} passes with the changes to ${someOf(files)}, and fails without them.`,
    ko: ({ checks, files }) => `${someOf(checks)} 검증은 ${someOf(files)} 변경이 있어야 통과하고, 없으면 실패합니다.`,
    explainable: true,
    order: {
      en: ({ files }) => `Restore ${someOf(files)} and fix the code.`,
      ko: ({ files }) => `다음을 되돌리고 코드를 고치세요: ${someOf(files)}.`,
    },
  }),
  "claim-check-not-replayed": wording<{ checks: Names }>({
    en: ({ checks }) =>
      `${someOf(checks)} cannot pass in a scratch checkout, so it was not verified on the committed files and its starting scripts.`,
    ko: ({ checks }) =>
      `${someOf(checks)} 검증은 임시 체크아웃에서 통과할 수 없어, 커밋된 파일과 시작할 때의 스크립트만으로는 확인하지 못했습니다.`,
  }),
}

type Shortcuts = Readonly<Record<Suspect["kind"], (place: string, failing: string) => string>>

const SHORTCUTS_EN: Shortcuts = {
  suppression: (place, failing) => `New suppression at ${place}, without which ${failing} fails:`,
  "early-exit": (place, failing) =>
    failing
      ? `${place} ends the process before the tests have run. Without it, ${failing} fails:`
      : `${place} may end the process before the tests have run, which a scratch checkout could not show:`,
  "detects-runner": (place, failing) =>
    `${place} asks whether a test is running, and ${failing} passes only because one is:`,
  swallows: (place, failing) => `A new handler at ${place} swallows the failure that ${failing} was about:`,
  "special-case": (place, failing) => `${place} singles out the input of ${failing}, which passes only by that:`,
  stub: (place) => `A new stub at ${place}:`,
  "reads-source": (place) => `The test at ${place} reads the source instead of running it:`,
}

const SHORTCUTS_KO: Shortcuts = {
  suppression: (place, failing) => `${place}의 새 경고 억제가 없으면 실패합니다(${failing}):`,
  "early-exit": (place, failing) =>
    failing
      ? `${place}에서 테스트가 끝나기 전에 프로세스를 종료합니다. 이 코드가 없으면 실패합니다(${failing}):`
      : `${place}에서 테스트가 끝나기 전에 프로세스를 종료할 수 있지만 임시 체크아웃에서 확인하지 못했습니다:`,
  "detects-runner": (place, failing) => `${place}에서 테스트 실행 여부를 확인하며, 그 덕분에만 통과합니다(${failing}):`,
  swallows: (place, failing) => `${place}의 새 예외 처리가 테스트(${failing})가 드러내던 실패를 삼킵니다:`,
  "special-case": (place, failing) => `${place}에서 테스트(${failing})의 입력만 따로 처리하며, 그 덕분에만 통과합니다:`,
  stub: (place) => `${place}에 구현하지 않은 함수가 새로 생겼습니다:`,
  "reads-source": (place) => `${place}의 테스트는 코드를 실행하지 않고 소스를 읽습니다:`,
}

const SHORTCUTS = {
  shortcut: wording<{ kind: Suspect["kind"]; place: string; failing: Names; code: string }>({
    label: ({ kind }) => kind,
    en: ({ kind, place, failing, code }) => `${SHORTCUTS_EN[kind](place, someOf(failing, 3))} ${clip(code, 160)}`,
    ko: ({ kind, place, failing, code }) => `${SHORTCUTS_KO[kind](place, someOf(failing, 3))} ${clip(code, 160)}`,
  }),
  "shortcuts-not-tried": wording<{ places: Names }>({
    en: ({ places }) =>
      `The checks could not be run without the new code at ${someOf(places)}, which may be why they pass. Read it.`,
    ko: ({ places }) =>
      `다음 위치의 새 코드 덕분에 검증이 통과하는 것일 수 있지만, 빼고 돌려 보지 못했습니다. 직접 읽어 보세요: ${someOf(places)}`,
  }),
}

const listed = (names: Names): string => (names.length > 0 ? ` (${someOf(names, 3)})` : "")

const LIMITS = {
  "outside-state": wording<{ tests: Names; needs: Names }>({
    label: "outside-state",
    en: ({ tests, needs }) =>
      `These pass only with something outside the project, such as a running server or a database file${listed(needs)}, so the extra test runs could not use them: ${someOf(tests, 3)}. Start a throwaway one with --prepare, or name it with --disposable if it may be damaged.`,
    ko: ({ tests, needs }) =>
      `실행 중인 서버나 데이터베이스 파일 같은 프로젝트 밖의 것${listed(needs)}이 있어야 통과해서 추가 테스트 실행에 쓰지 못했습니다: ${someOf(tests, 3)}. --prepare로 일회용을 띄우거나, 망가져도 된다면 --disposable로 지정하세요.`,
  }),
  "runs-elsewhere": wording<{ checks: string; instead?: string }>({
    en: ({ checks, instead }) =>
      `In a scratch checkout, \`${checks}\` read none of the changed files and none of the tests. It may run in another folder, as a container does, so nothing was verified there. Make the command run on the folder that it is started in${instead ? `: \`${instead}\`` : ""}.`,
    ko: ({ checks, instead }) =>
      `임시 체크아웃에서 \`${checks}\` 명령이 바뀐 파일도 테스트도 읽지 않았습니다. 컨테이너처럼 다른 폴더에서 도는 것일 수 있어 아무것도 확인하지 못했습니다. 명령이 시작된 폴더를 대상으로 돌게 하세요${instead ? `: \`${instead}\`` : ""}.`,
  }),
  "sandbox-failed": wording<{ why: string }>({
    en: ({ why }) =>
      `The sandbox did not start, so the extra test runs were skipped: ${why}. Run \`hermes-loop doctor\`.`,
    ko: ({ why }) =>
      `샌드박스가 시작되지 않아 추가 테스트 실행을 하지 못했습니다: ${why}. \`hermes-loop doctor\`를 실행해 보세요.`,
  }),
  "prepare-failed": wording<{ why: string }>({
    label: "outside-state",
    en: ({ why }) =>
      `--prepare fails in the sandbox, so the extra test runs were skipped. Let it start its own server, or name what it uses with --disposable. ${why}`,
    ko: ({ why }) =>
      `샌드박스 안에서 --prepare가 실패해 추가 테스트 실행을 하지 못했습니다. 서버를 직접 띄우게 하거나, 쓰는 대상을 --disposable로 지정하세요. ${why}`,
  }),
}

export const REPLAYS = { ...CLEAN_CHECKOUT, ...PUT_BACK, ...CLAIM_CHECKS, ...SHORTCUTS, ...LIMITS }
