/** The tools whose caches, links and retries meet the gate. test-support/matrix.ts has every other tool and version. */
import { expect, setDefaultTimeout, test } from "bun:test"
import { projects, SHAPES } from "../../../../test-support/project.ts"
import { TOOL_PROJECTS } from "../../../../test-support/tool-projects.ts"
import { trialOf, tryTool } from "../../../../test-support/tool-trial.ts"
import { needs } from "../../../../test-support/tools.ts"

setDefaultTimeout(300_000)
const project = projects()

for (const name of ["pnpm", "turbo", "nx", "pytest-rerunfailures", "unittest", "go test -count"])
  tryTool(name, TOOL_PROJECTS[name].needs, trialOf(TOOL_PROJECTS[name]))

needs("npm")("a script that does not exist stops `init`", async () => {
  const { code, stderr } = await project().cli("init", "--goal", "mend it", "--verify", "npm run nosuch")
  expect([code === 0, stderr]).toEqual([false, expect.stringContaining('there is no script or task "nosuch"')])
})

test("a check at the gate writes nothing into the project's dependencies", async () => {
  const p = project({ ...SHAPES, ".gitignore": "node_modules\n.tox\n" })
  p.sh("mkdir -p node_modules/dep .tox; touch node_modules/dep/log node_modules/.state .tox/log")
  const noting =
    'for log in node_modules/dep/log node_modules/.state .tox/log; do pwd >> $log; done; echo >> "$OUT/ran"'
  p.sh('touch "$OUT/ran"')
  await p.init("--verify", `${noting}; bun test`, "--disposable", `${p.out}/ran`)
  p.sh(`git checkout -qb loop/${p.id}; swap test/area.test.js 68 16; tick`)
  expect((await p.step("goal-met")).decision).toBe("continue")
  // Only the baseline and the iteration's own run were in the project.
  expect(Number(p.sh('wc -l < "$OUT/ran"'))).toBeGreaterThan(2)
  expect(p.sh("cat node_modules/dep/log node_modules/.state .tox/log").split("\n")).toEqual(Array(6).fill(p.dir))
})

test("doctor names the runner and its version, or says that it knows none, in either language", async () => {
  const runnerOf = async (files, env = {}) => {
    const p = project(files)
    // With no agent on PATH, none is asked for its login.
    p.sh('mkdir "$OUT/bin"; ln -s "$(command -v bun)" "$(command -v git)" "$OUT/bin"')
    const { diagnoses } = (await p.spawn(["doctor", "--json"], { env: { PATH: `${p.out}/bin`, ...env } }).result).json()
    return diagnoses.filter(({ name }) => name === "runner").map(({ status, detail }) => `${status} ${detail}`)
  }
  const scripted = (test) => ({ ...SHAPES, "package.json": JSON.stringify({ scripts: { test } }) })
  expect(await runnerOf(SHAPES)).toEqual([
    `ok bun ${Bun.version}: gives per-test results, and new tests can be tried on deliberate faults`,
  ])
  expect(await runnerOf(scripted("vitest run"))).toEqual([
    expect.stringMatching(/^note .*vitest, which does not start/),
  ])
  expect(await runnerOf({ "manage.py": "import django\n" })).toEqual([
    expect.stringMatching(/^note .*Django, which does not start/),
  ])
  expect(await runnerOf(scripted("sh all.sh"), { LANG: "ko_KR.UTF-8" })).toEqual([
    expect.stringMatching(/^note .*러너/),
  ])
})
