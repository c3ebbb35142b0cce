/** What the loop itself found, for a reviewer who has never used it. */

import { outcome, passedAs, weakestOf } from "../domain/outcome.ts"
import { someOf, unique } from "../domain/text.ts"
import { stillStanding } from "../plan/state/standing.ts"
import type { Lang } from "../plugin/exec.ts"
import type { LoopView, TestTally } from "../plugin/view.ts"
import { proposalWords } from "../words/proposal.ts"
import type { Ran } from "./checks.ts"

export interface Evidence {
  readonly lang: Lang
  readonly base: string
  /** The checks that were run on the result. */
  readonly checks: readonly Ran[]
  /** One for each commit. */
  readonly loops: readonly LoopView[]
  /** The titles of the tasks that have no commit, where only the agent says that none was needed. */
  readonly unchanged?: readonly string[] | undefined
  readonly plan?:
    | { readonly tasks: readonly { readonly manual: readonly string[] }[]; readonly unread: readonly string[] }
    | undefined
}

const MOST_LINES = 12

const inBackticks = (command: string): string => (command.includes("`") ? command : `\`${command}\``)

/** Such as `condition-1`, which means nothing to a reviewer. */
const withCommands = (text: string, { sources }: LoopView): string =>
  text.replace(/\b[a-z]+-\d+\b|^verify\b|(?<=[:,(] ?)verify\b/g, (name) => {
    const command = sources.find((source) => source.name === name)?.command
    return command ? inBackticks(command) : name
  })

const isInAttention = ({ attention }: LoopView, ...texts: readonly string[]): boolean =>
  attention.some((item) => texts.every((text) => item.text.includes(text)))

/** Blocks of Markdown. `text` makes outside text safe to be in one. */
export const evidenceOf = (
  { lang, base, checks, loops, unchanged = [], plan }: Evidence,
  text: (outside: string) => string,
): string[] => {
  const say = proposalWords(lang).body
  const part = (label: string, lines: readonly string[]): string[] => {
    const all = unique(lines)
    const more = all.length > MOST_LINES ? [say.more(all.length - MOST_LINES)] : []
    const list = [...all.slice(0, MOST_LINES), ...more].map((line) => `- ${line}`)
    return all.length > 0 ? [`**${label}**`, list.join("\n")] : []
  }
  /** A line that does not hold for every commit names those that it is about, by number. */
  const ofEach = (linesOf: (loop: LoopView) => readonly string[]): string[] => {
    const all = loops.flatMap((loop, index) =>
      unique(linesOf(loop)).map((line) => ({ line: text(withCommands(line, loop)), n: `${index + 1}` })),
    )
    return [...Map.groupBy(all, ({ line }) => line)].map(([line, same]) =>
      same.length >= loops.length
        ? line
        : `(${someOf(
            same.map(({ n }) => n),
            10,
          )}) ${line}`,
    )
  }
  const named = (tally: TestTally | undefined, sentence: (tests: string) => string): string[] => {
    if (!tally?.count) return []
    const names = tally.names.slice(0, 3)
    return [
      sentence([...names, ...(tally.count > names.length ? [say.more(tally.count - names.length)] : [])].join("; ")),
    ]
  }
  const checkLine = ({ name, command, condition, isHidden, status, tolerated, summary, metrics }: Ran): string => {
    const what = isHidden ? say.holdout : command ? inBackticks(command) : name
    const result = tolerated ? say.failsAsBefore : say.status[status]
    const counts = Object.keys(metrics).length > 0 ? ` (${summary})` : ""
    return `${condition ? `${text(condition)}: ` : ""}${text(what)} ${text(result + counts)}`
  }
  /** One edit in many places is one line. */
  const approved = ({ approval }: LoopView): string[] =>
    [...Map.groupBy(approval?.items ?? [], (item) => item.group ?? item.text)].flatMap(([change, items]) => {
      const files = unique(items.flatMap(({ group, file }) => (group && file) || []))
      const reasons = items.flatMap(({ reason }) => (reason ? say.reason(reason) : []))
      return [say.approved(files.length > 0 ? `${change} (${someOf(files, 3)})` : change), ...reasons]
    })
  const attentionOf = (loop: LoopView): LoopView["attention"] => stillStanding(loop.attention, checks)

  const look = ofEach((loop) => [
    ...attentionOf(loop).map((item) => item.text),
    ...loop.reviewer.findings
      .filter(({ state }) => state === "opinion" || state === "shown")
      .filter((finding) => !isInAttention(loop, finding.text))
      .map((finding) => say.finding(finding.text)),
    ...loop.review.filter(({ kind }) => kind === "flaky").map((item) => item.text),
    ...loop.checks
      .filter((one) => one.advisory && one.status !== "pass" && !isInAttention(loop, one.name, one.summary))
      .map((one) => `${one.name}: ${one.summary}`),
    ...approved(loop),
  ])
  const shown = ofEach(({ checks: atClaim, tests, probes, conditions }) => [
    ...atClaim.filter(({ name }) => name === "measure").map(({ summary }) => say.measured(summary)),
    ...conditions
      .filter((one) => one.shownBy === "command" && !checks.some(({ condition }) => condition === one.text))
      .map((one) => say.earlier(one.text)),
    ...named(tests?.fixed, say.fixed),
    ...named(tests?.added, say.added),
    ...(probes.length > 0 ? [say.probes(probes.filter((one) => one.outcome === "noticed").length, probes.length)] : []),
  ])
  const notChecked = ofEach((loop) => [
    ...(loop.proof === "proven" || checks.length === 0 ? [] : [say.noProof]),
    ...loop.review
      .filter((item) => item.kind === "not-verified" && !loop.attention.some((other) => other.text === item.text))
      .map((item) => item.text),
    ...loop.conditions.filter(({ shownBy }) => shownBy === "word").map((condition) => say.onlyWord(condition.text)),
  ])
  const leftOver = [
    ...(plan?.tasks.flatMap(({ manual }) => manual.map(say.manual)) ?? []),
    ...unchanged.map(say.unchanged),
    ...(plan?.unread.map(say.unread) ?? []),
  ]
  const reviews = ofEach(({ reviewer, exam }) => [
    say.reviewer[reviewer.result],
    ...(exam?.tests ? [say.exam(exam.tests - exam.failed.length, exam.tests)] : []),
  ])
  // As in the loop's own headline, but that later commits on its branch are left out here, and so are no drift.
  const { kind } = weakestOf([
    ...loops.map((loop) => outcome(passedAs({ ...loop, attention: attentionOf(loop) }))),
    ...unchanged.map(() => outcome("unreviewed")),
  ])
  return [
    `## ${say.evidence}: ${say.headline[kind]}`,
    ...part(say.look, look),
    ...part(say.ran(text(base)), checks.map(checkLine)),
    ...part(say.shown, shown),
    ...part(say.notRun, [...(checks.length === 0 ? [say.noChecks] : []), ...leftOver.map(text), ...notChecked]),
    ...part(say.reviewed, reviews),
  ]
}
