/** Findings on what the new tests are worth, and the reasons for a grade. */
import type { StoredProbe } from "../../domain/probe.ts"
import { someOf } from "../../domain/text.ts"
import type { Obstacle } from "../../gate/lab/request.ts"
import type { Lang } from "../../plugin/exec.ts"
import { breakageText } from "../probes.ts"
import { type Names, type Wording, wording } from "./wording.ts"

const plain = (en: string, ko: string): Wording<Record<string, never>> => wording({ en: () => en, ko: () => ko })

const NOT_TRIED: Readonly<Record<Obstacle["kind"], Readonly<Record<Lang, string>>>> = {
  "no-sandbox": {
    en: "there is no sandbox to try them in. `hermes-loop doctor` gives the command that gets one. On a throwaway machine, use --disposable all.",
    ko: "돌려 볼 샌드박스가 없습니다. 샌드박스를 마련하는 명령은 `hermes-loop doctor`가 알려 줍니다. 버려도 되는 머신이라면 --disposable all을 쓰세요.",
  },
  "sandbox-failed": {
    en: "the sandbox did not start. Run `hermes-loop doctor`.",
    ko: "샌드박스가 시작되지 않았습니다. `hermes-loop doctor`를 실행해 보세요.",
  },
  "prepare-failed": {
    en: "the --prepare command failed in the sandbox.",
    ko: "샌드박스에서 --prepare 명령이 실패했습니다.",
  },
  "fails-control": {
    en: "they do not pass in the sandbox, even on the unbroken code. If they need a server or a database, start a throwaway one with --prepare, or name one that may be damaged with --disposable.",
    ko: "망가뜨리지 않은 코드로도 샌드박스에서 통과하지 않습니다. 서버나 데이터베이스가 필요하다면 --prepare로 일회용을 띄우거나, 망가져도 되는 것을 --disposable로 지정하세요.",
  },
  "runs-elsewhere": {
    en: "the checks do not run the code of the folder that they are started in.",
    ko: "검증이 실행된 폴더가 아닌 다른 곳의 코드를 돌립니다.",
  },
}

