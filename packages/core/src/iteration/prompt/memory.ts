/** What a fresh agent is told of the iterations before it. Each part has its own bound. */

import type { Iteration } from "../../domain/events.ts"
import { describeFailures } from "../../domain/failures.ts"
import { isRefusal } from "../../domain/findings/finding.ts"
import { textOf } from "../../domain/findings/show.ts"
import { type Loop, unheardNotes, validChecks } from "../../domain/loop.ts"
import { clip, clipMiddle, fitting, indent, oneLine, unique } from "../../domain/text.ts"
import { iterationView } from "../../domain/view.ts"
import type { Lang } from "../../plugin/exec.ts"

export interface Remembered {
  readonly changed: readonly { readonly path: string; readonly kind: string }[]
  readonly ownNotes: string
  /** Uncommitted at the start, or saved between two runs. */
  readonly personsFiles?: readonly string[]
}

const RECENT = 4
/** How far back refusals and denials are looked for. */
const LOOKED_BACK = 30

const bullets = (texts: readonly string[], bytes: number): string =>
  clip(texts.map((text) => `- ${indent(text).trim()}`).join("\n"), bytes)

/** As many as fit, and a count of the rest. */
const inLine = (texts: readonly string[], bytes: number): string => {
  const shown = fitting(
    texts.map((text) => `${oneLine(text)},`),
    bytes,
  )
  return shown.join(" ").replace(/,$/, "") + (shown.length < texts.length ? ` (+${texts.length - shown.length})` : "")
}

/** The newest notes that fit, since an answer given once still holds in a fresh context. */
const personsNotes = (loop: Loop): string => {
  const unheard = unheardNotes(loop)
  const newest = fitting(loop.notes.toReversed(), 4400).reverse()
  return bullets(
    newest.length >= unheard.length ? newest : unheard.map((note) => clip(note, 4400 / unheard.length)),
    4600,
  )
}

/** An approach not to try again: a claim that was refused, or work that was rolled back. */
const deadEnd = ({ action, verdict, findings, setAside }: Iteration, lang: Lang): string[] => {
  const refusal = verdict === "blocked" ? undefined : findings.find(isRefusal)
  if (refusal) return [`${clip(action, 100)} → ${clip(oneLine(textOf(refusal, lang)), 200)}`]
  return setAside ? [clip(action, 200)] : []
}

/** The advice in a remark is for the person, who may commit and push. The agent gets the fact. */
const withoutAdvice = (note: string, iteration: Iteration | undefined): string =>
  iteration?.remarks.includes(note) ? note.replace(/\. .*/s, ".") : note

const MARKS: Readonly<Record<string, string>> = { added: "A", deleted: "D" }

/** `share` scales the size of every part, from 0 to 1, but for the person's notes, which always get their room. */
export const memoryOf = (loop: Loop, { changed, ownNotes, personsFiles = [] }: Remembered, share: number): object => {
  const recent = loop.iterations.slice(-RECENT).map((iteration) => iterationView(iteration, loop.contract.lang))
  const newestFirst = loop.iterations.slice(-LOOKED_BACK).reverse()
  const [last, ...earlier] = newestFirst
  return {
    changed: inLine(
      changed.map(({ path, kind }) => `${MARKS[kind] ?? "M"} ${path}`),
      1200 * share,
    ),
    personsFiles: inLine(personsFiles, 600 * share),
    history: recent.map(({ n, action, next, setAside }) => ({
      n,
      action: clip(action, 250 * share),
      next: next && clip(next, 250 * share),
      setAside,
    })),
    setAsideFailures: last?.setAside && describeFailures(validChecks(loop, last), 700 * share),
    remarks: bullets(
      (recent.at(-1)?.notes ?? []).map((note) => withoutAdvice(note, last)),
      900 * share,
    ),
    tried: bullets(
      fitting(unique(earlier.flatMap((iteration) => deadEnd(iteration, loop.contract.lang))), 1000 * share),
      1100 * share,
    ),
    denied: inLine(
      unique(newestFirst.flatMap(({ denied, forbidden }) => [...denied, ...forbidden]))
        .filter((act) => !loop.driver?.allow.some((allowed) => act.startsWith(allowed)))
        .map((act) => `\`${clip(act, 100)}\``),
      1000 * share,
    ),
    refusals: bullets(recent.at(-1)?.refusals ?? [], Math.max(1800, 3500 * share)),
    ownNotes: ownNotes && clipMiddle(indent(ownNotes, "> "), 3000 * share),
    notes: personsNotes(loop),
  }
}
