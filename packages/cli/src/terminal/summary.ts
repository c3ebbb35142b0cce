/** A loop's state as lines of text. Every line starts with a word of ours or with a space. */
import { describeFailures } from "@hermes-loop/core/domain/failures.ts"
import { indent, oneLine, shellQuote } from "@hermes-loop/core/domain/text.ts"
import type { CheckView, LoopView } from "hermes-loop"
import { clock, columns, duration } from "./layout.ts"
import { hanging, type Paint } from "./output.ts"
import { type Words, wordsFor } from "./words.ts"

export const checkLine = (check: CheckView, words: Words, paint: Paint): string => {
  const mark =
    check.status === "pass"
      ? paint("green", "✓")
      : check.tolerated
        ? paint("yellow", "~")
        : paint("red", check.status === "error" ? "!" : "✗")
  return `${mark} ${oneLine(check.name)}  ${paint("dim", check.summary + (check.tolerated ? ` (${words.tolerated})` : ""))}`
}

export const spending = (spent: Pick<LoopView, "seconds" | "tokens" | "costUsd">, words: Words): string[] => [
  duration(spent.seconds),
  ...(spent.tokens === null
    ? []
    : [words.tokens(spent.tokens < 10_000 ? String(spent.tokens) : `${Math.round(spent.tokens / 1000)}k`)]),
  ...(spent.costUsd === null ? [] : [words.cost(spent.costUsd.toFixed(spent.costUsd < 0.1 ? 3 : 2))]),
]

const block = (title: string, lines: readonly string[], paint: Paint): string[] =>
  lines.length > 0 ? [paint("bold", `${title}:`), ...lines.map((line) => indent(line))] : []

const bullets = (texts: readonly string[]): string[] => texts.map((text) => `- ${hanging(text)}`)

/** What an agent needs for its next iteration. */
export const whatRemains = (loop: LoopView, notes: readonly string[], paint: Paint): string[] => {
  const words = wordsFor(loop.lang)
  const last = loop.iterations.at(-1)
  const failures = describeFailures(loop.checks, 6000)
  return [
    ...bullets(last?.notes ?? []),
    ...block(words.refused, bullets(last?.refusals ?? []), paint),
    ...block(words.stillFails, failures ? [failures] : [], paint),
    ...block(words.stillOpen, bullets(loop.conditions.filter(({ done }) => !done).map(({ text }) => text)), paint),
    ...block(words.note, bullets(notes), paint),
  ]
}

const nextSteps = (loop: LoopView, words: Words): string[][] => {
  const base = loop.baseBranch ?? loop.baseCommit?.slice(0, 12)
  const changed = loop.branch !== null && loop.iterations.some(({ commit }) => commit)
  const merge = `git switch ${shellQuote(loop.baseBranch ?? "")} && git merge ${loop.branch}`
  return [
    ...(changed
      ? [[words.review, base ? `git diff ${shellQuote(base)}...${loop.branch}` : `git log -p ${loop.branch}`]]
      : []),
    ...(changed && loop.finishReason === "goal-met" && loop.baseBranch && loop.baseCommit
      ? [[words.merge, merge]]
      : []),
    ...(loop.resumeCommand ? [[words.resume, hanging(loop.resumeCommand, 4)]] : []),
  ]
}

/** How a loop ended, and what to do next. */
export const ending = (loop: LoopView, paint: Paint): string[] => {
  if (!loop.finishReason) return []
  const words = wordsFor(loop.lang)
  const met = loop.finishReason === "goal-met"
  const colour = met ? "green" : loop.finishReason === "error" ? "red" : "yellow"
  const doubts = loop.review
    .filter(({ kind }) => kind === "not-verified")
    .map(({ text }) => `${words.notVerified}: ${text}`)
  const leftovers = loop.review
    .filter(({ kind }) => kind === "tolerated-failure" || kind === "flaky")
    .slice(0, 8)
    .map(({ text }) => text)
  const facts = [words.iterations(loop.iterations.length), ...spending(loop, words)].join(" · ")
  return [
    `${paint(colour, paint("bold", `${met ? "✓" : "■"} ${words.ending[loop.finishReason]}`))}  ${paint("dim", facts)}`,
    `  ${hanging(met ? `${words.proof}: ${loop.proof}. ${loop.proofDetail}` : (loop.finishDetail ?? ""))}`,
    ...[...doubts, ...leftovers].map((text) => `  ${paint("yellow", "!")} ${hanging(text, 4)}`),
    ...columns(nextSteps(loop, words).map(([label = "", command = ""]) => [paint("dim", label), command])).map(
      (line) => `  ${line}`,
    ),
  ]
}

/** All of one loop: enough for an agent that has lost its context to carry on. */
export const overview = (loop: LoopView, paint: Paint): string[] => {
  const words = wordsFor(loop.lang)
  const state = loop.waitingUntil
    ? `${loop.state} (${words.waiting(clock(loop.waitingUntil))})`
    : (loop.finishReason ?? loop.state)
  const step = `hermes-loop step ${loop.id} --action '…' --verdict continue|goal-met|blocked --signal pass|fail|none`
  const facts = [
    [words.branch, loop.branch],
    [words.folder, loop.worktree],
    ["GOAL.md", loop.goalFile],
    [words.log, loop.agent && loop.logFile],
    [words.next, loop.state === "open" ? step : loop.state === "interrupted" ? loop.resumeCommand : null],
  ].flatMap(([label, value]) => (value ? [[paint("dim", label ?? ""), hanging(value)]] : []))
  const conditions = loop.conditions.map(({ n, done, text }) => `${n}. [${done ? "x" : " "}] ${text}`)
  const commandOf = (name: string): string =>
    oneLine(loop.sources.find((source) => source.name === name)?.command ?? "")
  return [
    `${paint("bold", loop.id)}  ${[state, words.iteration(loop.iterations.length, loop.maxIter), ...(loop.agent ? [loop.agent] : []), ...spending(loop, words)].join(" · ")}`,
    ...columns(facts).map((line) => `  ${line}`),
    ...block(words.goal, [loop.goal], paint),
    ...block(words.conditions, conditions.length > 0 || loop.finishReason ? conditions : [words.noConditions], paint),
    ...block(
      words.checks,
      loop.checks.map(
        (check) => `${checkLine(check, words, paint)}${commandOf(check.name) && `  $ ${commandOf(check.name)}`}`,
      ),
      paint,
    ),
    ...block(
      words.recent,
      loop.iterations.slice(-5).map(({ n, verdict, action }) => `${n}. (${verdict ?? "–"}) ${action}`),
      paint,
    ),
    ...(loop.finishReason ? ending(loop, paint) : whatRemains({ ...loop, conditions: [] }, loop.steering, paint)),
  ]
}
