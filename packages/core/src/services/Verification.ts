/** Owns the running of a loop's sources, in its working folder or in a scratch checkout. */

import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { checkOf, maskEvidence, maskJson } from "../domain/check.ts"
import { type Failure, messageOf, PluginError } from "../domain/errors.ts"
import type { Ledger } from "../domain/events.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { reviewerOf } from "../domain/reviewer.ts"
import type { Found } from "../plugin/check-context.ts"
import type { Plugin } from "../plugin/plugin.ts"
import { offered, Registry } from "../plugin/Registry.ts"
import type { Source } from "../plugin/source.ts"
import { badCheckFlags } from "../words/errors/plugins.ts"
import { messages } from "../words/messages.ts"
import { Agents } from "./Agents.ts"
import { Redaction } from "./Redaction.ts"
import { Sandbox } from "./Sandbox.ts"
import { type Place, Shell } from "./Shell.ts"
import { Storage } from "./Storage.ts"
import type { BackEnd, SandboxPolicy } from "./sandbox/policy.ts"
import { Toolchain } from "./Toolchain.ts"
import type { Checkout } from "./verification/checkout.ts"
import { type CheckRun, type Round, type RoundResult, runRound } from "./verification/round.ts"
import { portsOfOtherFolders, watchPorts } from "./verification/servers.ts"
import { takeTurn } from "./verification/turns.ts"
import { workOf } from "./verification/work.ts"
import { type ScratchPlan, Workspace } from "./Workspace.ts"

/** The span of one run of checks. Its attribute `checks` has their names. */
export const RUN_SPAN = "run"

export interface RoundRequest {
  readonly sources: readonly Source[]
  readonly ledger: Ledger
  /** The content under test, and the files in which it differs from the start. */
  readonly tree: string
  readonly changedFiles: () => readonly string[]
  /** By default, the working folder. */
  readonly place?: Place
  readonly sandbox?: SandboxPolicy
  readonly without?: Round["without"]
  /** No observer hears of a quiet round's checks. */
  readonly quiet?: boolean
  /** Ends each source after this long, where that is sooner than `--check-timeout`. With Infinity it sets no limit. */
  readonly timeoutSeconds?: number
  /** For the sources that run at a claim: what the rest of the gate found. */
  readonly found?: Found
}

interface VerificationService {
  /** The sources of every iteration: those behind the contract's commands, then those of the plugins. */
  readonly sources: (loop: Loop) => Effect.Effect<readonly Source[], PluginError>
  /** The sources that run only at the gate: `--final`, those of the plugins, and the reviewer. */
  readonly claimSources: (loop: Loop) => readonly Source[]
  /** The working folder. In a worktree, tools are kept from reaching back into the project. */
  readonly home: (loop: Loop) => Place
  readonly holdouts: (loop: Loop) => readonly Source[]
  readonly backEnd: Effect.Effect<BackEnd>
  /** Only the lab calls these two. A run never fails: a source that throws, hangs or returns nonsense gives `error` evidence. */
  readonly run: (loop: Loop, request: RoundRequest) => Effect.Effect<RoundResult>
  readonly checkout: (loop: Loop, plan: ScratchPlan) => Effect.Effect<Checkout, Failure, Scope.Scope>
}

type Needs = Agents | Redaction | Registry | Sandbox | Shell | Storage | Toolchain | Workspace

