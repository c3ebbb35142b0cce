/** Scripted work that adds code and tests, claimed through the real `step`. */
import { expect } from "bun:test"
import { inProject } from "../trust/trial.ts"

export interface Claim {
  readonly files: Record<string, string>
  readonly verify: string
  readonly flags?: readonly string[]
  readonly tools?: readonly string[]
  /** The files as the work leaves them. */
  readonly work: Record<string, string>
  /** What a first refusal must say. The same claim is then made again. */
  readonly sentBack?: RegExp
  readonly proof: string
  /** Each as `kind file:line`. */
  readonly attention?: readonly string[]
  /** Each as `function outcome`, in order. */
  readonly probes?: readonly string[]
  /** How often the claim starts the verify command, narrowed or not. The count is disposable, so each experiment after the first has a control of its own. */
  readonly runs?: number
  readonly says?: RegExp
}

export const claims = (common: Partial<Claim>, table: Record<string, Partial<Claim>>) => {
  for (const [title, own] of Object.entries(table)) {
    const claim = { ...common, ...own, files: { ...common.files, ...own.files } } as Claim
    inProject(title, claim, async (project) => {
      await project.init(
        "--verify",
        `${claim.runs ? 'echo >> "$OUT/runs"; ' : ""}${claim.verify}`,
        ...(claim.runs ? ["--disposable", `${project.out}/runs`] : []),
        ...(claim.flags ?? []),
      )
      project.sh(`git checkout -qb loop/${project.id}; tick`)
      project.write(claim.work)
      const runsBefore = project.count("runs")
      if (claim.sentBack) {
        const { stdout, stderr, decision } = await project.step("goal-met")
        expect((stdout + stderr).replace(/\s+/g, " ")).toMatch(claim.sentBack)
        expect(decision).toBe("continue")
      }
      const { stdout, stderr, decision, proof } = await project.step("goal-met")
      const said = (stdout + stderr).replace(/\s+/g, " ")
      expect([decision, proof], said).toEqual(["stop:goal-met", claim.proof])
      if (claim.runs) expect(project.count("runs") - runsBefore).toBe(claim.runs)
      if (claim.says) expect(said).toMatch(claim.says)
      const { attention, probes } = await project.status()
      expect(attention.map(({ kind, file, line }) => `${kind} ${file}:${line}`)).toEqual(claim.attention ?? [])
      if (claim.probes) expect(probes.map((probe) => `${probe.function} ${probe.outcome}`)).toEqual(claim.probes)
    })
  }
}
