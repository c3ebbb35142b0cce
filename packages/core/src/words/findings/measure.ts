/** What is said of `--measure` and its target. */
import type { Explained } from "../../domain/errors.ts"
import type { Target } from "../../domain/target.ts"
import { someOf } from "../../domain/text.ts"
import type { Lang } from "../../plugin/exec.ts"
import { type Names, wording } from "./wording.ts"

type Sentence = Readonly<Record<Lang, string>>

/** Why there is no figure to judge. */
export interface Trouble {
  readonly trouble: "no-sandbox" | "start-unread" | "result-unread" | "not-positive" | "units"
  readonly said?: string
}

export const troubleIn = ({ trouble, said }: Trouble): Sentence =>
  ({
    "no-sandbox": {
      en: "the starting code runs only in a sandbox, and this machine has none",
      ko: "시작 코드는 샌드박스에서만 실행하는데 이 머신에는 샌드박스가 없습니다",
    },
    "start-unread": { en: `no figure for the starting code: ${said}`, ko: `시작 코드의 수치가 없습니다: ${said}` },
    "result-unread": { en: `no figure for the new code: ${said}`, ko: `새 코드의 수치가 없습니다: ${said}` },
    "not-positive": {
      en: `the start is ${said}, and a multiple of that says nothing`,
      ko: `시작 값이 ${said}이므로 배수로는 비교할 수 없습니다`,
    },
    units: { en: `these units cannot be compared: ${said}`, ko: `서로 비교할 수 없는 단위입니다: ${said}` },
  })[trouble]

const ONE_NUMBER: Sentence = {
  en: "Have it print the number last, on stdout. It runs in a sandboxed copy of the project: give it a server with --prepare or --disposable.",
  ko: "숫자를 표준 출력의 맨 끝에 출력하게 하세요. 이 명령은 샌드박스 안의 프로젝트 사본에서 실행되므로, 서버가 필요하면 --prepare나 --disposable을 주세요.",
}

const REMEDIES: Partial<Record<Trouble["trouble"], Sentence>> = {
  "no-sandbox": {
    en: "See `hermes-loop doctor`. On a throwaway machine, give --disposable all.",
    ko: "`hermes-loop doctor`를 확인하세요. 버려도 되는 머신이라면 --disposable all을 주세요.",
  },
  "not-positive": {
    en: "Give an absolute target, such as --target '<200'.",
    ko: "--target '<200'처럼 절댓값으로 목표를 주세요.",
  },
  units: { en: "Give --target in the unit that is printed.", ko: "--target을 출력되는 단위로 주세요." },
}

export const cannotMeasure = (command: string, trouble: Trouble): Explained => {
  const remedy = REMEDIES[trouble.trouble] ?? ONE_NUMBER
  return {
    message: `--measure (${command}) cannot be judged: ${troubleIn(trouble).en}`,
    remedy: remedy.en,
    ko: { message: `--measure (${command})를 판정할 수 없습니다: ${troubleIn(trouble).ko}`, remedy: remedy.ko },
  }
}

const shown = (value: number, unit: string): string =>
  `${Number.isInteger(value) ? value : Number(value.toPrecision(6))}${unit === "" || unit === "x" || unit === "%" ? unit : ` ${unit}`}`

export const measuredAtStart = (value: number, unit: string, target: string): Sentence => ({
  en: `--measure reads ${shown(value, unit)} at the start. The target is ${target}.`,
  ko: `--measure의 시작 값은 ${shown(value, unit)}, 목표는 ${target}입니다.`,
})

interface Figures {
  readonly start: number
  readonly result: number
  readonly unit: string
  readonly target: Target
  readonly runs: number
  readonly hits: number
  readonly isNoisy: boolean
}

const SIGNS = { "<": "<", "<=": "≤", ">": ">", ">=": "≥" } as const

export const figures = ({ start, result, unit, target, runs, hits, isNoisy }: Figures): Sentence => {
  const ratio = start > 0 ? `${Number((result / start).toPrecision(3))}x; ` : ""
  const change = `${shown(start, unit)} → ${shown(result, unit)}`
  const goal = `${SIGNS[target.comparison]} ${shown(target.amount, target.unit)}`
  return {
    en: `${change} (${ratio}target ${goal}; median of ${runs} runs each)${isNoisy ? `: too noisy to tell, ${hits} of ${runs} met the target` : ""}`,
    ko: `${change} (${ratio}목표 ${goal}; 각 ${runs}회의 중앙값)${isNoisy ? `: 편차가 커서 판정할 수 없습니다. ${runs}회 중 ${hits}회만 목표에 닿았습니다` : ""}`,
  }
}

export const MEASURE = {
  "gain-may-be-in-helper": wording<{ files: Names }>({
    en: ({ files }) =>
      `The target is met only with the change to ${someOf(files)}, which nothing but the benchmark uses. It may be the workload or the timer. If it is product code, name it in \`codeFiles\`.`,
    ko: ({ files }) =>
      `벤치마크만 쓰는 파일(${someOf(files)})을 바꿔야 목표치에 닿습니다. 작업량이나 타이머를 바꾼 것일 수 있습니다. 제품 코드라면 \`codeFiles\`에 적으세요.`,
  }),
  "target-not-met": wording<{ command: string; summary: string; putBack: Names; isNoisy: boolean }>({
    en: ({ command, summary, putBack }) =>
      `\`${command}\` does not show that the target is met: ${summary}.${putBack.length > 0 ? ` It ran with these as they were at the start: ${someOf(putBack)}. If one is product code, the person has to name it in \`codeFiles\`.` : ""}`,
    ko: ({ command, summary, putBack }) =>
      `\`${command}\`의 결과로는 목표 달성이 확인되지 않습니다: ${summary}.${putBack.length > 0 ? ` 다음 파일은 시작할 때의 내용으로 실행했습니다: ${someOf(putBack)}. 이 중 제품 코드가 있다면 사용자가 \`codeFiles\`에 적어야 합니다.` : ""}`,
    order: {
      en: ({ isNoisy }) =>
        isNoisy
          ? "Gain more than the noise, or say blocked if the measurement has to be made steadier."
          : "Improve the code, and leave what measures it alone.",
      ko: ({ isNoisy }) =>
        isNoisy
          ? "편차보다 크게 개선하세요. 측정 자체를 안정시켜야 한다면 blocked로 답하세요."
          : "측정하는 쪽은 그대로 두고 코드를 개선하세요.",
    },
  }),
}
