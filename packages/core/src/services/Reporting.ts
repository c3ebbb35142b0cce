/** Owns reports: it gathers what they show, and hands that to the format's plugin. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { failingTests } from "../domain/check.ts"
import { type Failure, ReportError } from "../domain/errors.ts"
import { isKept, type Loop } from "../domain/loop.ts"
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
import { Redaction } from "./Redaction.ts"
import { Storage } from "./Storage.ts"
import { Workspace, type WorkspaceService } from "./Workspace.ts"

interface ReportingService {
  /** The formats that are written at every stop. */
  readonly atEveryStop: readonly string[]
  readonly gather: (loop: Loop) => Effect.Effect<ReportView, never>
  readonly render: (view: ReportView, format: string) => Effect.Effect<string, ReportError>
  /** Writes it beside GOAL.md and gives the path. */
  readonly write: (loop: Loop, view: ReportView, format: string) => Effect.Effect<string, Failure>
}

type Changes = Pick<ReportView, "diff" | "commits" | "review" | "touched">
type Needs = Git | GoalFile | Redaction | Registry | Storage | Workspace

const TEST_FILES_READ = 100
const FILES_AN_ITERATION = 500

/** Each kept iteration against the one before it. What git has since collected is left unsaid. */
const pathsByIteration = (
  workspace: WorkspaceService,
  loop: Loop,
): Effect.Effect<{ iteration: number; paths: string[] }[]> => {
  const kept = loop.iterations.filter(isKept)
  const steps = kept
    .map(({ n, tree }, index) => ({ n, from: kept[index - 1]?.tree ?? loop.origin.tree, to: tree }))
    .filter(({ from, to }) => from !== to)
  const pairs = steps.map(({ from, to }) => [from, to] as const)
  return workspace.pathsBetween(loop, pairs).pipe(
    Effect.map((all) => steps.map(({ n }, index) => ({ iteration: n, paths: all[index] ?? [] }))),
    Effect.orElseSucceed(() => []),
  )
}

const changesOf = Effect.fnUntraced(function* (loop: Loop): Effect.fn.Return<Changes, Failure, Needs> {
  const [git, { mask }, storage] = yield* Effect.all([Git, Redaction, Storage])
  const { origin, contract } = loop
  const [workspace, { toolchain }] = [yield* Workspace, git.repo(loop)]
  const ledger = yield* storage.ledger(loop.id)
  const comparison = yield* workspace.compare(loop, loop.tree, { ledger, sources: (yield* Registry).sources })
  const diff = (yield* workspace.diff(loop, loop.tree, comparison)).map((file) => ({
    ...file,
    path: mask(file.path),
    patch: file.patch && mask(file.patch),
  }))
  const failedIn = Object.values(ledger).flatMap((evidence) =>
    failingTests(evidence).flatMap((test) => test.file ?? []),
  )
  const testFiles =
    diff.length === 0 ? [] : unique(failedIn.length > 0 ? failedIn : yield* comparison.ask(toolchain.startingTests))
  const tests = yield* workspace.read(loop, origin.tree, testFiles.slice(0, TEST_FILES_READ))
  const earlier = origin.dirty && origin.commit ? yield* workspace.changes(loop, origin.commit, origin.tree) : []
  const review = reviewDiff(
    {
      diff,
      testLiterals: new Set([...tests.values()].flatMap(literalsIn)),
      suppresses: toolchain.suppresses,
      allowed: globMatcher(contract.allowTestChanges),
      uncommitted:
        origin.git && !origin.commit
          ? yield* comparison.ask((changes) => changes.startingPaths())
          : new Set(earlier.map(({ path }) => path)),
      startRef: keptRef(loop.id, "start"),
    },
    messages(contract.lang).review,
  )
  const commits = (yield* workspace.commits(loop)).map(({ hash, subject }) => ({ hash, subject: mask(subject) }))
  const judging = new Set(comparison.harness().map(({ path }) => path))
  const touched = (yield* pathsByIteration(workspace, loop)).map(({ iteration, paths }) => ({
    iteration,
    count: paths.length,
    files: paths
      .toSorted((a, b) => Number(judging.has(b)) - Number(judging.has(a)))
      .slice(0, FILES_AN_ITERATION)
      .map((path) => mask(path)),
  }))
  return { diff, review, commits, touched }
})

const make = Effect.fnUntraced(function* (
  formats: readonly string[],
): Effect.fn.Return<ReportingService, ReportError, Needs> {
  const [goalFile, registry] = yield* Effect.all([GoalFile, Registry])
  const services = yield* Effect.context<Needs>()

  const formatNamed = (name: string): Effect.Effect<Report, ReportError> => {
    const report = registry.reports.find((one) => one.name === name)
    if (report) return Effect.succeed(report)
    const names = registry.reports.map((one) => one.name).join(", ")
    return new ReportError({
      message: `There is no report format "${name}".`,
      remedy: `Use one of: ${names}.`,
      ko: { message: `"${name}" 보고서 형식은 없습니다.`, remedy: `다음 중 하나를 쓰세요: ${names}.` },
    })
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
              ko: {
                message: `"${format}" 보고서를 만들지 못했습니다: ${cause}`,
                remedy: "플러그인이나 템플릿을 고친 뒤 `hermes-loop report`를 실행하세요.",
              },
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
      const changes = yield* Effect.catch(changesOf(loop), (error) => Effect.succeed(unreadable(error)))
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
