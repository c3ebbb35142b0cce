/** What the runs on one candidate share. */
import type { Source } from "../../plugin/source.ts"
import type { CheckRun } from "../../services/verification/round.ts"
import type { Subject } from "../candidate.ts"
import type { Bench } from "./bench.ts"
import type { Obstacle, Request, Run } from "./request.ts"
import type { Expected } from "./results.ts"

/** What the lab has seen of its own limits, for the rule that tells the person. */
export interface Log {
  /** What each check gave in the working folder, or in the clean checkout that stood for it. */
  readonly now: Map<string, CheckRun>
  readonly obstacles: Obstacle[]
  /** The tests and checks that pass in the working folder, and did not in the sandbox on the same code. */
  readonly failedConfined: Set<string>
  readonly reachedFor: Set<string>
  /** The paths outside its checkout that the unbroken code wrote in the sandbox. */
  readonly wrote: Set<string>
  /** The servers of the repository's other folders that a run without the sandbox used. */
  readonly usedServers: Set<string>
  /** The names of the checks that have run whole on the new code in a scratch checkout. */
  readonly replayed: Set<string>
  /** For each check, the tests that have passed in the sandbox on the unbroken code, as `withoutNumbers` names them. */
  readonly controlled: Map<string, Set<string>>
}

export interface Session {
  readonly subject: Subject
  readonly bench: Bench
  readonly log: Log
  readonly expected: Expected
  readonly sourcesOf: (request: Request) => readonly Source[]
  /** "off" is the person's choice, and "none" the machine's lack. */
  readonly sandbox: "on" | "off" | "none"
}

/** The same checks on the new code as it is. */
export const unbroken = ({ sources, select, command, withoutLinters, addedTests, env }: Request): Request => ({
  sources,
  select,
  command,
  withoutLinters,
  addedTests,
  env,
})

export const takesFiles = ({ code = "new", tests = code }: Request): boolean =>
  typeof tests === "object" ? tests.length > 0 : tests !== code

export const slowestIn = ({ outcomes }: Pick<Run, "outcomes">): number =>
  Math.max(0, ...outcomes.map(({ seconds }) => seconds))

/** How long the slowest of these checks takes in the working folder, if that is known. */
export const usualSeconds = ({ log, sourcesOf }: Session, request: Request): number | undefined => {
  const sources = sourcesOf(request)
  const outcomes = sources.flatMap(({ name }) => log.now.get(name) ?? [])
  return outcomes.length === sources.length ? slowestIn({ outcomes }) : undefined
}

/** A first run in the sandbox may build from nothing, but may also wait for ever for a server that it cannot reach. */
export const firstRunSeconds = (session: Session, request: Request): number => {
  const usual = usualSeconds(session, request)
  return usual === undefined ? 120 : 10 * usual + 60
}