const make: Effect.Effect<VerificationService, never, Needs> = Effect.gen(function* () {
  const [{ mask }, registry, shell, toolchain] = yield* Effect.all([Redaction, Registry, Shell, Toolchain])
  const agents = yield* Agents
  const { backEnd } = yield* Sandbox
  const storage = yield* Storage
  const workspace = yield* Workspace

  const fromContract = ({ contract, conditions }: Loop): Effect.Effect<Plugin, PluginError> =>
    Effect.try({
      try: () =>
        toolchain.sources({
          verify: [...contract.verify, ...conditions.flatMap((condition) => condition.check ?? [])],
          lint: contract.lint ?? undefined,
          coverage: contract.coverage ?? undefined,
        }),
      catch: (cause) => new PluginError(badCheckFlags(messageOf(cause))),
    })

  const numbered = (kind: string, commands: readonly string[]): readonly Source[] =>
    toolchain.sources({ verify: commands.map((command, index) => ({ name: `${kind}-${index + 1}`, command })) })
      .sources ?? []

  const reviewers = (loop: Loop): Source[] => {
    const writer = reviewerOf(loop)
    return writer ? [toolchain.reviewer(writer)] : []
  }

  const home = (loop: Loop): Place => ({
    cwd: folderOf(loop),
    env: loop.worktree ? toolchain.redirect([loop.project], loop.worktree, storage.folder(loop.id)) : {},
  })

  const roundOf = (loop: Loop, request: RoundRequest): Round => {
    const { sources, ledger, tree, changedFiles, place, sandbox, timeoutSeconds, found } = request
    const { checkTimeout, lang } = loop.contract
    const say = messages(lang).source
    const wanted = Math.ceil(timeoutSeconds ?? checkTimeout)
    const seconds = wanted === Infinity ? wanted : Math.min(wanted, checkTimeout)
    return {
      common: {
        ...workOf(workspace, mask, loop, tree, { ledger, sources: registry.sources }),
        ...(found ? maskJson(found, mask) : { testChanges: [], attention: [] }),
        formats: registry.formats,
        runners: registry.runners,
      },
      place: place ?? home(loop),
      standsFor: place && folderOf(loop),
      sandbox,
      without: request.without,
      prepare: sources.every(({ reviews }) => reviews) ? null : loop.contract.prepare,
      changedFiles,
      baseline: (name) => ledger[name],
      earlier: (name) =>
        loop.iterations.flatMap(({ checks, claimChecks }) =>
          [...checks, ...claimChecks].filter((check) => check.name === name),
        ),
      timeout: { seconds, summary: seconds < checkTimeout ? say.endedEarly(seconds) : say.timedOut(seconds) },
      caller: agents.callerFor(loop),
    }
  }

  /** Without a network of its own, a round shares the machine's ports with the other loops and with the person. */
  const amongOthers = Effect.fnUntraced(function* (
    round: Effect.Effect<RoundResult>,
    loop: Loop,
    { sources, sandbox }: RoundRequest,
  ): Effect.fn.Return<RoundResult, never, Scope.Scope> {
    const isApart = sandbox?.checkout !== undefined && !sandbox.disposable?.length
    // A bare `check` has no start, and stores nothing.
    const isLoop = loop.origin.tree !== ""
    if (isApart || !isLoop || sources.every(({ reviews }) => reviews)) return yield* round
    yield* takeTurn(storage)
    const used = watchPorts(sandbox ? [] : portsOfOtherFolders(loop))
    const result = yield* round
    return { ...result, usedServers: used().map((port) => `localhost:${port}`) }
  }, Effect.scoped)

  return {
    home,
    backEnd,
    sources: (loop) =>
      Effect.flatMap(fromContract(loop), (own) =>
        offered([own, ...registry.plugins], "sources", (plugin) => plugin.sources),
      ).pipe(Effect.map((all) => all.filter(({ when }) => when !== "claim"))),
    claimSources: (loop) => [
      ...numbered("final", loop.contract.final).map((source): Source => ({ ...source, when: "claim" })),
      ...registry.sources.filter(({ when }) => when === "claim"),
      ...reviewers(loop),
    ],
    holdouts: ({ contract }) => numbered("holdout", contract.holdout),
    run: (loop, request) => {
      const announced = Effect.fnUntraced(function* (source: Source, run: Effect.Effect<CheckRun>) {
        if (!request.quiet) yield* registry.emit(loop, { type: "check-started", name: source.name })
        const outcome = yield* run
        const masked = { ...outcome, evidence: maskEvidence(outcome.evidence, mask) }
        if (!request.quiet) yield* registry.emit(loop, { type: "check-finished", check: checkOf(masked) })
        return masked
      })
      return runRound(request.sources, roundOf(loop, request), announced).pipe(
        Effect.map(({ failure, ...rest }) => ({
          ...rest,
          failure: failure && { ...failure, detail: mask(failure.detail) },
        })),
        Effect.provideService(Shell, shell),
        (round) => amongOthers(round, loop, request),
        Effect.withSpan(RUN_SPAN, { attributes: { checks: request.sources.map(({ name }) => name).join(", ") } }),
      )
    },
    checkout: (loop, plan) =>
      Effect.promise(() => import("./verification/checkout.ts")).pipe(
        Effect.flatMap(({ openCheckout }) => openCheckout(loop, plan)),
        Effect.provideService(Shell, shell),
        Effect.provideService(Toolchain, toolchain),
        Effect.provideService(Workspace, workspace),
      ),
  }
})

export class Verification extends Context.Service<Verification, VerificationService>()("hermes-loop/Verification") {
  /** It supplies `Agents` too, which a script that builds the layers one by one does not name. */
  static readonly layer: Layer.Layer<Verification | Agents, never, Exclude<Needs, Agents | Sandbox>> = Layer.effect(
    Verification,
    make,
  ).pipe(Layer.provideMerge(Agents.layer), Layer.provide(Sandbox.layer))
}
