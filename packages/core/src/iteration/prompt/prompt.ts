/** The prompt of a headless iteration: the goal, the terms, what still fails, and what earlier iterations did. */
import * as Effect from "effect/Effect"
import type { Driver } from "../../domain/contract.ts"
import { awaitsClaim } from "../../domain/decide.ts"
import { duration } from "../../domain/duration.ts"
import { describeFailures } from "../../domain/failures.ts"
import { conditionLine, verificationLines } from "../../domain/goal-file/render.ts"
import { currentChecks, goalFileOf, type Loop, maxIterOf, notesFileOf, offered, viewsOf } from "../../domain/loop.ts"
import { reviewerOf } from "../../domain/reviewer.ts"
import { byteLength, clip, commandLine, fitting, indent, oneLine, plain } from "../../domain/text.ts"
import type { Lang } from "../../plugin/exec.ts"
import { type Conventions, conventionsOf } from "../../services/conventions.ts"
import { Git } from "../../services/Git.ts"
import type { Steps } from "../../services/program.ts"
import { type Mask, Redaction } from "../../services/Redaction.ts"
import type { Storage } from "../../services/Storage.ts"
import { messages } from "../../words/messages.ts"
import { agentNotes, textIn } from "../notes.ts"
import { memoryOf, type Remembered } from "./memory.ts"
import en from "./prompt.en.hbs" with { type: "text" }
import ko from "./prompt.ko.hbs" with { type: "text" }

type Template = (facts: object) => string

export interface Call {
  readonly driver: Driver
  readonly seconds: number
  readonly structuredClaim: boolean
  /** The files that a merge left with conflicts. */
  readonly conflicts?: readonly string[]
}

/** The bytes that a prompt may hold beside the goal, the plan and the conditions. An adapter adds a little more. */
const ROOM = 14.5 * 1024
/** In a prompt that is too long, the memory of earlier iterations shrinks until the failures have this many bytes. */
const LEAST_FOR_FAILURES = 3000
const MOST_FOR_FAILURES = 9000
/** The sizes of that memory which are tried, as parts of its full size. */
const SHARES = [1, 0.5, 0.2]

const compiled: Partial<Record<Lang, Template>> = {}

const compile = async (lang: Lang): Promise<Template> => {
  const { default: handlebars } = await import("handlebars")
  return handlebars.compile({ en, ko }[lang], { noEscape: true, data: false, knownHelpersOnly: true })
}

const commands = (lines: readonly string[], mask: Mask): string =>
  clip(mask(lines.map((line) => `\`${line}\``).join(", ")), 400)

const termsOf = (loop: Loop, { driver, seconds, structuredClaim, conflicts = [] }: Call, mask: Mask): object => {
  const { contract } = loop
  return {
    n: loop.iterations.length + 1,
    maxIter: maxIterOf(loop),
    timeLimit: duration(seconds, Math.floor),
    idleLimit: driver.idleTimeout && duration(driver.idleTimeout, Math.floor),
    goalFile: goalFileOf(loop),
    notesFile: notesFileOf(loop),
    start: loop.origin.commit?.slice(0, 12),
    // The starting tree also holds what the person had not committed.
    restore: `git restore --source=${loop.origin.tree.slice(0, 12)} FILE`,
    prepared: contract.prepare && commandLine("check", loop.id),
    conflicts: clip(mask(conflicts.join(", ")), 600),
    package: contract.package,
    checks: loop.sources.length > 0 && clip(mask(verificationLines(loop).join("\n")), 800),
    final: commands(contract.final, mask),
    measure: contract.measure && commands([contract.measure], mask),
    target: contract.target,
    allow: commands(driver.allow, mask),
    protect: clip(contract.protect.join(", "), 300),
    allowTestChanges: clip(contract.allowTestChanges.join(", "), 300),
    requireProof: contract.requireProof,
    awaitsTests: contract.awaitsTests,
    reviewed: reviewerOf({ contract, driver }) !== undefined,
    title: clip(offered(loop, "title") ?? "", 120),
    structuredClaim,
    field: structuredClaim
      ? { action: "action", testChanges: "testChanges", title: "title", summary: "summary" }
      : { action: "ACTION", testChanges: "TEST-CHANGES", title: "TITLE", summary: "SUMMARY" },
  }
}