export const PROOF = {
  proven: wording<{ shown: Names }>({
    en: ({ shown }) => `Fails on the starting code and passes now: ${someOf(shown, 3)}.`,
    ko: ({ shown }) => `시작 코드에서는 실패하고 지금은 통과합니다: ${someOf(shown, 3)}.`,
  }),
  "not-probed": plain(
    "No deliberate fault could be tried in the changed code.",
    "바뀐 코드에 일부러 결함을 넣어 보지는 못했습니다.",
  ),
  "probes-cut-short": plain(
    "The limit on deliberate faults was reached before all the changed code was tried.",
    "바뀐 코드를 다 확인하기 전에 일부러 넣는 결함의 한도에 닿았습니다.",
  ),
  "no-regression": plain(
    "The checks pass, as they did at the start. None of them fails without this change.",
    "시작할 때처럼 검증이 통과합니다. 이 변경이 없을 때 실패하는 검증은 없습니다.",
  ),
  "no-check": plain("There was no check.", "검증이 없었습니다."),
  "only-in-submodule": plain(
    "The only change is uncommitted work in a submodule, which cannot be compared with the start.",
    "바뀐 것은 서브모듈의 커밋하지 않은 작업뿐이어서 시작과 비교할 수 없습니다.",
  ),
  "nothing-changed": plain("Nothing changed.", "바뀐 것이 없습니다."),
  "none-fixed": plain("Old failures remain and none was fixed.", "예전 실패가 남아 있고 고쳐진 것이 없습니다."),
  "only-flaky-fixed": plain(
    "What failed at the start is flaky, or was changed along with the code.",
    "시작할 때 실패한 검증은 불안정하거나 코드와 함께 바뀌었습니다.",
  ),
  "not-replayed": plain(
    "The tests changed, and the starting ones could not be run on the new code.",
    "테스트가 바뀌었는데 시작할 때의 테스트를 새 코드에서 돌려 보지 못했습니다.",
  ),
  "notice-nothing": plain(
    "The new tests do not notice when the code is broken on purpose.",
    "코드를 일부러 망가뜨려도 새 테스트가 알아채지 못합니다.",
  ),
  "new-tests-not-tried": wording<{ cause: Obstacle["kind"] }>({
    en: ({ cause }) => `The new tests prove nothing, because ${NOT_TRIED[cause].en}`,
    ko: ({ cause }) => `새 테스트는 증명이 되지 못합니다. ${NOT_TRIED[cause].ko}`,
  }),
  "starting-code-fails": wording<{ tests: Names }>({
    en: ({ tests }) =>
      `The starting code no longer passes its own tests, so a new test that fails there proves nothing: ${someOf(tests, 3)}. Something outside the project may have changed, such as a database's schema. If so, reset it for each run with --prepare.`,
    ko: ({ tests }) =>
      `시작 코드가 자기 테스트를 더는 통과하지 못해서, 새 테스트가 거기서 실패해도 증명이 되지 않습니다: ${someOf(tests, 3)}. 데이터베이스 스키마처럼 프로젝트 밖의 무언가가 바뀌었을 수 있습니다. 그렇다면 --prepare로 실행할 때마다 초기화하세요.`,
  }),
  "may-lack-only-a-name": wording<{ tests: Names }>({
    en: ({ tests }) =>
      `These tests may fail on the starting code only because they use a name that it lacks, and they caught no deliberate fault in the new code: ${someOf(tests, 3)}.`,
    ko: ({ tests }) =>
      `다음 테스트는 시작 코드에 없는 이름을 써서 실패한 것일 수 있고, 새 코드에 일부러 넣은 결함도 잡지 못했습니다: ${someOf(tests, 3)}.`,
  }),
  "hollow-tests": wording<{ missed: readonly StoredProbe[] }>({
    label: "hollow-test",
    en: ({ missed }) =>
      missed
        .map(
          ({ function: name, file, line, change }) =>
            `The new tests still pass with ${name} (${file}:${line}) broken on purpose: ${breakageText(change, "en")}.`,
        )
        .join(" "),
    ko: ({ missed }) =>
      missed
        .map(
          ({ function: name, file, line, change }) =>
            `${name}(${file}:${line})을(를) 일부러 망가뜨려도 새 테스트가 통과합니다: ${breakageText(change, "ko")}.`,
        )
        .join(" "),
    order: {
      en: () =>
        "Finish the code if it is a stub, and have the tests assert the exact results and effects that the goal asks for.",
      ko: () => "코드가 빈 껍데기라면 완성하고, 목표가 요구하는 결과와 효과를 테스트가 정확히 단언하게 하세요.",
    },
  }),
  "new-tests-skipped": wording<{ tests: Names }>({
    label: "hollow-test",
    en: ({ tests }) => `These new tests are skipped: ${someOf(tests)}.`,
    ko: ({ tests }) => `다음 새 테스트를 건너뜁니다: ${someOf(tests)}.`,
  }),
  "untested-code": wording<{ names: Names }>({
    label: "untested-code",
    en: ({ names }) => `No test runs this new code: ${someOf(names)}.`,
    ko: ({ names }) => `이 새 코드를 실행하는 테스트가 없습니다: ${someOf(names)}.`,
  }),
  "more-untested-code": wording<{ files: Names }>({
    label: "untested-code",
    en: ({ files }) => `More files have new code that no test runs: ${someOf(files)}.`,
    ko: ({ files }) => `테스트가 실행하지 않는 새 코드가 다음 파일에도 있습니다: ${someOf(files)}.`,
  }),
  "maybe-untested": wording<{ names: Names }>({
    en: ({ names }) => `It could not be seen whether a test runs this new code: ${someOf(names)}.`,
    ko: ({ names }) => `테스트가 이 새 코드를 실행하는지 확인하지 못했습니다: ${someOf(names)}.`,
  }),
}
