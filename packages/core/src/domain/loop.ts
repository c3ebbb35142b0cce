/** A loop's state, which is nothing but its events folded together. */
import type { SandboxView } from "../plugin/view.ts"
import type { Check } from "./check.ts"
import { automaticMaxIter, type Condition, type Contract, type Driver } from "./contract.ts"
import type { Ending, Event, Iteration, Origin, StoredEvent } from "./events.ts"
import type { Answer, Paper } from "./exam.ts"

export interface Loop {
  readonly id: string
  readonly seq: number
  readonly project: string
  readonly worktree: string | null
  readonly startedAt: string
  readonly updatedAt: string
  readonly contract: Contract
  readonly conditions: readonly Condition[]
  readonly autoMaxIter: number
  readonly amendments: readonly string[]
  /** How many iterations had ended when the contract last changed. */
  readonly amendedAfter: number
  readonly origin: Origin
  readonly sources: readonly { readonly name: string; readonly command: string | null }[]
  readonly baseline: readonly Check[]
  /** As it was at the last claim, or else at the start. */
  readonly sandbox?: SandboxView
  /** For each check, how many iterations had ended when it got its present command. */
  readonly checkedSince: Readonly<Record<string, number>>
  readonly iterations: readonly Iteration[]
  /** The tests and checks that its iterations saw flip. */
  readonly flaky: readonly string[]
  /** The content at the last checkpoint. */
  readonly tree: string
  /** The iterations before the last reopening, which no streak reaches back into. */
  readonly reopenedAfter: number
  readonly notes: readonly string[]
  readonly papers: readonly Paper[]
  readonly answers: readonly Answer[]
  readonly driver: Driver | null
  /** The last driver's process mark, until the loop finishes. */
  readonly mark: string | null
  readonly driving: boolean
  readonly waitingUntil: string | null
  readonly stopRequested: boolean
  /** The stop that was asked for lets the current iteration finish. */
  readonly stopAfterIteration: boolean
  /** The digests of the items that a person has approved. */
  readonly approved: readonly string[]
  /** Time with a driver, up to `updatedAt`. */
  readonly seconds: number
  readonly tokens: number | null
  /** Some of `tokens` were estimated, since an agent did not report them. */
  readonly tokensEstimated: boolean
  readonly costUsd: number | null
  readonly ending: Ending | null
  /** `discard` has removed its branch, and nobody has resumed it since. */
  readonly discarded: boolean
}

/** A sum in which null means unknown, and only two unknowns give an unknown. */
export const addKnown = (a: number | null, b: number | null): number | null => (b === null ? a : (a ?? 0) + b)

export const isKept = (iteration: Iteration): boolean => iteration.setAside === null && iteration.leftFor === null

const checkedSince = (loop: Loop, sources: Loop["sources"]): Loop["checkedSince"] =>
  Object.fromEntries(
    sources.map(({ name, command }) => {
      const same = loop.sources.some((old) => old.name === name && old.command === command)
      return [name, same ? (loop.checkedSince[name] ?? 0) : loop.iterations.length]
    }),
  )

const change = (loop: Loop, { event }: StoredEvent): Partial<Loop> => {
  switch (event.type) {
    case "started":
      return {}
    case "measured":
      return {
        worktree: event.worktree,
        origin: event.origin,
        sources: event.sources,
        baseline: event.baseline,
        sandbox: event.sandbox ?? loop.sandbox,
        checkedSince: checkedSince(loop, event.sources),
        tree: event.origin.tree === loop.origin.tree ? loop.tree : event.origin.tree,
      }
    case "amended":
      return {
        contract: event.contract,
        conditions: event.conditions,
        autoMaxIter: Math.max(loop.autoMaxIter, automaticMaxIter(event.conditions)),
        amendments: [...loop.amendments, ...event.changes],
        amendedAfter: loop.iterations.length,
        // Taking the examiner away takes its exam away.
        papers: loop.papers.filter(
          ({ examiner }) => examiner !== "exam" || event.contract.exam || event.contract.examCmd,
        ),
      }
    case "conditions-changed":
      return {
        conditions: event.conditions,
        autoMaxIter: loop.iterations.length === 0 ? automaticMaxIter(event.conditions) : loop.autoMaxIter,
      }
    case "driven":
      return { driver: event.driver, mark: event.mark, driving: true, waitingUntil: null, stopRequested: false }
    case "released":
    case "crashed":
      return { driving: false, waitingUntil: null }
    case "spent":
      return {
        tokens: addKnown(loop.tokens, event.tokens),
        costUsd: addKnown(loop.costUsd, event.costUsd),
        tokensEstimated: loop.tokensEstimated || event.estimated === true,
      }
    case "waited":
      return { waitingUntil: event.until }
    case "iterated":
      return {
        iterations: [...loop.iterations, event.iteration],
        flaky: [...loop.flaky, ...event.iteration.flaky],
        sandbox: event.iteration.sandbox ?? loop.sandbox,
        tree: isKept(event.iteration) ? event.iteration.tree : loop.tree,
        // An iteration with no driver came from `step`, which the loop now waits for.
        ...(!loop.driving && { driver: null, mark: null }),
      }
    case "saved":
      return { tree: event.tree }
    case "examined":
      return { papers: [...loop.papers.filter(({ examiner }) => examiner !== event.paper.examiner), event.paper] }
    case "reviewed":
      return { answers: [...loop.answers, event.answer] }
    case "steered":
      return { notes: [...loop.notes, event.text] }
    case "stop-requested":
      return { stopRequested: loop.ending === null, stopAfterIteration: event.afterIteration }
    case "approved":
      return { approved: [...loop.approved, ...event.digests] }
    case "finished":
      return { ending: event.ending, mark: null, driving: false, waitingUntil: null, stopRequested: false }
    case "reopened":
      return { ending: null, discarded: false, reopenedAfter: loop.iterations.length }
    case "discarded":
      return { discarded: true }
  }
}

