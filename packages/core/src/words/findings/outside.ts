/** What the checks need from outside the project, and the commands that the agent wrote. */
import { someOf } from "../../domain/text.ts"
import { type Names, wording } from "./wording.ts"

export const OUTSIDE = {
  "outside-file": wording<{ tests: Names; files: Names }>({
    label: "outside-state",
    en: ({ tests, files }) =>
      `These pass only with what is already in ${someOf(files, 3)}, outside the project, so they may fail on another machine: ${someOf(tests, 3)}. A migration may be missing. Use --prepare to build that data anew for each run.`,
    ko: ({ tests, files }) =>
      `프로젝트 밖의 ${someOf(files, 3)}에 이미 들어 있는 내용이 있어야 통과하므로 다른 머신에서는 실패할 수 있습니다: ${someOf(tests, 3)}. 마이그레이션이 빠졌을 수 있습니다. --prepare로 실행할 때마다 그 데이터를 새로 만드세요.`,
  }),
  "mended-from-outside": wording<{ checks: Names }>({
    label: "outside-state",
    en: ({ checks }) =>
      `These failed at the start, but the starting code passes them now too: ${someOf(checks, 3)}. Something outside the project has changed, such as a database, or they fail by chance. Use --prepare to build what they need anew for each run.`,
    ko: ({ checks }) =>
      `시작할 때는 실패했지만 지금은 시작 코드로도 통과합니다: ${someOf(checks, 3)}. 데이터베이스처럼 프로젝트 밖의 것이 바뀌었거나 우연히 실패하는 검증입니다. --prepare로 실행할 때마다 필요한 것을 새로 만드세요.`,
  }),
  "other-folders-server": wording<{ servers: Names }>({
    label: "outside-state",
    en: ({ servers }) =>
      `While the checks ran, ${someOf(servers, 3)} was used. That server was started outside this worktree, so they may have tested other code. Stop it, or start one for each run with --prepare.`,
    ko: ({ servers }) =>
      `검증이 도는 동안 ${someOf(servers, 3)} 서버가 쓰였습니다. 이 워크트리 밖에서 띄운 서버라 다른 코드를 검증했을 수 있습니다. 그 서버를 끄거나 --prepare로 실행할 때마다 새로 띄우세요.`,
  }),
  "agent-command-fails": wording<{ command: string; output: string }>({
    en: ({ command, output }) =>
      `The command beside a condition that the agent added fails in the sandbox: ${command}\n${output}`.trim(),
    ko: ({ command, output }) =>
      `에이전트가 추가한 완료 조건의 명령이 샌드박스에서 실패합니다: ${command}\n${output}`.trim(),
    order: {
      en: () => "Make it pass. It runs in a fresh checkout, and reaches no server that it does not start.",
      ko: () => "통과하게 만드세요. 이 명령은 새 체크아웃에서 실행되며 스스로 띄운 서버에만 닿습니다.",
    },
  }),
  "agent-command-not-run": wording<{ commands: Names }>({
    en: ({ commands }) =>
      `The agent wrote these commands beside its conditions, and they were not run, since that takes a working sandbox: ${someOf(commands, 3)}. Run \`hermes-loop doctor\`.`,
    ko: ({ commands }) =>
      `에이전트가 완료 조건에 적은 다음 명령은 샌드박스를 쓸 수 없어 실행하지 않았습니다: ${someOf(commands, 3)}. \`hermes-loop doctor\`를 실행해 보세요.`,
  }),
}
