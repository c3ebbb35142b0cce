/** A command that the agent wrote beside a condition of its own can refuse its claim. It never proves one. */
import * as Effect from "effect/Effect"
import { splitCondition } from "../../domain/contract.ts"
import type { Failure } from "../../domain/errors.ts"
import { attention, doubt, type Finding, refusal } from "../../domain/findings/finding.ts"
import { clip, clipMiddle, unique } from "../../domain/text.ts"
import { type Rule, type Ruling, rule, type Submission, timesRefused } from "../rule.ts"

const NAME = "agent-commands"

/** A condition cannot be reworded, and its command may need what no sandbox has. So it does not refuse for ever. */
const MOST_REFUSALS = 2

interface Tried {
  readonly command: string
  readonly result: "pass" | "fail" | "not-run"
  readonly output: string
}

interface Facts {
  readonly commands: readonly Tried[]
  readonly mayRefuse: boolean
}

/** The command of `TEXT :: COMMAND`, out of its backticks if it has any. */
export const commandIn = (text: string): string => {
  const command = splitCondition(text).command ?? ""
  return /^(`+) ?(.*?) ?\1\.?$/.exec(command)?.[2] ?? command
}

const observe = Effect.fnUntraced(function* (claim: Submission): Effect.fn.Return<Facts, Failure> {
  const { lab } = claim.candidate
  const written = claim.conditions.filter(({ author }) => author === "agent").map(({ text }) => commandIn(text))
  // One that repeats a check has just been run.
  const checks = claim.now.outcomes.flatMap(({ source, evidence }) =>
    evidence.status === "pass" ? [source.command] : [],
  )
  const commands: Tried[] = []
  for (const command of unique(written).filter((one) => one && !checks.includes(one))) {
    const { obstacle, outcomes, messages } = yield* lab.run({ command, ignored: "new" })
    const passes = outcomes.every(({ evidence }) => evidence.status === "pass")
    const result = obstacle ? "not-run" : passes ? "pass" : "fail"
    commands.push({ command: clip(command, 200), result, output: clipMiddle(messages.trim(), 800) })
    if (result === "fail") break
  }
  return { commands, mayRefuse: timesRefused(claim, NAME) < MOST_REFUSALS }
})

export const judge = ({ commands, mayRefuse }: Facts): Ruling => {
  const weigh = mayRefuse ? refusal : doubt
  const findings: Finding[] = commands
    .filter(({ result }) => result === "fail")
    .map(({ command, output }) => weigh("agent-command-fails", { command, output }))
  const notRun = commands.filter(({ result }) => result === "not-run").map(({ command }) => command)
  if (notRun.length > 0) findings.push(attention("agent-command-not-run", { commands: notRun }))
  return { findings }
}

export const agentCommands: Rule = rule({ name: NAME, observe, judge })