/** A template that is cut short is still named, so that the agent can read the rest. */
const conventionsAt = ({ subjects, template }: Conventions, share: number, mask: Mask): object => ({
  subjects: fitting(
    subjects.slice(0, 10).map((subject) => `- ${mask(oneLine(subject))}`),
    700 * share,
  ).join("\n"),
  templatePath: template && clip(oneLine(template.path), 100),
  template: template && clip(indent(mask(plain(template.text)).trim(), "> "), 2500 * share),
})

interface Known extends Remembered {
  readonly plan?: string | undefined
  readonly conventions?: Conventions
}

export const renderPrompt = async (
  loop: Loop,
  call: Call,
  { plan, conventions, ...remembered }: Known,
  mask: Mask,
): Promise<string> => {
  const { goal, lang, detected } = loop.contract
  compiled[lang] ??= await compile(lang)
  const template = compiled[lang]
  // At the start, no failure is new.
  const all = currentChecks(loop).map((check) => (loop.baseline.includes(check) ? { ...check, newFailures: 0 } : check))
  const checks = all.filter(({ advisory }) => !advisory)
  const conditions = mask(loop.conditions.map((one) => `- [${one.done ? "x" : " "}] ${conditionLine(one)}`).join("\n"))
  const fixed = {
    ...termsOf(loop, call, mask),
    goal,
    plan,
    conditions,
    hasPast: loop.origin.commit !== null || remembered.changed.length > 0,
    tolerated: checks.some((check) => check.tolerated) || (detected && loop.iterations.length === 0),
    awaitsClaim: awaitsClaim(loop),
  }
  const mostBytes = ROOM + byteLength([goal, plan, ...loop.conditions.map(({ text }) => text)].join(""))
  const advisory = all.filter((check) => check.advisory)
  const factsAt = (share: number): object => ({
    ...fixed,
    ...memoryOf(loop, remembered, share),
    ...(conventions && conventionsAt(conventions, share, mask)),
    advice: describeFailures(advisory, 1500 * share),
  })
  const withFailures = (facts: object, room: number): string =>
    template({ ...facts, failures: describeFailures(checks, room, messages(lang).failedAtStart) })

  const whole = withFailures(factsAt(1), MOST_FOR_FAILURES)
  if (byteLength(whole) <= mostBytes) return whole
  let facts = {}
  let room = 0
  for (const share of SHARES) {
    facts = factsAt(share)
    room = mostBytes - byteLength(template({ ...facts, failures: "-" }))
    if (room >= LEAST_FOR_FAILURES) break
  }
  return withFailures(facts, Math.min(MOST_FOR_FAILURES, Math.max(200, room)))
}

export const promptFor = Effect.fnUntraced(function* (
  loop: Loop,
  call: Call,
): Steps<string, Git | Redaction | Storage> {
  const git = yield* Git
  const { mask } = yield* Redaction
  const changes = yield* git.changedSoFar(loop)
  const changed = changes.map((change) => ({ ...change, path: mask(change.path) }))
  const personsFiles = (yield* git.personsFiles(loop)).map(mask)
  const ownNotes = yield* agentNotes(loop)
  const plan = loop.contract.plan ? yield* textIn(`${viewsOf(loop)}/PLAN.md`) : undefined
  const conventions = yield* conventionsOf(loop.project, loop.origin.commit)
  return yield* Effect.promise(() =>
    renderPrompt(loop, call, { changed, ownNotes, personsFiles, conventions, plan: plan?.trim() }, mask),
  )
})
