/** What was typed names no loop or plan, or more than one. */
import type { Explained } from "../../domain/errors.ts"

export const noLoop = (typed: string | undefined, project: string): Explained => {
  const name = typed ? `"${typed}" ` : ""
  return {
    message: `There is no loop ${name}in ${project}.`,
    remedy: "`hermes-loop status` lists the loops, and `hermes-loop run` or `init` starts one.",
    ko: {
      message: `${project}에 ${name}루프가 없습니다.`,
      remedy: "루프 목록은 `hermes-loop status`로 보고, 새 루프는 `hermes-loop run`이나 `init`으로 시작합니다.",
    },
  }
}

export const isAPlan = (id: string): Explained => ({
  message: `${id} is a plan, and this operation takes a loop.`,
  remedy: `\`hermes-loop status ${id}\` lists its loops, and \`hermes-loop plan FILE\` goes on with it.`,
  ko: {
    message: `${id}은(는) 계획인데, 이 작업에는 루프가 필요합니다.`,
    remedy: `그 루프들은 \`hermes-loop status ${id}\`로 보고, 계획은 \`hermes-loop plan FILE\`로 이어 갑니다.`,
  },
})

export const severalLoops = (ids: string): Explained => ({
  message: `Several loops could be meant: ${ids}.`,
  remedy: "Give an ID, or a part that only one has.",
  ko: { message: `해당하는 루프가 여럿입니다: ${ids}`, remedy: "ID나, 한 루프에만 있는 ID의 일부를 적으세요." },
})

export const noPlan = (typed: string): Explained => ({
  message: `There is no plan "${typed}".`,
  remedy: "`hermes-loop status` lists the plans.",
  ko: { message: `"${typed}" 계획이 없습니다.`, remedy: "계획 목록은 `hermes-loop status`로 봅니다." },
})

export const severalPlans = (ids: string): Explained => ({
  message: `Several plans could be meant: ${ids}.`,
  remedy: "`hermes-loop status` lists the plans.",
  ko: { message: `해당하는 계획이 여럿입니다: ${ids}`, remedy: "계획 목록은 `hermes-loop status`로 봅니다." },
})

export const noTaskStarted = (id: string): Explained => ({
  message: `No task of ${id} has started yet.`,
  remedy: `Start it with: hermes-loop resume ${id}`,
  ko: { message: `${id} 계획은 아직 시작한 작업이 없습니다.`, remedy: `시작하려면: hermes-loop resume ${id}` },
})
