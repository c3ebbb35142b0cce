import * as Result from "effect/Result"
import { condense } from "../src/domain/check.ts"
import { apply, type Loop, newLoop } from "../src/domain/loop.ts"
import { agree, blankAgreement, type Terms } from "../src/domain/terms.ts"
import { bareIteration } from "../src/iteration/outcome.ts"

export const AT = "2026-01-01T00:00:00.000Z"
export const NOW = Date.parse(AT)
export const unmasked = (text: string) => text

export const sampleLoop = (
  { goal = "Make it work", ...terms }: Terms & { goal?: string } = {},
  baseline = [],
): Loop => {
  const blank = Result.getOrThrow(blankAgreement(goal, "en", unmasked))
  const { contract, conditions } = Result.getOrThrow(agree(blank, terms, unmasked))
  const origin = { git: true, branch: "main", commit: "c0", tree: "start", dirty: false }
  return after(newLoop("loop-1", AT, "/project", contract, conditions), {
    type: "measured",
    worktree: null,
    origin,
    sources: contract.verify,
    baseline,
  })
}

export const after = (loop: Loop, event, at = AT): Loop => apply(loop, { seq: loop.seq + 1, at, event })

export const iterationOf = (loop: Loop, facts = {}) => ({
  ...bareIteration(loop, { claim: undefined, startedAt: NOW }),
  ...facts,
})

export const iterated = (loop: Loop, ...all: object[]): Loop =>
  all.reduce<Loop>((state, facts) => after(state, { type: "iterated", iteration: iterationOf(state, facts) }), loop)

/** A check whose tests are t0, t1, …, of which those numbered in `failing` fail. */
export const suite = (total: number, failing: number[]) =>
  condense("tests", {
    status: failing.length > 0 ? "fail" : "pass",
    summary: "",
    tests: Array.from({ length: total }, (_, n) => ({ name: `t${n}`, status: failing.includes(n) ? "fail" : "pass" })),
  })
