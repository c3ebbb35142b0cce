/** An edited test that misses a probe which its starting version notices is attention. */
import * as Effect from "effect/Effect"
import { testLabel } from "../../domain/ledger.ts"
import { unique } from "../../domain/text.ts"
import type { Attention } from "../../plugin/attention.ts"
import type { Mutation } from "../../plugin/syntax.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { messages } from "../../words/messages.ts"
import { evidenceOf } from "../candidate.ts"
import { suitesOf } from "../harness.ts"
import { newHarness } from "../old-code.ts"
import { probesCheckout } from "../probes/checkout.ts"
import { type Edit, editsIn } from "../probes/edited-tests.ts"
import { changedTestFiles, contentOf, isResultOf, newTests } from "../probes/new-tests.ts"
import { mutated, proberOf } from "../probes/prober.ts"
import { subjectsOf } from "../probes/subjects.ts"
import { calledAs, type Target, wordsIn } from "../probes/targets.ts"
import type { Rule, Ruling, Submission } from "../rule.ts"

const KIND = "weakened-test"
const MOST_PROBES = 6
const ORDER: readonly Mutation["kind"][] = ["body", "drop", "negate", "swap"]

const judge = Effect.fnUntraced(function* (at: Submission): Program<Ruling> {
  const { candidate, found } = at
  const say = messages(candidate.loop.contract.lang).proof
  const files = changedTestFiles(at, (yield* Toolchain).outline)
  const isReported = ({ file, before, after }: Edit): boolean =>
    found.items.some((item) => item.file === file.path && (item.test ?? before.name).includes(before.name)) ||
    found.attention.some((item) => item.kind === KIND && item.file === file.path && item.line === after.line)
  const edits = editsIn(files).filter((edit) => !isReported(edit))
  if (edits.length === 0 || found.replayed.unsound) return {}

  const suites = (yield* suitesOf(candidate)).map(({ source }) => source)
  const named = suites.some(({ name }) => evidenceOf(at.now, name).tests)
  const tests = newTests(at, suites, files).filter(({ state }) => state !== "supported")
  const homes = unique(edits.map(({ file }) => file.path))
  const texts = edits.map(({ before }) => contentOf(before))
  const subjects = yield* subjectsOf(at, texts, homes)
  const prober = subjects.length > 0 ? yield* proberOf(at, tests) : undefined
  const asserted = wordsIn(edits.flatMap(({ before }) => before.assertions.map(({ form }) => form)).join(" "))
  const mutations = subjects
    .toSorted((a, b) => Number(asserted.has(calledAs(b))) - Number(asserted.has(calledAs(a))))
    .flatMap((target) => [...target.whole, ...target.finer].map((mutation) => ({ target, mutation })))
    .sort((a, b) => ORDER.indexOf(a.mutation.kind) - ORDER.indexOf(b.mutation.kind))

  const starting = new Map(
    newHarness(at)
      .filter(({ path }) => homes.includes(path))
      .map(({ path, mixed }) => [path, (mixed ? mixed.oldTests : candidate.comparison.before(path)) ?? ""]),
  )
  /** The starting tests may stand in the very file that is broken, where the function has then moved. */
  const broken = ({ file, text, span }: Target, mutation: Mutation): string => {
    const result = mutated(text, [mutation])
    const own = result.slice(span.start, span.end + result.length - text.length)
    return starting.get(file)?.replace(text.slice(span.start, span.end), () => own) ?? result
  }
  const oldTests = suites.flatMap((source) =>
    (named ? (candidate.ledger[source.name]?.tests ?? []) : [{ name: source.name, status: "pass" } as const]).flatMap(
      (result) => {
        const edit = edits.find(({ file, before }) => !named || isResultOf(result, file, before))
        return edit ? { source, result, edit } : []
      },
    ),
  )
  const withOldTests = Effect.fnUntraced(function* (more: readonly (readonly [string, string])[]) {
    const request = { narrowed: true, ...prober?.request, tests: oldTests, files: new Map([...starting, ...more]) }
    return yield* (yield* probesCheckout(at))(request)
  })
  const control = yield* Effect.cached(withOldTests([]))

  const weakened = new Map<Edit, string>()
  for (const { target, mutation } of mutations.slice(0, MOST_PROBES)) {
    const tried = prober && weakened.size === 0 ? yield* prober.probe(target, mutation) : undefined
    if (tried?.outcome !== "unnoticed") continue
    const { failed } = yield* withOldTests([[target.file, broken(target, mutation)]])
    const noticing = failed.size > 0 ? failed.intersection((yield* control).passed) : failed
    for (const { edit } of oldTests.filter(({ result }) => noticing.has(testLabel(result))))
      weakened.set(edit, say.weakened(edit.after.name, tried.function, `${tried.file}:${tried.line}`, tried.change))
  }

  const attention = [...weakened].map(
    ([{ file, after }, text]): Attention => ({ kind: KIND, text, file: file.path, line: after.line }),
  )
  return { attention, probes: prober?.probes }
})

export const weakenedTests: Rule = { name: "weakened-tests", judge }
