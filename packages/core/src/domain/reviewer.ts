/** Who reviews a loop, and who writes its exam. */
import type { Writer } from "../plugin/toolchain.ts"
import type { Loop } from "./loop.ts"

/** Nothing says that a command or a plugin's agent can do a job other than the one that it was written for. */
const REVIEW_BY_DEFAULT = ["claude", "codex", "gemini", "opencode", "acp"]

const named = (agent: string | null, model: string | null, command: string | null): Writer | undefined =>
  command ? { command } : agent ? { agent, model: model ?? undefined } : undefined

export const reviewerOf = ({ contract, driver }: Pick<Loop, "contract" | "driver">): Writer | undefined => {
  if (contract.review === false) return undefined
  const own =
    driver && REVIEW_BY_DEFAULT.includes(driver.agent)
      ? named(driver.agent, contract.reviewModel ?? driver.model, null)
      : undefined
  return named(contract.review, contract.reviewModel, contract.reviewCmd) ?? own
}

export const examinerOf = ({ exam, examModel, examCmd }: Loop["contract"]): Writer | undefined =>
  named(exam, examModel, examCmd)
