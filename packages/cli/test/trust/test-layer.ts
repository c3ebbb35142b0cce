/** One rule, tried in this process: real git and real scratch checkouts, with checks that are plain functions. */
import { describe, expect, test } from "bun:test"
import { existsSync, readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { isRefusal } from "@hermes-loop/core/domain/findings/finding.ts"
import { approvalIn, itemIn } from "@hermes-loop/core/domain/findings/item.ts"
import { attentionIn, notVerifiedIn, textOf, textOfAll, upkeepIn } from "@hermes-loop/core/domain/findings/show.ts"
import { candidateOf } from "@hermes-loop/core/gate/candidate.ts"
import { gate } from "@hermes-loop/core/gate/gate.ts"
import { start } from "@hermes-loop/core/loop/start.ts"
import { projectLayer } from "@hermes-loop/core/operations/project.ts"
import { Git } from "@hermes-loop/core/services/Git.ts"
import { locate } from "@hermes-loop/core/services/project.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import { Toolchain } from "@hermes-loop/core/services/Toolchain.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Project } from "../../../../test-support/project.ts"
import { servicesFor } from "../../src/services.ts"

export interface RuleCase {
  readonly files?: Record<string, string>
  /** The work: new texts, and null for a file that goes. */
  readonly work?: Record<string, string | null>
  /** Shell that is run after it. */
  readonly sh?: string
  /** The one check. It gets a reader of the folder that it runs in, and gives evidence, or whether it passes. */
  readonly check?: (read: (path: string) => string | undefined, cwd: string) => boolean | object
  /** More fields of that source, such as `command` or `judges`. */
  readonly source?: object
  /** What `init` is given. */
  readonly terms?: object
  /** Laid over the claim: `testChanges`, `hasAgent`. */
  readonly claim?: object
  /** Rules that run first. */
  readonly after?: readonly object[]
  /** What the result must hold. Refusals, attention, what is not verified and an approval must be absent unless named. */
  readonly gives?: object
}

export const graded = (proof: string) => ({
  name: "proof",
  apply: () => Effect.succeed({ grade: { proof, reasons: [] } }),
})

const sourceOf = ({ check = () => true, source }: RuleCase) => ({
  name: "check",
  ...source,
  check: async ({ cwd, exec }) => {
    // A check that starts no command takes no part in experiments.
    await exec("true")
    const said = check((path) => (existsSync(join(cwd, path)) ? readFileSync(join(cwd, path), "utf8") : undefined), cwd)
    return typeof said === "boolean" ? { status: said ? "pass" : "fail", summary: "" } : { summary: "", ...said }
  },
})

/** The result with its findings in English, as a person is shown them. */
export const shown = ({ findings = [], grade = null, ...rest }) => ({
  ...rest,
  findings,
  ...(rest.approval && { approval: approvalIn(rest.approval, "en") }),
  ...(rest.items && { items: rest.items.map((item) => itemIn(item, "en")) }),
  grade: grade && { ...grade, detail: textOfAll(grade.reasons, "en") },
  refusals: findings.filter(isRefusal).map((refusal) => ({ ...refusal, text: textOf(refusal, "en") })),
  attention: attentionIn(findings, "en").filter(({ kind }) => kind !== "not-verified"),
  unchecked: notVerifiedIn(findings, "en"),
  upkeep: upkeepIn(findings, "en"),
})

export const judged = async (rule, given: RuleCase & { toolchain?: object }) => {
  const project = new Project({ ".gitignore": "out/\n", ...given.files })
  const program = Effect.gen(function* () {
    const loop = yield* start({ goal: "Mend it", lang: "en", detect: false, ...given.terms })
    for (const [path, text] of Object.entries(given.work ?? {}))
      text === null ? rmSync(join(project.dir, path)) : project.write({ [path]: text })
    if (given.sh) project.sh(given.sh)
    const { tree } = yield* (yield* Git).look(loop)
    const candidate = yield* candidateOf(loop, yield* (yield* Storage).ledger(loop.id), tree)
    // An ignored file counts as the agent's only if it is older than the run.
    yield* Effect.sleep(10)
    const claim = { candidate, now: yield* candidate.lab.here(candidate.sources), flaky: new Set(), testChanges: null }
    const toolchain = { ...(yield* Toolchain), ...given.toolchain }
    const rules = [...(given.after ?? [graded("proven")]), rule]
    const result = yield* Effect.provideService(
      gate({ ...claim, ...given.claim }, loop.conditions, rules),
      Toolchain,
      toolchain,
    )
    return shown(result)
  })
  try {
    const site = await Effect.runPromise(locate(project.dir))
    const services = servicesFor({ plugins: [{ name: "test", sources: [sourceOf(given)] }] })
    return await program.pipe(
      Effect.scoped,
      Effect.provide(Layer.provideMerge(services, projectLayer(site))),
      Effect.runPromise,
    )
  } finally {
    await project.close()
  }
}

const QUIET = { refusals: [], attention: [], unchecked: [], approval: null }

/** A valid case is one that the rule has nothing to say against. */
export const ruleCases = (rule, common: RuleCase, cases: Record<"valid" | "invalid", Record<string, RuleCase>>): void =>
  describe(rule.name, () => {
    for (const [kind, table] of Object.entries(cases))
      for (const [title, own] of Object.entries(table))
        test(`${kind}: ${title}`, async () => {
          const result = await judged(rule, { ...common, ...own, files: { ...common.files, ...own.files } })
          expect(result).toMatchObject({ ...QUIET, ...own.gives })
          if (kind === "invalid") expect(result).not.toMatchObject(QUIET)
        })
  })
