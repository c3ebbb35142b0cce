/** The tests that the change added or edited, among those that the checks just ran. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { pairTests, testLabel, withoutNumbers } from "../../domain/ledger.ts"
import type { DeclaredTest, Syntax } from "../../plugin/syntax.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { suitesOf } from "../harness.ts"
import type { Selected } from "../lab/request.ts"
import { evidenceOf, testsIn, withStatus } from "../lab/results.ts"
import { once } from "../once.ts"
import type { Submission } from "../rule.ts"
import { testChanges } from "../test-changes/observe.ts"
import { hasSameHelpers } from "../test-changes/support.ts"
import { changedHarness, eachFile, LONGEST_FILE } from "./change.ts"
import { type Declaration, matchResults } from "./tests.ts"

export interface SuiteTest extends Selected {
  readonly label: string
  readonly state: "added" | "edited" | "unchanged"
  /** Its file is unchanged, so it is a case that an old test makes from something else, such as the code's examples. */
  readonly isGenerated?: boolean
  /** Known for a test in a changed file, where the syntax can be read. */
  readonly declared?: Written
}

interface Written extends Declaration {
  /** What it says, without its title and its layout. */
  readonly content: string
  readonly assertions: readonly string[]
}

const writtenIn = (syntax: Syntax, file: string, text = ""): Written[] => {
  const tests: readonly DeclaredTest[] = (text.length > LONGEST_FILE ? undefined : syntax(file, text))?.tests ?? []
  return tests.map(({ name, suite, line, endLine, computedTitles, skipped, form, rows, assertions }) => ({
    file,
    name,
    suite,
    line,
    endLine,
    computedTitles,
    content: [skipped, form, ...rows.map((row) => row.form)].join(" "),
    assertions: assertions.map((assertion) => assertion.form),
  }))
}

/** Every test of the checks that run tests. One that only moved or was retitled is unchanged. */
export const suiteTests = once("new tests", (claim) =>
  Effect.gen(function* () {
    const { outline } = yield* Toolchain
    const { comparison, ledger } = claim.candidate
    const files = yield* eachFile(changedHarness(claim), ({ path }) => ({
      before: writtenIn(outline, path, comparison.before(path)),
      after: writtenIn(outline, path, comparison.after(path)),
    }))
    const starting = new Set(files.flatMap(({ before }) => before.map(({ content }) => content)))
    const runs = (yield* suitesOf(claim.candidate)).map(({ source }) => ({
      source,
      results: testsIn({ source, evidence: evidenceOf(claim.now, source.name) }),
    }))
    const { declarationOf } = matchResults(
      files.flatMap(({ after }) => after),
      runs.map(({ results }) => results),
    )

    const { outcomes } = yield* testChanges(claim)
    const followRename = new Set(outcomes.flatMap(({ kind, newResults }) => (kind === "renamed" ? newResults : [])))

    const tests = runs.flatMap(({ source, results }) => {
      const { pairs, added, gone } = pairTests(ledger[source.name]?.tests, results)
      const unskipped = pairs.flatMap(([was, is]) => (was.status === "skip" && is.status !== "skip" ? is : []))
      const arrived = new Set(files.length > 0 ? [...added, ...unskipped] : [])
      const goneTitles = new Set(gone.map(withoutNumbers))
      return results.map((result): SuiteTest => {
        const declared = declarationOf(result)
        const isRewritten = declared !== undefined && !starting.has(declared.content)
        // A new case of an old test has a title of its own, and may come from a table that stands elsewhere.
        const isRetitled = (declared?.name === result.name && !isRewritten) || followRename.has(result)
        const isGenerated = !declared && result.file !== undefined && !comparison.changeTo(result.file)
        const readsAsBefore = declared ? !isRewritten : isGenerated
        const isNew = arrived.has(result) && !isRetitled && !(readsAsBefore && goneTitles.has(withoutNumbers(result)))
        const state = isNew ? "added" : isRewritten ? "edited" : "unchanged"
        return { source, result, label: testLabel(result), state, isGenerated, declared }
      })
    })
    // Two checks may run the same test, and one run of it is enough.
    return [...Map.groupBy(tests, ({ label }) => label).values()].flatMap((same) => same.slice(0, 1))
  }),
)

export const passingTests = (claim: Submission): Effect.Effect<SuiteTest[], Failure, Toolchain> =>
  Effect.map(suiteTests(claim), (tests) =>
    tests.filter(({ result, label }) => result.status === "pass" && !claim.flaky.has(label)),
  )

const MOST_ON_EITHER_SIDE = 20
const MOST_FROM_ANOTHER_FILE = 10

/** Whether a test, or a check that names none, passed at the start under the same label. */
export const passedAtStart = ({ candidate }: Submission): ((test: SuiteTest) => boolean) => {
  const results = Object.entries(candidate.ledger).flatMap(([name, evidence]) =>
    testsIn({ source: { name }, evidence }),
  )
  const labels = new Set(withStatus(results, "pass"))
  return ({ label }) => labels.has(label)
}

const startingAmong = (claim: Submission, tests: readonly SuiteTest[]): SuiteTest[] =>
  tests.filter(({ state }) => state === "unchanged").filter(passedAtStart(claim))

/**
 * The starting tests that go along to the starting code, to show that it still runs. Some are from another file, since the
 * new tests' own may not load there.
 */
export const witnessesAmong = (claim: Submission, tests: readonly SuiteTest[]): SuiteTest[] => {
  const homes = new Set(tests.flatMap(({ state, result }) => (state === "unchanged" ? [] : [result.file])))
  const neighbours = new Set(
    tests.flatMap(({ state }, at) =>
      state === "unchanged" ? [] : tests.slice(Math.max(0, at - MOST_ON_EITHER_SIDE), at + 1 + MOST_ON_EITHER_SIDE),
    ),
  )
  const starting = homes.size > 0 ? startingAmong(claim, tests) : []
  const { near = [], elsewhere = [] } = Object.groupBy(starting, ({ result }) =>
    homes.has(result.file) ? "near" : "elsewhere",
  )
  const oneFile = elsewhere.filter(({ result }) => result.file === elsewhere[0]?.result.file)
  return [...near.filter((test) => neighbours.has(test)), ...oneFile.slice(0, MOST_FROM_ANOTHER_FILE)]
}

/** The starting tests that a changed helper or fixture may have made ask for more. One outside their files may serve any. */
export const withChangedHelpers = Effect.fnUntraced(function* (
  claim: Submission,
  tests: readonly SuiteTest[],
): Effect.fn.Return<SuiteTest[], Failure, Toolchain> {
  const parsed = (yield* testChanges(claim)).files.filter(({ before }) => before.outline)
  const same = new Set(parsed.flatMap((file) => (hasSameHelpers(file) ? file.path : [])))
  const edited = changedHarness(claim)
    .filter(({ path, role }) => role === "test" && claim.candidate.comparison.changeTo(path)?.kind === "modified")
    .flatMap(({ path }) => (same.has(path) ? [] : path))
  const files = new Set(tests.map(({ result }) => result.file))
  const isShared = edited.some((path) => !files.has(path))
  return startingAmong(claim, tests).filter(({ result }) => isShared || edited.includes(result.file ?? ""))
})
