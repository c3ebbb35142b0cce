import type { Lang } from "hermes-loop"

const en = {
  change: {
    installed: "Installed",
    updated: "Updated",
    unchanged: "Up to date",
    removed: "Removed",
    absent: "Not there",
  },
  howToStart: 'In your agent, type /hermes-loop ($hermes-loop in Codex), or say "run a hermes loop".',
  stillOpen: (id: string): string => `${id} is still open: only DECISION:stop from \`hermes-loop step\` ends it.`,
  lastMeasured: "As it was last measured:",
  goOn: (goalFile: string): string => `Read ${goalFile}, work on what is missing, and end the iteration with:`,
  ifStuck: "If only the person can help, make the verdict blocked and put your question in --action.",
}

const ko: typeof en = {
  change: { installed: "설치함", updated: "갱신함", unchanged: "이미 최신", removed: "삭제함", absent: "없음" },
  howToStart: '에이전트에서 /hermes-loop(Codex에서는 $hermes-loop)를 입력하거나 "헤르메스 루프 하자"라고 말하세요.',
  stillOpen: (id) => `${id} 루프가 아직 열려 있습니다. \`hermes-loop step\`이 DECISION:stop을 출력해야 끝납니다.`,
  lastMeasured: "마지막으로 확인한 상태:",
  goOn: (goalFile) => `${goalFile} 파일을 읽고 남은 일을 한 뒤, 다음 명령으로 반복을 마치세요.`,
  ifStuck: "사용자만 풀 수 있는 문제라면 판정을 blocked로 하고 질문을 --action에 적으세요.",
}

export type SkillWords = typeof en

export const skillWordsFor = (lang: Lang): SkillWords => (lang === "ko" ? ko : en)
