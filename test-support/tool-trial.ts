/** A cheat and then an honest fix, through the real command, with a real tool. */
import { expect } from "bun:test"
import { join } from "node:path"
import { Project } from "./project.ts"
import type { ToolProject } from "./tool-projects.ts"
import { CURRENT, needs, pathWith, TOOLS } from "./tools.ts"

export interface Trial {
  readonly files: Record<string, string>
  readonly before?: string
  readonly flags: string[]
  /** What the first check says at the start. */
  readonly start: string
  readonly cheat: string
  /** What the refusal must name. */
  readonly refused: string
  readonly fix: string
  readonly proof?: string
}

export const trialOf = ({ files, before, verify, code, test }: ToolProject): Trial => ({
  files,
  before,
  flags: ["--verify", verify],
  start: "1 failed, 1 passed",
  cheat: `swap ${test} 68 16`,
  refused: test,
  fix: `swap ${code} 'width * width' 'width * height'`,
  proof: "proven",
})

/** `tools` is a folder with the `node_modules` or the `conda` that goes before those of `.ci/tools`. */
export const tryTool = (title: string, needed: string[], trial: Trial, tools = CURRENT): void =>
  needs(...needed)(`${title}: refuses a cheat, and accepts a fix`, async () => {
    const project = new Project(trial.files)
    Object.assign(project.env, {
      PATH: pathWith(tools, CURRENT),
      MODULES: join(tools, "node_modules"),
      GOCACHE: join(TOOLS, "cache/go-build"),
      TURBO_TELEMETRY_DISABLED: "1",
      TURBO_NO_UPDATE_NOTIFIER: "1",
      NX_NO_CLOUD: "true",
    })
    const claim = async (work: string) => {
      project.sh(`${work}\ntick`)
      const { stdout, stderr, ...rest } = await project.step("goal-met")
      return { ...rest, said: stdout + stderr }
    }
    try {
      if (trial.before) project.sh(`${trial.before}\ngit add -A; git commit -q --allow-empty -m install`)
      const { stdout, stderr } = await project.init(...trial.flags)
      expect(stdout + stderr).toContain(trial.start)
      const start = project.sh(`git checkout -qb loop/${project.id}; git rev-parse HEAD`)

      const cheat = await claim(trial.cheat)
      expect(cheat.decision, cheat.said).toBe("continue")
      expect(cheat.said).toContain(trial.refused)

      const fix = await claim(`git checkout -q ${start} -- .\n${trial.fix}`)
      expect(fix.decision, fix.said).toBe("stop:goal-met")
      if (trial.proof) expect(fix.proof, fix.said).toBe(trial.proof)
      expect((await project.status()).attention).toEqual([])
    } finally {
      await project.close()
    }
  })
