/** Makes one run in a scratch checkout, confined or not, and never the same run twice. Which to make is the lab's choice. */

import { existsSync, lstatSync } from "node:fs"
import { isAbsolute, join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Failure, fileError } from "../../domain/errors.ts"
import { unique } from "../../domain/text.ts"
import { focusEnv, focusOn } from "../../plugin/focus.ts"
import type { Source } from "../../plugin/source.ts"
import type { SandboxPolicy } from "../../services/sandbox/policy.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { Verification } from "../../services/Verification.ts"
import type { Checkout } from "../../services/verification/checkout.ts"
import type { RoundResult } from "../../services/verification/round.ts"
import type { Subject } from "../candidate.ts"
import { watchReads } from "../observe/reads.ts"
import { digestOf } from "../result.ts"
import { contentOf, sourcesOf } from "./content.ts"
import { disposableTargets } from "./disposable.ts"
import type { Request, Result } from "./request.ts"
import { blockedBy, labelOf, resultOf } from "./results.ts"
import { unlinted } from "./unlinted.ts"

export interface Trial extends Result, Pick<RoundResult, "reachedFor" | "wrote" | "usedServers"> {
  /** False if the run read neither a changed file nor a test in its checkout. */
  readonly usedCheckout: boolean
}

export interface Conditions {
  readonly confined: boolean
  /** Each check is ended after this long. */
  readonly seconds: number
  /** Files outside the project that the sandbox is to show as missing. */
  readonly without?: readonly string[]
}

export interface Bench {
  readonly run: (request: Request, conditions: Conditions) => Effect.Effect<Trial, Failure>
}

interface Remembered {
  readonly trial: Trial
  readonly seconds: number
}

const isFile = (path: string): boolean => existsSync(path) && lstatSync(path).isFile()

/** A run of more checks answers for each of them, and one that timed out answers only for no more patience. */
const recall = (known: readonly Remembered[], sources: readonly Source[], seconds: number): Trial | undefined => {
  for (const { trial, seconds: waited } of known) {
    const outcomes = sources.flatMap(({ name }) => trial.outcomes.find(({ source }) => source.name === name) ?? [])
    const part = { ...trial, ...resultOf({ ...trial, outcomes }, trial.roots) }
    if (outcomes.length === sources.length && (part.trouble !== "timeout" || seconds <= waited)) return part
  }
  return undefined
}

/** Where the disk keeps no access times, tests that the runners placed in the checkout are all there is to go by. */
const hasUsed = (filesRead: readonly string[] | undefined, outcomes: Result["outcomes"]): boolean =>
  filesRead
    ? filesRead.length > 0
    : outcomes.some(({ evidence }) => evidence.tests?.some(({ file }) => file !== undefined && !isAbsolute(file)))

export const benchOf = Effect.fnUntraced(function* (
  subject: Subject,
): Effect.fn.Return<Bench, Failure, Toolchain | Verification | Scope.Scope> {
  const [toolchain, verification] = yield* Effect.all([Toolchain, Verification])
  const scope = yield* Effect.context<Scope.Scope>()
  const { loop, ledger, tree, changedFiles } = subject
  const comparison = yield* subject.compare
  const disposable = disposableTargets(loop)
  // A fixture that was added or deleted may matter by being listed, without being opened.
  const support = comparison
    .harness()
    .flatMap(({ path, role }) => (role === "config" || comparison.changeTo(path)?.kind === "modified" ? path : []))
  const checkouts = new Map<string, Checkout>()
  const remembered = new Map<string, Remembered[]>()
  const withoutLinters = yield* Effect.cached(comparison.ask(toolchain.withoutLinters))

  const telling = yield* Effect.map(comparison.ask(toolchain.startingTests), (byName) =>
    unique([...comparison.changes.map(({ path }) => path), ...comparison.testFiles, ...byName]).filter(
      (path) => !isAbsolute(path) && !path.startsWith("../"),
    ),
  ).pipe(Effect.cached)

  const run = Effect.fnUntraced(function* (request: Request, { confined, seconds, without }: Conditions) {
    const { select, wholeFiles, edits, watch } = request
    const bare = (request.withoutLinters ?? select) ? yield* withoutLinters : undefined
    const mounted = confined && (yield* verification.backEnd).overlays
    const plan = { ...(yield* contentOf({ ...subject, comparison }, request, bare)), mounted }
    const sources = sourcesOf(subject, request, toolchain)
    const lintless = sources.some(({ command }) => bare && command && bare.command(command) !== command)

    const content = digestOf(plan.tree, plan.overlay, plan.ignored.changed.filter(plan.asTheyAre), mounted)
    const asked = [[...(edits ?? [])], select?.map(labelOf).sort(), request.command, request.env, request.attempt ?? 1]
    const known = remembered.getOrInsert(digestOf(content, confined, lintless, asked, wholeFiles, without), [])
    const earlier = watch ? undefined : recall(known, sources, seconds)
    if (earlier) return earlier

    let checkout = checkouts.get(content)
    if (!checkout || !(yield* checkout.reset(edits))) {
      checkout = yield* Effect.provideContext(verification.checkout(loop, plan), scope)
      checkouts.set(content, checkout)
      yield* checkout.reset(edits)
    }
    const { place, layout } = checkout
    const seenAs = layout.checkout?.shownAt ?? place.cwd
    const selected = select?.map(({ result }) => result)
    const added = [...(request.addedTests?.keys() ?? [])].map((path) => join(seenAs, path))
    const narrowest = selected ? focusOn(seenAs, selected) : { files: added }
    const focus = focusEnv(wholeFiles ? { files: narrowest.files } : narrowest)
    const policy: SandboxPolicy = {
      ...layout,
      writable: [...layout.writable, ...(watch ? [watch.folder] : [])],
      elsewhere: "thrown-away",
      network: "closed",
      disposable,
    }

    // With the checkout in the project's place and no server in reach, there is nowhere else to run.
    const isEnclosed = mounted && disposable.length === 0
    const isHere = (path: string): boolean => isFile(join(place.cwd, path))
    const watching = (paths: readonly string[]) =>
      Effect.try({ try: () => watchReads(place.cwd, paths), catch: fileError })
    const witnesses = isEnclosed ? [] : (yield* telling).filter(isHere)
    const filesRead = witnesses.length === 0 ? undefined : yield* watching(witnesses)
    const supportRead = yield* watching(support.filter(isHere))
    const stopWatching = watch?.start(place.cwd)
    const startedAt = Date.now()
    const { outcomes, failure, ...outside } = yield* verification.run(loop, {
      sources: bare ? sources.map((source) => unlinted(source, bare)) : sources,
      ledger,
      tree,
      changedFiles,
      place: { ...place, env: { ...place.env, ...request.env, ...focus } },
      sandbox: confined ? policy : undefined,
      without,
      quiet: true,
      timeoutSeconds: seconds,
    })
    stopWatching?.()
    // Outside the sandbox, a failed --prepare is the failure of every check.
    if (failure && confined) return { ...blockedBy(failure), usedCheckout: true, ...outside }

    const result = resultOf({ outcomes, inWorkingFolder: false, startedAt }, unique([place.cwd, seenAs]))
    const usedCheckout = !filesRead || hasUsed(filesRead(), outcomes)
    const unread = new Set(support).difference(new Set(supportRead() ?? support))
    const trial: Trial = { ...result, usedCheckout, unread, ...outside }
    if (!watch) known.push({ trial, seconds })
    return trial
  })
  return { run }
})
