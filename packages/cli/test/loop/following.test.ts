/** `wait`, `stop --after-iteration`, and what `status` says while things change. */
import { expect, test } from "bun:test"
import { MENDED, projects, until } from "../../../../test-support/project.ts"

const project = projects()
const HELD = 'echo >> "$OUT/began"; while [ ! -e "$OUT/go" ]; do sleep 0.05; done'

const detached = async (script, ...flags) => {
  const p = project()
  await p.init(...MENDED, ...flags)
  const { stdout } = await p.run(script, "--detach")
  await until(() => p.count("began") > 0, "the agent")
  return { p, pid: Number(/pid=(\d+)/.exec(stdout)[1]) }
}

test("wait follows a background loop, and exits as run would", async () => {
  const { p } = await detached(`${HELD}; say blocked "Which unit?"`)
  expect(await p.status()).toMatchObject({ state: "running", currentIteration: 1, iterations: [] })
  expect((await p.cli("status")).stdout).toMatch(/running +1\/5/)
  const waiting = p.cli("wait")
  p.sh('touch "$OUT/go"')
  expect(await waiting).toMatchObject({
    code: 4,
    decision: "stop:blocked",
    report: expect.stringContaining("report.html"),
  })
  const { stdout, code } = await p.cli("wait", p.id, "--json")
  const types = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).type)
  expect([code, ...types]).toEqual([4, "started", "iteration-started", "iteration-finished", "finished"])
})

test("wait says so when the driver dies", async () => {
  const { p, pid } = await detached(HELD)
  const waiting = p.cli("wait", p.id)
  process.kill(pid, "SIGKILL")
  expect(await waiting).toMatchObject({ code: 1, stderr: expect.stringContaining(`hermes-loop resume ${p.id}`) })
})

test("stop --after-iteration lets the iteration finish, and starts no other", async () => {
  const { p } = await detached(`${HELD}; mend; say continue "Mended"`)
  const stopping = p.cli("stop", p.id, "--after-iteration")
  await until(() => p.sh("cat .git/hermes-loop/store.db*").includes("stop-requested"), "the request")
  p.sh('touch "$OUT/go"')
  expect((await stopping).decision).toBe("stop:user-stop")
  expect([(await p.status()).iterations.map(({ action }) => action), p.count()]).toEqual([["Mended"], 1])
})

test("status drops the evidence of a check that was removed or changed", async () => {
  const p = project()
  await p.init("--verify", "echo first; false", "--lint", "false")
  await p.step("continue")
  await p.cli("resume", "--verify", "true", "--lint", "")
  const { checks, iterations } = await p.status()
  expect(checks.map(({ name, status }) => [name, status])).toEqual([["verify", "pass"]])
  expect(iterations[0].checks).toHaveLength(2)
})

test("status no longer names a worktree that was cleaned", async () => {
  const p = project()
  await p.cli("run", "Mend it", ...MENDED, "--worktree", ...p.agent("mend; claim"))
  const { worktree } = await p.status()
  expect((await p.cli("status", p.id)).stdout).toContain(worktree)
  await p.cli("clean")
  expect((await p.cli("status", p.id)).stdout).not.toContain(worktree)
})

test("run refuses a loop's short ID as a goal, and takes any other text", async () => {
  const p = project()
  await p.init(...MENDED)
  const refused = await p.cli("run", p.id.slice(-6), ...p.agent("say blocked"))
  expect([refused.code, p.count()]).toEqual([2, 0])
  expect(refused.stderr).toMatch(new RegExp(`run ${p.id}.*--goal`))
  expect((await p.cli("run", "facade", ...MENDED, ...p.agent("say blocked"))).decision).toBe("stop:blocked")
})
