import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

/** Plain requests that start the skill, whichever language it is installed in. */
export const TRIGGERS = ["run a hermes loop", "헤르메스 루프 하자", "헤르메스 루프 돌려줘", "목표 루프 작업하자"]

const en = {
  change: {
    installed: "Installed",
    updated: "Updated",
    unchanged: "Up to date",
    removed: "Removed",
    absent: "Not there",
  },
  howToStart: 'In your agent, type /hermes-loop ($hermes-loop in Codex), or say "run a hermes loop".',
  inCodex:
    "Codex sees such phrases only with `omit_skill_descriptions = false` under [features] in ~/.codex/config.toml.",
  notOnPath: "The skill calls `hermes-loop`, which is not on PATH.",
  link: (folder: string): string => `Run \`cd ${folder} && bun link\`, and put ~/.bun/bin on PATH.`,
  notInstalled: "not installed in this project or your home folder",
  install: "For /hermes-loop in your agent, run `hermes-loop skill install`, unless you use the Claude Code plugin.",
  outdated: (path: string): string => `${path} is from another version`,
  run: (command: string): string => `Run \`${command}\`.`,
  edited: "edited",
  stillOpen: (id: string): string => `${id} is still open: only DECISION:stop from \`hermes-loop step\` ends it.`,
  lastMeasured: "As it was last measured:",
  goOn: (goalFile: string): string => `Read ${goalFile}, work on what is missing, and end the iteration with:`,
  goesOn:
    "A review may take minutes. If this call times out, the review goes on: run the same command again to wait for it.",
  ifStuck: "If only the person can help, make the verdict blocked and put your question in --action.",
}

const ko: typeof en = {
  change: { installed: "설치함", updated: "갱신함", unchanged: "이미 최신", removed: "삭제함", absent: "없음" },
  howToStart: '에이전트에서 /hermes-loop(Codex에서는 $hermes-loop)를 입력하거나 "헤르메스 루프 하자"라고 말하세요.',
  inCodex:
    "Codex는 ~/.codex/config.toml의 [features]에 `omit_skill_descriptions = false`가 있어야 이런 말을 알아듣습니다.",
  notOnPath: "스킬이 부르는 `hermes-loop`가 PATH에 없습니다.",
  link: (folder) => `\`cd ${folder} && bun link\`를 실행하고 ~/.bun/bin을 PATH에 넣으세요.`,
  notInstalled: "이 프로젝트에도 홈 폴더에도 설치되어 있지 않음",
  install:
    "에이전트에서 /hermes-loop를 쓰려면 `hermes-loop skill install`을 실행하세요. Claude Code 플러그인을 쓴다면 필요 없습니다.",
  outdated: (path) => `${path} 파일은 다른 버전의 것입니다`,
  run: (command) => `\`${command}\` 명령을 실행하세요.`,
  edited: "수정됨",
  stillOpen: (id) => `${id} 루프가 아직 열려 있습니다. \`hermes-loop step\`이 DECISION:stop을 출력해야 끝납니다.`,
  lastMeasured: "마지막으로 확인한 상태:",
  goOn: (goalFile) => `${goalFile} 파일을 읽고 남은 일을 한 뒤, 다음 명령으로 반복을 마치세요.`,
  goesOn:
    "리뷰는 몇 분 걸릴 수 있습니다. 이 호출이 시간 초과로 끊겨도 리뷰는 계속되니, 같은 명령을 다시 실행해 기다리세요.",
  ifStuck: "사용자만 풀 수 있는 문제라면 판정을 blocked로 하고 질문을 --action에 적으세요.",
}

export type SkillWords = typeof en

export const skillWordsFor = (lang: Lang): SkillWords => (lang === "ko" ? ko : en)
