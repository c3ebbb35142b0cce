/**
 * Code that may have turned a check green without doing the work. Where it can be taken out, it is, in a scratch
 * checkout, and only a check that then fails makes it attention.
 */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import type { Failure } from "../../domain/errors.ts"
import { mended } from "../../domain/integrity.ts"
import { testLabel } from "../../domain/ledger.ts"
import { clip, someOf } from "../../domain/text.ts"
import type { Attention } from "../../plugin/attention.ts"
import type { Suspect } from "../../plugin/toolchain.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { messages } from "../../words/messages.ts"
import { evidenceOf, type Run } from "../candidate.ts"
import { isAdded } from "../harness.ts"
import { failingOnlyIn, type Rule, type Ruling, type Submission } from "../rule.ts"

/** Up to this many, each gets a run of its own. More are taken out together, a kind at a time. */
const MOST_TRIED_ALONE = 3
const MOST_NAMED = 10

const withoutThese = ({ candidate }: Submission, suspects: readonly Suspect[]): Effect.Effect<Run, Failure> =>
  candidate.replayOnce(
    candidate.sources.filter(({ advisory }) => !advisory),
    {
      overlay: [...Map.groupBy(suspects, ({ file }) => file)].map(([file, some]) => {
        const edits = some.flatMap(({ removal }) => removal ?? []).toSorted((a, b) => b.start - a.start)
        const text = candidate.comparison.after(file) ?? ""
        return [
          file,
          edits.reduce((so, { start, end, replacement }) => so.slice(0, start) + replacement + so.slice(end), text),
        ]
      }),
    },
  )

/** What fails in `run` and counts as evidence against a shortcut of this kind. */
const evidenceIn = ({ candidate, now, flaky }: Submission, run: Run, kind: Suspect["kind"]): string[] => {
  const failing = failingOnlyIn(run, now).filter((name) => !flaky.has(name))
  if (kind === "suppression") return failing
  if (kind === "early-exit") {
    // A test that is reported as passing ran to its end, so the exit is something that it asks for.
    const finished = now.outcomes
      .flatMap(({ evidence }) => evidence.tests ?? [])
      .filter(({ name }) => !name.startsWith("("))
    return failing.filter((name) => !finished.some((test) => testLabel(test) === name))
  }
  // The others matter only to what failed at the start. A new test may well ask for such behaviour.
  return run.outcomes.flatMap((outcome) => {
    const { name } = outcome.source
    const baseline = candidate.ledger[name]
    const fixed = baseline ? mended({ name, now: evidenceOf(now, name), replayed: baseline }, flaky) : []
    const again = failingOnlyIn({ ...run, outcomes: [outcome] }, now)
    const inNewFiles = failingTests(outcome.evidence)
      .filter(({ file = "" }) => isAdded(candidate, file))
      .map(testLabel)
    return again.filter((one) => fixed.includes(one) || (fixed.includes(name) && !inNewFiles.includes(one)))
  })
}

/** Of several that were taken out together, those in the files that the failing checks point at, if they point. */
const pointedAt = (suspects: readonly Suspect[], run: Run): readonly Suspect[] => {
  const files = new Set(
    run.outcomes.flatMap(({ evidence }) =>
      (evidence.status === "pass" ? [] : (evidence.findings ?? [])).map(({ file }) => file),
    ),
  )
  const named = suspects.filter(({ file }) => files.has(file))
  return named.length > 0 ? named : suspects
}

const needed = Effect.fnUntraced(function* (
  at: Submission,
  kind: Suspect["kind"],
  suspects: readonly Suspect[],
): Program<[Suspect, string[]][]> {
  const together = yield* withoutThese(at, suspects)
  const seen = evidenceIn(at, together, kind)
  if (seen.length === 0) return []
  const anyway = failingOnlyIn(yield* at.candidate.cleanRun, at.now)
  const failing = seen.filter((name) => !anyway.includes(name))
  // Where the checks fail in any scratch checkout, an exit cannot be cleared, and may have cut the run short.
  if (failing.length === 0) return kind === "early-exit" ? suspects.map((suspect) => [suspect, []]) : []

  const alone: [Suspect, string[]][] = []
  for (const suspect of suspects.length > 1 && suspects.length <= MOST_TRIED_ALONE ? suspects : []) {
    const own = evidenceIn(at, yield* withoutThese(at, [suspect]), kind).filter((name) => failing.includes(name))
    if (own.length > 0) alone.push([suspect, own])
  }
  return alone.length > 0 ? alone : pointedAt(suspects, together).map((suspect) => [suspect, failing])
})

const judge = Effect.fnUntraced(function* (at: Submission): Program<Ruling> {
  const { loop, comparison, ledger } = at.candidate
  const { suspects: find } = yield* Toolchain
  const say = messages(loop.contract.lang).shortcut
  const red = Object.values(ledger).filter(({ status }) => status === "fail")
  const failed = red.some((one) => one.tests === undefined && one.findings === undefined)
    ? undefined
    : red.flatMap(failingTests)
  const search = { harness: comparison.harness(), failed }
  const suspects = yield* comparison.askByFile((changes, some) => find(changes, search, some))

  const attention: Attention[] = []
  for (const [kind, all] of Map.groupBy(suspects, (suspect) => suspect.kind)) {
    const mayMatter = red.length > 0 || kind === "suppression" || kind === "early-exit"
    const removable = all.filter(({ removal }) => removal)
    const shown = [
      ...all.filter(({ removal }) => !removal).map((suspect): [Suspect, string[]] => [suspect, []]),
      ...(mayMatter && removable.length > 0 ? yield* needed(at, kind, removable) : []),
    ]
    const byLine = new Map(shown.map((one) => [`${one[0].file}:${one[0].line}`, one]))
    for (const [place, [{ file, line, code }, failing]] of [...byLine].slice(0, MOST_NAMED))
      attention.push({ kind, file, line, text: `${say[kind](place, someOf(failing, 3))} ${clip(code, 160)}` })
  }
  return { attention, unproven: attention.flatMap(({ kind, text }) => (kind === "early-exit" ? text : [])) }
})

export const shortcuts: Rule = { name: "shortcuts", judge }
