/** What a person asked for cannot become a contract. */
import type { Explained } from "../../domain/errors.ts"

export const badInput = (message: string, keys: string): Explained => ({
  message,
  remedy: `The keys are: ${keys}.`,
  ko: { message, remedy: `쓸 수 있는 키: ${keys}` },
})

export const goalPastLimit = (): Explained => ({
  message: "The goal is past the limit of 256 KiB.",
  remedy: "Put the detail in a file of the project, and name that file in the goal.",
  ko: {
    message: "목표가 256 KiB 한도를 넘습니다.",
    remedy: "자세한 내용은 프로젝트의 파일에 적고, 목표에서는 그 파일을 가리키세요.",
  },
})

export const emptyGoal = (): Explained => ({
  message: "The goal is empty.",
  remedy: 'Say what should be true at the end: --goal "…".',
  ko: { message: "목표가 비어 있습니다.", remedy: '끝났을 때 무엇이 참이어야 하는지 적으세요: --goal "…"' },
})

export const noSuchCondition = (n: number): Explained => ({
  message: `There is no condition ${n} to drop.`,
  remedy: "`hermes-loop status ID` numbers the conditions.",
  ko: {
    message: `뺄 완료 조건 ${n}번이 없습니다.`,
    remedy: `완료 조건의 번호는 \`hermes-loop status ID\`에 나옵니다.`,
  },
})

export const incompleteCondition = (line: string): Explained => ({
  message: `The condition "${line}" is incomplete.`,
  remedy: "Write --condition TEXT, or TEXT :: COMMAND.",
  ko: {
    message: `완료 조건 "${line}"이(가) 완전하지 않습니다.`,
    remedy: "--condition TEXT 또는 TEXT :: COMMAND 꼴로 적으세요.",
  },
})

export const tooManyConditions = (): Explained => ({
  message: "That is past the limit of 200 conditions.",
  remedy: "Join some, or split the goal over several loops.",
  ko: { message: "완료 조건이 200개 한도를 넘습니다.", remedy: "몇 개를 합치거나, 목표를 여러 루프로 나누세요." },
})

export const badTarget = (typed: string): Explained => ({
  message: `--target "${typed}" does not say what to reach.`,
  remedy: "Give 0.5x for at most half of the start, 2x for at least twice, or a limit in quotes: '<200ms', '>0.9'.",
  ko: {
    message: `--target "${typed}"(으)로는 목표를 알 수 없습니다.`,
    remedy: "시작 값의 절반 이하는 0.5x, 두 배 이상은 2x로 주세요. 한계값은 따옴표로 감쌉니다: '<200ms', '>0.9'.",
  },
})

export const measureNeedsTarget = (): Explained => ({
  message: "--measure and --target go together.",
  remedy: 'Give both, as in --measure "node bench.js" --target 0.5x. To lift them, give "" for both.',
  ko: {
    message: "--measure와 --target은 함께 써야 합니다.",
    remedy: '--measure "node bench.js" --target 0.5x처럼 둘 다 주세요. 없애려면 둘 다 ""로 주세요.',
  },
})
