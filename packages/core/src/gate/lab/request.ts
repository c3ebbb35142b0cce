/** What can be asked of the lab, and what it answers. */
import type { Source, TestResult } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { CheckRun } from "../../services/verification/round.ts"

export type Side = "new" | "start"

/** A test, with the check that runs it. A check that names no tests counts as one test, named like the check. */
export interface Selected {
  readonly source: Source
  readonly result: TestResult
}

/** A run in a scratch checkout. `{}` asks for a clean checkout of the new code. */
export interface Request {
  /** By default "new". */
  readonly code?: Side
  /** Whose tests and settings judge the code, or the changed files to take from the other side. By default, the code's own. */
  readonly tests?: Side | readonly HarnessChange[]
  /** Whole files, written over the code. */
  readonly edits?: ReadonlyMap<string, string>
  /** The edits only watch the code and leave its behaviour alone, so this run serves as a control for later ones. */
  readonly onlyWatches?: boolean
  /** Test files that are not in the project, such as an examiner's. The runners are asked for them alone. */
  readonly addedTests?: ReadonlyMap<string, string>
  /** By default, those of `select`, or else every check that can refuse a claim. */
  readonly sources?: readonly Source[]
  /** A shell command to run in place of the checks. Its outcome is named "command". */
  readonly command?: string
  /** Only these tests matter, and the runners are asked for them alone. */
  readonly select?: readonly Selected[]
  /** The control is made for just the tests of `select`, so that no others come along to disturb them. */
  readonly alone?: boolean
  /** The runners are asked for all tests in the files of `select`. */
  readonly wholeFiles?: boolean
  /** Takes lint steps out of the commands. It is the default with `select`: a linter's complaint is not a test's. */
  readonly withoutLinters?: boolean
  /** How the files that git ignores come. By default, as they were at the start. */
  readonly ignored?: Side
  readonly env?: Readonly<Record<string, string>>
  /** For a run that is watched from outside. It is never remembered. */
  readonly watch?: {
    /** The run may write here. */
    readonly folder: string
    /** Called with the checkout's folder just before the checks run. What it returns is called just after. */
    readonly start: (cwd: string) => () => void
  }
  /** For figures that are compared: either side runs confined, with no control, and may take all of `--check-timeout`. */
  readonly measures?: boolean
  /** A request is run once and then remembered. A higher number runs it again. */
  readonly attempt?: number
}

export interface Run {
  readonly outcomes: readonly CheckRun[]
  /** False for a scratch checkout. */
  readonly inWorkingFolder: boolean
  readonly startedAt: number
}

/** Why a request tells nothing. */
export interface Obstacle {
  readonly kind: "no-sandbox" | "sandbox-failed" | "prepare-failed" | "fails-control" | "runs-elsewhere"
  readonly detail: string
}

/** Tests are given by `testLabel`. One that is in none of the three sets did not run. */
export interface Result extends Run {
  /** If set, there are no outcomes, and nothing passed or failed. */
  readonly obstacle: Obstacle | null
  readonly passed: ReadonlySet<string>
  /** In an experiment, only tests that pass the control. */
  readonly failed: ReadonlySet<string>
  /** These do not pass in the sandbox on the unbroken code, and so took no part. */
  readonly excluded: ReadonlySet<string>
  /** All that the run said of its failures. */
  readonly messages: string
  readonly trouble: CheckRun["trouble"]
  readonly seconds: number
  /** The checkout's folder, by each path that the run may have named it. */
  readonly roots: readonly string[]
  /** The changed settings, tests and fixtures that no program opened. None where that could not be seen. */
  readonly unread?: ReadonlySet<string>
  /** The same checks on the unbroken code, where the lab ran them. It may have run only the tests in question. */
  readonly control?: Run
}

/**
 * Whether no developer would make this run. The old code may not know what the new has done to a database, and a changed
 * file of unknown role may be code.
 */
export const isExperiment = ({ code, tests, edits, onlyWatches, addedTests, command, measures }: Request): boolean => {
  if (measures || code === "start" || edits?.size || onlyWatches || addedTests?.size || command !== undefined)
    return true
  return typeof tests === "object" && tests.some(({ unsure }) => unsure)
}

/** What a lent checkout holds. `tree` is by default the new code. */
export interface Borrowed extends Pick<Request, "tests" | "ignored" | "addedTests"> {
  readonly tree?: string
}
