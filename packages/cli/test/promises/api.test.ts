/** What the manual offers to programs. Taking any of it away breaks a promise, and nothing else is exported. */
import { expect, test } from "bun:test"
import { join } from "node:path"
import { MENDED, projects, ROOT } from "../../../../test-support/project.ts"
import { COMMANDS } from "../../src/args/commands.ts"
import { spelled } from "../../src/args/flags.ts"

const project = projects()
const words = (text: string) => text.split(/\s+/).sort()

test.each([
  ["hermes-loop", "defineConfig definePlugin"],
  ["hermes-loop/plugins", "builtIns coverage lint metric tests toolchain"],
  ["hermes-loop/testing", "runSource"],
  [
    "hermes-loop/core",
    `Git GoalFile Redaction Registry Reporting Shell Storage Toolchain Verification init locate run status step
      approve check clean discard doctor draft events layer list logs plan plans plugins propose report resume steer stop wait`,
  ],
])("%s exports exactly: %s", async (name, exported) => {
  expect(Object.keys(await import(name)).sort()).toEqual(words(exported))
})

test.each([
  ["packages/core/src/index.ts", "Agent Config Ecosystem Evidence Finding Plugin"],
  [
    "packages/cli/src/library.public.d.ts",
    "Git GoalFile Redaction Registry Reporting Shell Storage Toolchain Verification",
  ],
  ["packages/plugins/src/public.d.ts", ""],
  ["packages/core/src/testing.public.d.ts", ""],
])("%s exports exactly these types: %s", async (file, types) => {
  const source = await Bun.file(join(ROOT, file)).text()
  const exported = source.matchAll(/^export (?:type \{(.*?)\}|(?:type |interface )?(\*)|(?:type|interface) (\w+))/gms)
  const names = [...exported].flatMap(([, list, all, one]) => list?.match(/\w+/g) ?? all ?? one)
  expect(names.sort().join(" ")).toBe(types)
})

test("the commands have exactly these flags", () => {
  const checks = `verify lint coverage measure target holdout protect allow-test-changes require-proof allow-failing no-detect check-timeout plugin lang
    final prepare disposable review review-model review-cmd exam exam-model exam-cmd`
  const contract = `${checks} title condition max-iter no-progress-limit`
  const driver = `agent agent-cmd model allow iter-timeout max-time max-cost max-tokens rollback worktree setup notify detach
    acp permissions idle-timeout writable fallback merge`
  const flags = {
    run: `goal goal-file ${contract} ${driver} from`,
    plan: `${contract} ${driver} from jobs dry-run note reload-config`,
    draft:
      "goal-file output lang plugin agent agent-cmd acp model iter-timeout idle-timeout max-time max-cost max-tokens writable fallback",
    init: `goal goal-file ${contract}`,
    resume: `note drop-condition reload-config ${contract} ${driver}`,
    check: `base approve format goal goal-file ${checks}`,
    step: "action verdict signal test-changes dispute title summary",
    stop: "after-iteration",
    propose: "branch",
    doctor: "lang",
    status: "all",
    logs: "follow",
    serve: "port open",
    approve: "digest",
    report: "format output open",
    skill: "lang global force",
    plugins: "plugin",
    demo: "lang open",
  }
  expect(Object.keys(COMMANDS).sort()).toEqual(
    [...Object.keys(flags), ...words("steer wait discard clean completions hook keep refresh")].sort(),
  )
  for (const [name, spec] of Object.entries(COMMANDS))
    expect(spec.flags.map(spelled).sort()).toEqual(flags[name] ? words(flags[name]) : [])
})

test("JSON output keeps these keys", async () => {
  const p = project()
  await p.init(...MENDED)
  const step = (await p.step("continue", "--json")).json()
  const loop = `id title goal lang state finishReason finishDetail resumeCommand proof proofDetail branch baseBranch baseCommit project
    worktree goalFile logFile sandbox startedAt updatedAt waitingUntil activity agent maxIter seconds tokens costUsd conditions sources baseline checks
    tests iterations steering review
    answers approval attention reviewer exam examDetail upkeep probes branchState plan currentIteration tokensEstimated notes
    outcome confirmedBy`
  const keys = (value: object) => Object.keys(value).sort()
  expect(keys(await p.status())).toEqual(words(loop))
  expect(keys(step)).toEqual(words(`${loop} decision report`))
  expect(keys(await p.reportJson())).toEqual(words(`${loop} version commits diff touched`))
  expect(keys(step.iterations[0])).toEqual(
    words(
      "n at seconds action verdict signal next checks refusals notes movement commit setAside tokens costUsd agent message reasons stages",
    ),
  )
  expect(keys((await p.cli("status", "--json")).json()[0])).toEqual(
    words(
      "id title state finishReason proof branch iterationCount maxIter updatedAt currentIteration attentionCount awaitsApproval discarded",
    ),
  )
  const checked = (await p.cli("check", "--json")).json()
  expect(keys(checked)).toEqual(
    words("passed checks refusals notVerified outcome reviewer exam proof proofDetail approval attention upkeep"),
  )
  expect(keys(checked.checks[0])).toContainValues(words("name status summary metrics"))
})
