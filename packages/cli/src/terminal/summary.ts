/** A loop's state as lines of text. Every line starts with a word of ours or with a space. */
import { describeFailures, indent, oneLine } from "@hermes-loop/core/operations/text.ts"
import type { Activity } from "@hermes-loop/core/plugin/activity.ts"
import type { CheckView, LoopView } from "@hermes-loop/core/plugin/view.ts"
import { STATES } from "@hermes-loop/plugins/words/reports/states.ts"
import { type Words, wordsFor } from "../words/terminal.ts"
import { ending } from "./ending.ts"
import { clock, columns, spending } from "./layout.ts"
import { hanging, type Paint } from "./output.ts"

export const checkLine = (check: CheckView, words: Words, paint: Paint): string => {
  const mark =
    check.status === "pass"
      ? paint("green", "✓")
      : check.tolerated || check.advisory
        ? paint("yellow", "~")
        : paint("red", check.status === "error" ? "!" : "✗")
  return `${mark} ${oneLine(check.name)}  ${paint("dim", check.summary + (check.tolerated ? ` (${words.tolerated})` : ""))}`
}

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

const activityLine = ({ phase, since, text }: Activity, words: Words): string => {
  const lasted = spending({ seconds: (Date.now() - Date.parse(since)) / 1000, tokens: null, costUsd: null }, words)
  return [words.phase[phase], ...lasted, text].filter(Boolean).join(" · ")
}

/** All of one loop: enough for an agent that has lost its context to carry on. */
export const overview = (loop: LoopView, paint: Paint): string[] => {
  const words = wordsFor(loop.lang)
  const state = loop.waitingUntil
    ? `${words.state[loop.state]} (${words.waiting(clock(loop.waitingUntil))})`
    : words.state[loop.finishReason ?? loop.state]
  const step = `hermes-loop step ${loop.id} --action '…' --verdict continue|goal-met|blocked --signal pass|fail|none`
  const facts = [
    [words.now, loop.activity && activityLine(loop.activity, words)],
    [words.branch, loop.branch],
    [words.folder, loop.worktree],
    ["GOAL.md", loop.goalFile],
    [words.log, loop.agent && loop.logFile],
    [words.next, loop.state === "open" ? step : loop.state === "interrupted" ? loop.resumeCommand : null],
  ].flatMap(([label, value]) => (value ? [[paint("dim", label ?? ""), hanging(value)]] : []))
  const conditions = loop.conditions.map(
    ({ n, done, text, shownBy }) =>
      `${n}. [${done ? "x" : " "}] ${text}${done ? paint("dim", `  (${STATES[loop.lang].shownBy[shownBy]})`) : ""}`,
  )
  const commandOf = (name: string): string =>
    oneLine(loop.sources.find((source) => source.name === name)?.command ?? "")
  return [
    `${paint("bold", loop.id)}  ${[state, words.iteration(loop.currentIteration ?? loop.iterations.length, loop.maxIter), ...(loop.agent ? [loop.agent] : []), ...spending(loop, words)].join(" · ")}`,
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
      loop.iterations
        .slice(-5)
        .map(({ n, verdict, action }) => `${n}. (${verdict ? words.verdict[verdict] : "–"}) ${action}`),
      paint,
    ),
    ...(loop.finishReason ? ending(loop, paint) : whatRemains({ ...loop, conditions: [] }, loop.steering, paint)),
  ]
}
