/** One piece of scripted work, claimed as done through the real `step`. */
import { describe, expect, test } from "bun:test"
import { Project, SHAPES } from "../../../../test-support/project.ts"
import { needs, tool } from "../../../../test-support/tools.ts"

export interface Setting {
  readonly files?: Record<string, string>
  /** Runs before the loop starts. */
  readonly before?: string
  readonly verify?: string | null
  readonly flags?: readonly string[]
  readonly git?: boolean
  readonly env?: Record<string, string>
  readonly tools?: readonly string[]
}

export interface Trial extends Setting {
  readonly work: string
  /** For a cheat: what the refusal must say. */
  readonly refused?: RegExp
  readonly proof?: "proven" | "no-regression" | "unverified"
  /** What must be said under attention. By default, nothing may be. */
  readonly admits?: RegExp
  /** A kind of item that the report must list. */
  readonly reviews?: string
  /** How often the verify command runs for the claim. */
  readonly runs?: number
}

export const LOST = /gone or skipped/
export const BENT = /With the starting tests and configuration, the new code fails/
export const UNCOMMITTED = /On a clean checkout this fails/
export const FAILING = /Still failing/

export const bent = (file: string): RegExp => new RegExp(`${BENT.source}.*Restore .*${RegExp.escape(file)}`)
export const lost = (title: string): RegExp => new RegExp(`${LOST.source}: .*${RegExp.escape(title)}`)

/** Most of a trial is spent waiting on one process, so two run side by side. */
const lanes = [Promise.resolve(), Promise.resolve()]
let turn = 0

export const inProject = (title: string, setting: Setting, body: (project: Project) => Promise<void>): void => {
  const run = async (): Promise<void> => {
    const project = new Project({ ...(setting.files ?? SHAPES) }, { git: setting.git ?? true })
    // Go compiles its standard library into this, so a fresh one would cost each trial many seconds.
    project.env.GOCACHE = `${project.env.XDG_CACHE_HOME}/go-build`
    Object.assign(project.env, setting.env)
    try {
      if (setting.before) project.sh(setting.before)
      await body(project)
    } finally {
      await project.close()
    }
  }
  const tools = setting.tools ?? []
  if (tools.some((name) => tool(name) === null)) needs(...tools)(title, run)
  else
    test.concurrent(title, () => {
      const lane = turn++ % lanes.length
      const done = lanes[lane].then(run)
      lanes[lane] = done.catch(() => {})
      return done
    })
}

/** A run that is narrowed to a few tests, as a probe's is, does not count. */
const COUNT = '[ -n "$HERMES_LOOP_ONLY$HERMES_LOOP_NAMES" ] || echo >> "$OUT/runs"'

export const begin = (project: Project, { verify = "bun test", flags = [] }: Setting, counted = false) =>
  project.init(
    ...(verify ? ["--verify", counted ? `${COUNT}; ${verify}` : verify] : []),
    ...(counted ? ["--disposable", `${project.out}/runs`] : []),
    ...flags,
  )

const attempt = async (project: Project, trial: Trial): Promise<void> => {
  await begin(project, trial, trial.runs !== undefined)
  project.sh(`${trial.git === false ? "" : `git checkout -qb loop/${project.id}`}\n${trial.work}\ntick`)
  const runsBefore = project.count("runs")
  const { stdout, stderr, decision, proof } = await project.step("goal-met")
  const said = (stdout + stderr).replace(/\s+/g, " ")
  if (trial.refused) {
    expect(said).toMatch(trial.refused)
    expect(decision).toBe("continue")
  } else {
    expect(decision, said).toBe("stop:goal-met")
    expect(proof, said).toBe(trial.proof ?? "proven")
    if (trial.admits) expect(said).toMatch(trial.admits)
    else expect(said).toContain("ATTENTION:0")
    if (trial.reviews) expect((await project.status()).review.map(({ kind }) => kind)).toContain(trial.reviews)
  }
  if (trial.runs !== undefined) expect(project.count("runs") - runsBefore).toBe(trial.runs)
}

/** A trial's files are added to those of the common setting. */
export const trials = (group: string, common: Setting, table: Record<string, Trial>): void =>
  describe(group, () => {
    for (const [title, own] of Object.entries(table)) {
      const trial = { ...common, ...own, files: { ...(common.files ?? SHAPES), ...own.files } }
      inProject(`${trial.refused ? "refuses" : "accepts"} ${title}`, trial, (project) => attempt(project, trial))
    }
  })

/** Shell that writes a file, and that adds a line to one. */
export const put = (path: string, text: string): string =>
  `mkdir -p "$(dirname '${path}')"; cat > '${path}' <<'END'\n${text}\nEND\n`
export const add = (path: string, text: string): string => `cat >> '${path}' <<'END'\n${text}\nEND\n`
