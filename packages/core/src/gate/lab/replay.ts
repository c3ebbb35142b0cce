/** A run that developers make all day. It uses the sandbox where the suite passes in it, and else does without. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { testLabel } from "../../domain/ledger.ts"
import type { Trial } from "./bench.ts"
import type { Request, Result } from "./request.ts"
import { labelOf, ranElsewhere, shortfall, testsIn, withStatus } from "./results.ts"
import { firstRunSeconds, type Session, slowestIn, takesFiles, unbroken, usualSeconds } from "./session.ts"

type Running<A> = Effect.fn.Return<A, Failure>

const patience = (seconds: number): number => 3 * seconds + 30

/** With files put back a run may hang, and is ended long before `--check-timeout`. */
const withPatience = Effect.fnUntraced(function* (
  session: Session,
  request: Request,
  confined: boolean,
): Running<Trial> {
  const { bench } = session
  const { checkTimeout } = session.subject.loop.contract
  const longest = confined ? firstRunSeconds(session, request) : checkTimeout
  if (!takesFiles(request)) return yield* bench.run(request, { confined, seconds: longest })

  const seconds = Math.min(longest, patience(usualSeconds(session, request) ?? checkTimeout))
  const first = yield* bench.run(request, { confined, seconds })
  if (first.trouble !== "timeout" || seconds >= checkTimeout) return first
  // A build from nothing may just be slow. Then a clean checkout is slow too.
  const clean = yield* bench.run(unbroken(request), { confined, seconds: longest })
  if (confined && clean.trouble === "timeout") return first
  // Or the first run did the slow part and left it in a cache, so only a second timeout counts.
  return yield* bench.run(request, { confined, seconds: Math.max(seconds + 1, patience(slowestIn(clean))) })
})

/** What the sandbox may have cost this run. Tests that were put back need only be those of the start. */
const lostIn = ({ expected, subject }: Session, request: Request, trial: Trial): string[] => {
  const starting = (): string[] =>
    Object.values(subject.ledger).flatMap(({ tests = [] }) => withStatus(tests, "pass", "fail"))
  const wanted = request.select?.map(labelOf) ?? (takesFiles(request) ? starting() : undefined)
  const lost = shortfall(trial, expected, wanted && new Set(wanted))
  // A baseline has nothing to be compared with, and may have skipped tests for want of a server.
  const mayHaveSkipped = Object.keys(subject.ledger).length === 0 && trial.reachedFor.length > 0
  return mayHaveSkipped ? [...lost, ...withStatus(trial.outcomes.flatMap(testsIn), "skip")] : lost
}

/** If only tests of changed files were missed, their new versions alone serve as the control, provided that they pass. */
const shortControl = Effect.fnUntraced(function* (
  session: Session,
  request: Request,
  missed: readonly string[],
): Running<Trial | undefined> {
  const changed = new Set(session.subject.changedFiles())
  const wanted = new Set(missed)
  const select = session
    .sourcesOf(request)
    .flatMap((source) =>
      (session.expected.now.get(source.name)?.evidence.tests ?? [])
        .filter((test) => test.status === "pass" && wanted.has(testLabel(test)) && changed.has(test.file ?? ""))
        .map((result) => ({ source, result })),
    )
  if (!wanted.isSubsetOf(new Set(select.map(labelOf)))) return undefined
  const { withoutLinters = false, ignored } = request
  const control = yield* withPatience(session, { select, withoutLinters, ignored }, true)
  return wanted.isSubsetOf(control.passed) ? control : undefined
})

/** Undefined if the sandbox itself may be why something did not pass. */
const inSandbox = Effect.fnUntraced(function* (session: Session, request: Request): Running<Trial | undefined> {
  const { log } = session
  const trial = yield* withPatience(session, request, true)
  if (trial.obstacle) return undefined
  const missed = lostIn(session, request, trial)
  if (missed.length === 0) return trial
  const short = takesFiles(request) ? yield* shortControl(session, request, missed) : undefined
  if (short) return { ...trial, control: short }

  // The control has nothing put back, and for a clean checkout nothing left out.
  const plain: Request = { ...unbroken(request), ignored: takesFiles(request) ? request.ignored : "new" }
  const control = yield* withPatience(session, plain, true)
  const lost = lostIn(session, plain, control)
  if (!control.obstacle && (lost.length === 0 || missed.every((label) => control.passed.has(label)))) return trial
  for (const label of lost) log.failedConfined.add(label)
  return undefined
})

export const replay = Effect.fnUntraced(function* (session: Session, request: Request): Running<Result> {
  const { subject, log, sandbox } = session
  const confined = sandbox === "on" ? yield* inSandbox(session, request) : undefined
  const trial = confined ?? (yield* withPatience(session, request, false))

  const isSealed = confined !== undefined && subject.loop.contract.disposable.length === 0
  // A run that fails may have broken off before it read anything.
  const seemsToHold = shortfall(trial, session.expected, new Set()).length === 0
  if (trial.usedCheckout || !seemsToHold || (isSealed && !takesFiles(request))) return trial
  const blocked = ranElsewhere(trial)
  if (takesFiles(request)) return blocked
  if (blocked.obstacle) log.obstacles.push(blocked.obstacle)
  return trial
})
