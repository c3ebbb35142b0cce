/** Owns reports: it gathers what they show, and hands that to the format's plugin. */
import { existsSync } from "node:fs"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { failingTests } from "../domain/check.ts"
import { type Failure, ReportError } from "../domain/errors.ts"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { messages } from "../domain/messages.ts"
import { literalsIn, reviewDiff } from "../domain/review.ts"
import { globMatcher, unique } from "../domain/text.ts"
import { callFor } from "../plugin/call.ts"
import type { Report } from "../plugin/plugin.ts"
import { Registry } from "../plugin/Registry.ts"
import type { ReportView } from "../plugin/view.ts"
import { describe } from "./describe.ts"
import { Git } from "./Git.ts"
import { GoalFile } from "./GoalFile.ts"
import { keptRef } from "./git/branch.ts"
import { changesBetween, withLookUps } from "./git/repo.ts"
import { Redaction } from "./Redaction.ts"
import { Storage } from "./Storage.ts"
import { compare } from "./workspace/compare.ts"
import { commitsSince, fileDiffs } from "./workspace/diff.ts"

interface ReportingService {
  /** The formats that are written at every stop. */
  readonly atEveryStop: readonly string[]
  readonly gather: (loop: Loop) => Effect.Effect<ReportView, never>
  readonly render: (view: ReportView, format: string) => Effect.Effect<string, ReportError>
  /** Writes it beside GOAL.md and gives the path. */
  readonly write: (loop: Loop, view: ReportView, format: string) => Effect.Effect<string, Failure>
}

type Changes = Pick<ReportView, "diff" | "commits" | "review">
type Needs = Git | GoalFile | Redaction | Registry | Storage

const TEST_FILES_READ = 100

const changesOf = Effect.fnUntraced(function* (loop: Loop): Effect.fn.Return<Changes, Failure, Needs> {
  const [git, { mask }, storage] = yield* Effect.all([Git, Redaction, Storage])
  const { origin, contract } = loop
  const repo = git.repo(existsSync(folderOf(loop)) ? loop : { ...loop, worktree: null })
  const ledger = yield* storage.ledger(loop.id)
  const comparison = compare(loop, repo, ledger, loop.tree)
  const roles = new Map(comparison.harness().map(({ path, role }) => [path, role]))
  const diff = (yield* fileDiffs(repo, origin.tree, loop.tree, (path) => roles.get(path) ?? "code")).map((file) => ({
    ...file,
    path: mask(file.path),
    patch: file.patch && mask(file.patch),
  }))
  const failedIn = Object.values(ledger).flatMap((evidence) =>
    failingTests(evidence).flatMap((test) => test.file ?? []),
  )
  const testFiles =
    diff.length === 0 ? [] : unique(failedIn.length > 0 ? failedIn : repo.toolchain.startingTests(comparison))
  const earlier = origin.dirty && origin.commit ? yield* changesBetween(repo, origin.commit, origin.tree) : []
  const review = reviewDiff(
    {
      diff,
      testLiterals: new Set(
        testFiles.slice(0, TEST_FILES_READ).flatMap((path) => literalsIn(comparison.before(path) ?? "")),
      ),
      suppresses: repo.toolchain.suppresses,
      allowed: globMatcher(contract.allowTestChanges),
      uncommitted: origin.git && !origin.commit ? comparison.startingPaths() : new Set(earlier.map(({ path }) => path)),
      startRef: keptRef(loop.id, "start"),
    },
    messages(contract.lang).review,
  )
  const commits = origin.git ? commitsSince(repo, origin.commit, `refs/heads/${branchOf(loop)}`) : []
  return { diff, review, commits: commits.map(({ hash, subject }) => ({ hash, subject: mask(subject) })) }
})

const make = Effect.fnUntraced(function* (
  formats: readonly string[],
): Effect.fn.Return<ReportingService, ReportError, Needs> {
  const [goalFile, registry] = yield* Effect.all([GoalFile, Registry])
  const services = yield* Effect.context<Needs>()

  const formatNamed = (name: string): Effect.Effect<Report, ReportError> => {
    const report = registry.reports.find((one) => one.name === name)
    const remedy = `Use one of: ${registry.reports.map((one) => one.name).join(", ")}.`
    return report
      ? Effect.succeed(report)
      : Effect.fail(new ReportError({ message: `There is no report format "${name}".`, remedy }))
  }
  yield* Effect.forEach(formats, formatNamed)

  const render: ReportingService["render"] = (view, format) =>
    Effect.flatMap(formatNamed(format), (report) =>
      callFor(Schema.String, () => report.render(view)).pipe(
        Effect.timeoutOrElse({ duration: "1 minute", orElse: () => Effect.fail("it took over a minute") }),
        Effect.mapError(
          (cause) =>
            new ReportError({
              message: `The report "${format}" failed: ${cause}`,
              remedy: "Mend its plugin or template, then run `hermes-loop report`.",
            }),
        ),
      ),
    )

  return Reporting.of({
    atEveryStop: unique(["html", ...formats]),
    render,
    gather: Effect.fnUntraced(function* (loop: Loop) {
      const view = yield* describe(loop)
      const unreadable = (error: Failure): Changes => ({
        diff: [],
        commits: [],
        review: [{ kind: "not-verified", text: messages(loop.contract.lang).review.noDiff(error.message) }],
      })
      const changes = yield* Effect.catch(withLookUps(changesOf(loop)), (error) => Effect.succeed(unreadable(error)))
      return { ...view, ...changes, review: [...changes.review, ...view.review] }
    }, Effect.provideContext(services)),
    write: Effect.fnUntraced(function* (loop: Loop, view: ReportView, format: string) {
      const { name, extension } = yield* formatNamed(format)
      const first = registry.reports.find((report) => report.extension === extension)?.name === name
      return yield* goalFile.writeBeside(
        loop,
        first ? `report.${extension}` : `report.${name}.${extension}`,
        yield* render(view, format),
      )
    }),
  })
})

export class Reporting extends Context.Service<Reporting, ReportingService>()("hermes-loop/Reporting") {
  static readonly layer = (formats: readonly string[] = []): Layer.Layer<Reporting, ReportError, Needs> =>
    Layer.effect(Reporting, make(formats))
}