/** These come from the driver itself, so it was alive until then. Others may follow a crash by hours. */
const DRIVER_ALIVE = new Set(["spent", "waited", "iterated", "released"])

export const apply = (loop: Loop, stored: StoredEvent): Loop => {
  const { type } = stored.event
  const addsTime = loop.driving && DRIVER_ALIVE.has(type)
  // A driver's time is counted from `updatedAt`, so an event from elsewhere must not move it.
  const isFromElsewhere = loop.driving && !addsTime && type !== "driven" && type !== "finished"
  return {
    ...loop,
    ...change(loop, stored),
    seq: stored.seq,
    updatedAt: isFromElsewhere ? loop.updatedAt : stored.at,
    seconds: addsTime ? secondsAt(loop, Date.parse(stored.at)) : loop.seconds,
  }
}

/** A loop before its baseline is measured. */
export const newLoop = (
  id: string,
  at: string,
  project: string,
  contract: Contract,
  conditions: readonly Condition[],
): Loop => ({
  id,
  seq: 0,
  project,
  worktree: null,
  startedAt: at,
  updatedAt: at,
  contract,
  conditions,
  autoMaxIter: automaticMaxIter(conditions),
  amendments: [],
  amendedAfter: 0,
  origin: { git: false, branch: null, commit: null, tree: "", dirty: false },
  sources: [],
  baseline: [],
  checkedSince: {},
  iterations: [],
  flaky: [],
  tree: "",
  reopenedAfter: 0,
  notes: [],
  papers: [],
  answers: [],
  driver: null,
  mark: null,
  driving: false,
  waitingUntil: null,
  stopRequested: false,
  stopAfterIteration: false,
  approved: [],
  seconds: 0,
  tokens: null,
  tokensEstimated: false,
  costUsd: null,
  ending: null,
  discarded: false,
})

export const secondsAt = (loop: Loop, now: number): number =>
  loop.seconds + (loop.driving ? Math.max(0, now - Date.parse(loop.updatedAt)) / 1000 : 0)

export const branchOf = (loop: Loop): string => `loop/${loop.id}`

export const folderOf = (loop: Loop): string => loop.worktree ?? loop.project

/** A lock that is held from storing a stop until its report and log are written, for readers to wait on. */
export const closingOf = (loop: Loop): string => `closing ${folderOf(loop)}`

/** The folder of GOAL.md and the reports. */
export const viewsOf = (loop: Pick<Loop, "id" | "project">): string => `${loop.project}/.hermes/loops/${loop.id}`

export const goalFileOf = (loop: Loop): string => `${viewsOf(loop)}/GOAL.md`

export const notesFileOf = (loop: Loop): string => `${viewsOf(loop)}/NOTES.md`

export const htmlReportOf = (loop: Pick<Loop, "id" | "project">): string => `${viewsOf(loop)}/report.html`

export const maxIterOf = (loop: Loop): number => loop.contract.maxIter ?? loop.autoMaxIter

/** The last iteration whose content is the loop's content now. */
export const lastKept = (loop: Loop): Iteration | undefined => loop.iterations.findLast(isKept)

/** The latest title or summary that the agent gave for work that was kept. */
export const offered = (loop: Loop, part: "title" | "summary"): string | undefined =>
  loop.iterations.findLast((iteration) => isKept(iteration) && iteration[part])?.[part]

/** An iteration's evidence, less that of checks which `resume` has since changed or removed. */
export const validChecks = (loop: Loop, { n, checks }: Pick<Iteration, "n" | "checks">): readonly Check[] =>
  checks.filter(({ name }) => n > (loop.checkedSince[name] ?? loop.amendedAfter))

/** The evidence on the content as it is now. A check that has not run on it yet shows its baseline. */
export const currentChecks = (loop: Loop): readonly Check[] => {
  const last = lastKept(loop)
  if (!last) return loop.baseline
  const valid = validChecks(loop, last)
  const unrun = loop.baseline.filter(({ name }) => (loop.checkedSince[name] ?? 0) >= last.n)
  return [...valid, ...unrun]
}

/** The loop as it would be after these events, before they are stored. */
export const preview = (loop: Loop, events: readonly Event[], at: string): Loop =>
  events.reduce((state, event) => apply(state, { seq: loop.seq, at, event }), loop)

export const unheardNotes = (loop: Loop): readonly string[] => loop.notes.slice(loop.iterations.at(-1)?.heard ?? 0)
