/** Puts findings into words, for a person or for the agent. */
import type { Attention } from "../../plugin/attention.ts"
import type { Lang } from "../../plugin/exec.ts"
import type { LoopView } from "../../plugin/view.ts"
import { WORDINGS } from "../../words/findings/index.ts"
import { EXPLAIN } from "../../words/findings/test-changes.ts"
import type { Wording } from "../../words/findings/wording.ts"
import { type Finding, needsAttention } from "./finding.ts"

/** A finding's data was typed by its kind when it was made. */
const wordingOf = ({ kind }: Finding): Wording<unknown> | undefined =>
  (WORDINGS as Readonly<Record<string, Wording<never>>>)[kind] as Wording<unknown> | undefined

export const textOf = (finding: Finding, lang: Lang): string => wordingOf(finding)?.[lang](finding.data) ?? finding.kind

export const textOfAll = (findings: readonly Finding[], lang: Lang): string =>
  findings.map((finding) => textOf(finding, lang)).join(" ")

/** A refusal as the agent reads it: what was found, and what to do about it. */
export const forAgent = (finding: Finding, lang: Lang, byStep = false): string => {
  const { order, explainable } = wordingOf(finding) ?? {}
  return [textOf(finding, lang), order?.[lang](finding.data), explainable && EXPLAIN[lang](byStep)]
    .filter(Boolean)
    .join(" ")
}

const labelOf = (finding: Finding): string => {
  const label = wordingOf(finding)?.label ?? "not-verified"
  return typeof label === "string" ? label : label(finding.data)
}

export const attentionIn = (findings: readonly Finding[], lang: Lang): Attention[] =>
  findings.filter(needsAttention).map((finding) => ({
    kind: labelOf(finding),
    text: textOf(finding, lang),
    file: finding.subjects[0]?.file ?? null,
    line: finding.subjects[0]?.line ?? null,
  }))

export const notVerifiedIn = (findings: readonly Finding[], lang: Lang): string[] =>
  attentionIn(findings, lang)
    .filter(({ kind }) => kind === "not-verified")
    .map(({ text }) => text)

export const upkeepIn = (findings: readonly Finding[], lang: Lang): LoopView["upkeep"] =>
  findings
    .filter(({ weight }) => weight === "upkeep")
    .map((finding) => ({ text: textOf(finding, lang), file: finding.subjects[0]?.file ?? null }))
