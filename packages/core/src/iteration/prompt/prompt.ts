import * as Effect from "effect/Effect"
import { describeFailures } from "../../domain/failures.ts"
import { conditionLine, verificationLines } from "../../domain/goal-file/render.ts"
import { currentChecks, goalFileOf, type Loop, maxIterOf, unheardNotes } from "../../domain/loop.ts"
import { byteLength, clip, fitting, indent } from "../../domain/text.ts"
import { iterationView } from "../../domain/view.ts"
import type { Lang } from "../../plugin/exec.ts"
import type { Mask } from "../../services/Redaction.ts"
import en from "./prompt.en.hbs" with { type: "text" }
import ko from "./prompt.ko.hbs" with { type: "text" }

type Template = (facts: object) => string

/** What a prompt may hold beside the goal and the conditions, less a little for what an agent's adapter adds. */
const ROOM = 15 * 1024
const RECENT = 4

const compiled: Partial<Record<Lang, Template>> = {}

const templateFor = async (lang: Lang): Promise<Template> => {
  compiled[lang] ??= (await import("handlebars")).default.compile({ en, ko }[lang], { noEscape: true })
  return compiled[lang]
}

const bullets = (texts: readonly string[], bytes: number): string =>
  clip(texts.map((text) => `- ${indent(text).trim()}`).join("\n"), bytes)

/** The newest notes that fit, since an answer given once still holds in a fresh context. */
const notesOf = (loop: Loop): string => {
  const unheard = unheardNotes(loop)
  const newest = fitting(loop.notes.toReversed(), 4400).reverse()
  return bullets(
    newest.length >= unheard.length ? newest : unheard.map((note) => clip(note, 4400 / unheard.length)),
    4600,
  )
}

export const promptFor = (loop: Loop, mask: Mask): Effect.Effect<string> =>
  Effect.promise(async () => {
    const { goal, lang, protect, allowTestChanges, requireProof } = loop.contract
    const template = await templateFor(lang)
    const recent = loop.iterations.slice(-RECENT).map((iteration) => iterationView(iteration, lang))
    const checks = currentChecks(loop)
    const facts = {
      n: loop.iterations.length + 1,
      maxIter: maxIterOf(loop),
      goal,
      goalFile: goalFileOf(loop),
      conditions: mask(loop.conditions.map((one) => `- [${one.done ? "x" : " "}] ${conditionLine(one)}`).join("\n")),
      checks: loop.sources.length > 0 && clip(mask(verificationLines(loop).join("\n")), 800),
      tolerated: checks.some((check) => check.tolerated) || (loop.contract.detected && loop.iterations.length === 0),
      history: recent.map(({ n, action, next, setAside }) => ({
        n,
        action: clip(action, 250),
        next: next && clip(next, 250),
        setAside,
      })),
      setAsideFailures: recent.at(-1)?.setAside && describeFailures(recent.at(-1)?.checks ?? [], 700),
      refusals: bullets(recent.at(-1)?.refusals ?? [], 1800),
      remarks: bullets(recent.at(-1)?.notes ?? [], 700),
      notes: notesOf(loop),
      protect: clip(protect.join(", "), 300),
      allowTestChanges: clip(allowTestChanges.join(", "), 300),
      requireProof,
    }
    const given = byteLength(goal) + loop.conditions.reduce((sum, { text }) => sum + byteLength(text), 0)
    const room = ROOM + given - byteLength(template({ ...facts, failures: "-" }))
    return template({ ...facts, failures: describeFailures(checks, Math.min(9000, Math.max(200, room))) })
  })
