/** New code that no test runs is attention, and so is a new test of it that is skipped. */

import * as Effect from "effect/Effect"
import { note } from "../../domain/findings/finding.ts"
import { someOf } from "../../domain/text.ts"
import type { Attention } from "../../plugin/attention.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { messages } from "../../words/messages.ts"
import { suitesOf } from "../harness.ts"
import { changedCode } from "../probes/changed-code.ts"
import { changedTestFiles, newTests, resultsOf } from "../probes/new-tests.ts"
import { proberOf, suiteProber } from "../probes/prober.ts"
import { calledAs, type Target, within } from "../probes/targets.ts"
import type { Rule, Ruling, Submission } from "../rule.ts"

/** Nobody expects a test to run these. */
const FOR_SHOW = /(^|\/)(examples?|samples?|demos?|docs?|bench|benches|benchmarks?)(\/|\.\w+$)/

const judge = Effect.fnUntraced(function* (at: Submission): Program<Ruling> {
  const say = messages(at.candidate.loop.contract.lang).proof
  const { outline } = yield* Toolchain
  const suites = (yield* suitesOf(at.candidate)).map(({ source }) => source)
  if (suites.length === 0 || at.found.replayed.unsound) return {}
  const { functions } = changedCode(at, outline)
  if (functions.length === 0) return {}
  const tests = newTests(at, suites, changedTestFiles(at, outline))

  const skipped = tests.flatMap(({ result, state, label, words, at: place }): Attention[] => {
    const about = functions.find((target) => words.has(calledAs(target)))
    if (result.status !== "skip" || state !== "added" || !place || !about) return []
    return [{ kind: "hollow-test", text: say.skipped(label, about.name), ...place }]
  })

  const added = functions.filter(({ state, trap, file }) => state === "new" && trap && !FOR_SHOW.test(file))
  const isKnown = ({ file, name, span }: Target): boolean =>
    at.found.probes.some((probe) => probe.file === file && probe.function === name && probe.outcome === "noticed") ||
    at.found.attention.some((item) => item.kind === "hollow-test" && item.file === file && item.line === span.line)
  const isInner = (target: Target): boolean =>
    added.some((other) => other !== target && other.file === target.file && within(other.span, target.span))
  const unknown = added.filter((target) => !isKnown(target) && !isInner(target))
  if (unknown.length === 0) return { attention: skipped }

  // The new tests are the likeliest to run it, and the cheapest to ask.
  const near = yield* proberOf(at, tests)
  const left = near ? yield* near.unreached(unknown) : unknown
  const all = suites.flatMap((source) => resultsOf(source, at).map((result) => ({ source, result })))
  const far = yield* suiteProber(at, all)
  const unrun = far.request.tests.length > 0 ? yield* far.unreached(left) : left

  const attention = [...Map.groupBy(unrun, ({ file }) => file)].map(([file, own]): Attention => {
    const text = say.untested(someOf(own.map(({ name }) => name)))
    return { kind: "untested-code", text, file, line: own[0]?.span.line ?? null }
  })
  const probes = [...(near?.probes.filter(({ outcome }) => outcome !== "unnoticed") ?? []), ...far.probes]
  const isOpen = near?.wasCutShort() || far.probes.some(({ outcome }) => outcome === "inconclusive")
  const findings = isOpen ? [note("sentence", { text: say.maybeUntested })] : []
  return { attention: [...skipped, ...attention], probes, findings }
})

export const untestedCode: Rule = { name: "untested-code", judge }
