/** Finds the tests that pass only with something outside the project, and names that thing where it can. */
import { lstatSync, statSync } from "node:fs"
import { basename } from "node:path"
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { folderOf } from "../../domain/loop.ts"
import { unique } from "../../domain/text.ts"
import type { Source } from "../../plugin/source.ts"
import { isWithin } from "../../services/copier.ts"
import { orElse } from "../../services/or-else.ts"
import { realPath } from "../../services/sandbox/paths.ts"
import { listeningPorts, listeningSockets } from "../../services/verification/servers.ts"
import { disposableTargets } from "./disposable.ts"
import type { Obstacle } from "./request.ts"
import { failsAnew, ranElsewhere, shortfall } from "./results.ts"
import { firstRunSeconds, type Session } from "./session.ts"

type Running<A> = Effect.fn.Return<A, Failure>

export interface Outside {
  readonly tests: readonly string[]
  /** Servers by address, or files. Empty where they cannot be told. */
  readonly needs: readonly string[]
  /** Set if, with the servers in reach, the checks read nothing of their checkout. */
  readonly elsewhere?: Obstacle | null
}

export const NOTHING_OUTSIDE: Outside = { tests: [], needs: [] }

/** A private network cannot tell whom it kept out. So this takes the running servers that the failures speak of. */
export const serversIn = (messages: string, ports: readonly number[], sockets: readonly string[]): string[] => {
  const mentioned = [...messages.matchAll(/(?:localhost:|127\.0\.0\.1:|::1\]?:|\bport\W{1,3})(\d+)/gi)]
  return [
    ...ports
      .filter((port) => mentioned.some(([, digits]) => Number(digits) === port))
      .map((port) => `localhost:${port}`),
    ...sockets.filter((path) => messages.includes(path)),
  ]
}

/** The tests that pass in a clean checkout, but not in the same one in the sandbox. */
export const needServers = Effect.fnUntraced(function* (
  session: Session,
  sources: readonly Source[],
): Running<Outside> {
  const { bench, expected, log, subject } = session
  const confined = yield* bench.run({ sources }, { confined: true, seconds: firstRunSeconds(session, { sources }) })
  const lost = shortfall(confined, expected)
  if (lost.length === 0) return NOTHING_OUTSIDE
  const free = yield* bench.run({ sources }, { confined: false, seconds: subject.loop.contract.checkTimeout })
  const lostAnyway = new Set(shortfall(free, expected))
  return {
    tests: lost.filter((label) => !lostAnyway.has(label)),
    needs:
      log.reachedFor.size > 0
        ? [...log.reachedFor]
        : serversIn(confined.messages, listeningPorts(), listeningSockets()),
    elsewhere: free.usedCheckout ? null : ranElsewhere(free).obstacle,
  }
})

const MOST_FILES = 10

const isSqlite = (path: string): Effect.Effect<boolean> =>
  Effect.tryPromise(() => Bun.file(path).slice(0, 15).text()).pipe(
    Effect.match({ onSuccess: (head) => head === "SQLite format 3", onFailure: () => false }),
  )

/** The files that the environment or a check's command names, and that changed while the loop ran. */
const changedMeanwhile = ({ subject: { loop, sources } }: Session): string[] =>
  [...Object.values(process.env), ...sources.map(({ command }) => command)]
    .flatMap((text) => text?.match(/\/[^/\s:;?"'][^\s:;?"']*/g) ?? [])
    .filter((path) => orElse(() => statSync(path).mtimeMs, 0) > Date.parse(loop.startedAt))
    .map(realPath)
    // What is disposable would really be removed.
    .filter((path) => !disposableTargets(loop).some((target) => isWithin(realPath(target), path)))

/** The outside files that changed and that may hold their data. This decides only whether a run is spent. */
const mayHoldData = Effect.fnUntraced(function* (session: Session): Running<string[]> {
  const { log, subject } = session
  const isOutsideFile = (path: string): boolean =>
    !isWithin(folderOf(subject.loop), path) &&
    !/cache/i.test(path) &&
    lstatSync(path, { throwIfNoEntry: false })?.isFile() === true
  const written = [...log.wrote].filter(isOutsideFile)
  const databases = yield* Effect.filter([...written, ...changedMeanwhile(session).filter(isOutsideFile)], isSqlite)
  const named = yield* (yield* subject.compare).ask(({ mentioning, newlyMentions }) =>
    written
      .slice(0, MOST_FILES)
      .filter((path) => mentioning(basename(path)).length > 0 || newlyMentions(basename(path))),
  )
  const inEnvironment = written.filter((path) => Object.values(process.env).some((value) => value?.includes(path)))
  return unique([...databases, ...named, ...inEnvironment])
})

/** The tests that pass in the sandbox, but not once the outside files that hold their data are missing there. A cache is not missed. */
export const needFiles = Effect.fnUntraced(function* (session: Session, sources: readonly Source[]): Running<Outside> {
  const { bench, expected } = session
  const files = session.sandbox === "on" ? yield* mayHoldData(session) : []
  if (files.length === 0) return NOTHING_OUTSIDE
  const conditions = { confined: true, seconds: firstRunSeconds(session, { sources }) }
  const lost = shortfall(yield* bench.run({ sources }, { ...conditions, without: files }), expected)
  if (lost.length === 0) return NOTHING_OUTSIDE
  const lostAnyway = new Set(shortfall(yield* bench.run({ sources }, conditions), expected))
  return { tests: lost.filter((label) => !lostAnyway.has(label)), needs: files }
})

/** Whether the starting code does as well in the sandbox as it did at the start. */
export const neededNoServer = Effect.fnUntraced(function* (
  session: Session,
  sources: readonly Source[],
): Running<boolean> {
  const { bench, subject } = session
  const seconds = firstRunSeconds(session, { sources })
  const { obstacle, outcomes } = yield* bench.run({ code: "start", sources }, { confined: true, seconds })
  return !obstacle && !failsAnew(outcomes, subject.ledger)
})
