/** GOAL.md, and the edits to it that are put back. */
import type { Lang } from "../plugin/exec.ts"

export const en = {
  goalFile: {
    hint: "Tick a box once it is true, and add boxes if there are none. Beneath a box, an indented `- test: NAME` names a test that shows it. hermes-loop puts any other edit back.",
    goal: "Goal",
    conditions: "Conditions",
    verification: "Verification",
    log: "Progress log",
    noChecks: "None.",
    prepared: (command: string): string => `Run these with ${command}, which first prepares what they need.\n`,
  },
  toMakeItReal: (command: string): string => `A person makes that change with: ${command}`,
}

export const ko: typeof en = {
  goalFile: {
    hint: "충족한 조건에 체크하고, 조건이 없으면 추가하세요. 조건 아래에 `- test: 이름`을 들여 쓰면 그 조건을 보여 주는 테스트가 됩니다. 그 밖의 수정은 hermes-loop가 되돌립니다.",
    goal: "목표",
    conditions: "완료 조건",
    verification: "객관 검증",
    log: "진행 로그",
    noChecks: "없음.",
    prepared: (command: string): string => `검증은 ${command} 명령으로 돌리세요. 필요한 것을 먼저 준비해 줍니다.\n`,
  },
  toMakeItReal: (command) => `실제로 바꾸려면 사용자가 실행합니다: ${command}`,
}

export const goalFileWords = (lang: Lang): typeof en.goalFile => (lang === "ko" ? ko : en).goalFile
