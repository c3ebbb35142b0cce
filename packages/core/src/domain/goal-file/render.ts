import { goalFileWords } from "../../words/goal-file.ts"
import type { Condition } from "../contract.ts"
import type { Iteration } from "../events.ts"
import type { Loop } from "../loop.ts"
import { commandLine, oneLine } from "../text.ts"

const fenceFor = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least))

const code = (text: string): string => {
  const fence = fenceFor(text, 1)
  return fence.length > 1 ? `${fence} ${oneLine(text)} ${fence}` : `\`${oneLine(text)}\``
}

/** Anything but one line of prose is fenced, so that its headings and boxes stay part of the goal. */
const goalBlock = (goal: string): string =>
  /^\p{L}[^\n]*[^:]$/u.test(goal) && /\s.*\s/.test(goal)
    ? goal
    : `${fenceFor(goal, 3)}text\n${goal}\n${fenceFor(goal, 3)}`

export const conditionLine = ({ text, check }: Condition): string =>
  check ? `${text} :: ${code(check.command)}` : text

export const verificationLines = (loop: Loop): string[] => {
  const own = new Set(loop.conditions.map((condition) => condition.check?.name))
  const lines = loop.sources
    .filter((source) => !own.has(source.name))
    .map(({ name, command }) => (command === null ? `- ${name}` : `- ${name}: ${code(command)}`))
  const { measure, target } = loop.contract
  if (measure) lines.push(`- measure: ${code(measure)} → ${code(target ?? "")}`)
  const say = goalFileWords(loop.contract.lang)
  const prepared = loop.contract.prepare ? [say.prepared(code(commandLine("check", loop.id)))] : []
  return lines.length > 0 ? [...prepared, ...lines] : [say.noChecks]
}

/** The whole log is rendered after every iteration, so a long loop would make each line hundreds of times. */
const logLines = new WeakMap<Iteration, string>()

const logLine = ({ n, verdict, action, checks }: Iteration): string => {
  const counted = checks.filter(({ advisory }) => !advisory)
  const passing = counted.filter(({ status }) => status === "pass").length
  const evidence = counted.length > 0 ? ` → ${passing}/${counted.length} ${passing < counted.length ? "✗" : "✓"}` : ""
  return `${n}. (${verdict ?? "–"}) ${action}${evidence}`
}

/** `mask` is for the commands, which are stored as typed. */
export const renderGoalFile = (loop: Loop, mask: (text: string) => string): string => {
  const say = goalFileWords(loop.contract.lang)
  const boxes = loop.conditions.flatMap((condition) => [
    `- [${condition.done ? "x" : " "}] ${conditionLine(condition)}`,
    ...(condition.tests ?? []).map((name) => `  - test: ${name}`),
  ])
  const blocks = [
    `# ${loop.id}`,
    `<!-- ${say.hint} -->`,
    `## ${say.goal}`,
    goalBlock(loop.contract.goal),
    `## ${say.conditions}`,
    mask(boxes.join("\n")),
    `## ${say.verification}`,
    mask(verificationLines(loop).join("\n")),
    `## ${say.log}`,
    loop.iterations.map((iteration) => logLines.getOrInsertComputed(iteration, logLine)).join("\n"),
  ]
  return `${blocks.filter(Boolean).join("\n\n")}\n`
}
