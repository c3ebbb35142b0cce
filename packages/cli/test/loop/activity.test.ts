/** What other processes see of a loop while it works. */
import { expect, test } from "bun:test"
import { statSync } from "node:fs"
import { dirname, join } from "node:path"
import { MENDED, projects, until } from "../../../../test-support/project.ts"

const project = projects()
const held = (name) => `while [ ! -e "$OUT/${name}" ]; do sleep 0.05; done`
const jsonLines = (text) => text.trim().split("\n").map(JSON.parse)

const activityOf = async (p, holds) => {
  let activity = null
  await until(async () => {
    activity = (await p.status()).activity
    return activity && holds(activity)
  }, "the activity")
  return activity
}

test("status, logs and wait follow the agent's lines, the checks and the gate", async () => {
  const p = project()
  await p.init("--verify", `${MENDED[1]} && ${held("checked")}`, "--final", `[ ! -e src/done ] || ${held("judged")}`)
  await p.run(`echo Reading the shapes; ${held("go")}; mend; touch src/done; claim`, "--detach")
  const first = await activityOf(p, ({ text }) => text !== "")
  expect(first).toEqual({ phase: "agent", since: expect.stringMatching(/Z$/), text: "Reading the shapes" })
  expect((await p.cli("logs", p.id)).stdout).toContain("  │ Reading the shapes\n")
  expect((await p.cli("status", p.id)).stdout).toMatch(/Now +Agent · .+ · Reading the shapes/)

  const waiting = p.cli("wait", p.id, "--json")
  const following = p.cli("logs", p.id, "-f")
  await p.cli("check", p.id)
  expect((await p.status()).activity).toEqual(first)
  p.sh('touch "$OUT/go"')
  expect((await activityOf(p, ({ phase }) => phase === "checks")).text).toBe("Running verify")
  p.sh('touch "$OUT/checked"')
  const { text } = await activityOf(p, (now) => now.phase === "gate" && now.text.includes("final-1"))
  expect(text).toMatch(/^Step \d+ of \d+: running the final checks \(run \d+: final-1\)$/)
  p.sh('touch "$OUT/judged"')

  const events = jsonLines((await waiting).stdout)
  const types = [...new Set(events.map(({ type }) => type))]
  expect(types).toEqual([
    "started",
    "iteration-started",
    "output",
    "stage",
    "check-started",
    "check-finished",
    "iteration-finished",
    "finished",
  ])
  expect(events.at(-1).loop).toMatchObject({ finishReason: "goal-met", activity: null })
  expect((await following).stdout).toContain(`· Verifying: ${text}`)
})

test("a step has activity while it runs, and a dead driver has none", async () => {
  const p = project()
  await p.init("--verify", `${MENDED[1]} && ${held("checked")}`)
  p.sh("mend")
  const stepping = p.step("continue")
  expect((await activityOf(p, () => true)).phase).toBe("checks")
  p.sh('touch "$OUT/checked"')
  await stepping
  expect((await p.status()).activity).toBeNull()

  const { stdout } = await p.run(`echo Working; ${held("never")}`, "--detach")
  await activityOf(p, ({ text }) => text === "Working")
  process.kill(Number(/pid=(\d+)/.exec(stdout)[1]), "SIGKILL")
  await until(async () => (await p.status()).state === "interrupted", "the driver's death")
  expect((await p.status()).activity).toBeNull()
})

test("a secret that is printed slowly, line by line, is masked whole", async () => {
  const p = project()
  p.env.DEPLOY_SECRET = "zq1\nxw2\nvk3"
  await p.init(...MENDED, "--max-iter", "1")
  const key = ["-----BEGIN RSA PRIVATE KEY-----", "c2hvcnRib2R5", "-----END RSA PRIVATE KEY-----"]
  const slowly = [...key, "zq1", "xw2", "vk3", "after"].map((line) => `echo '${line}'; sleep 0.3`).join("; ")
  const { stdout } = await p.run(slowly, "--json")
  const { logFile } = await p.status()
  for (const text of [stdout, p.read(logFile), p.read(join(dirname(logFile), "activity"))]) {
    expect(text).not.toMatch(/c2hvcnRib2R5|zq1|xw2|vk3/)
    expect(text).toMatch(/\[masked\].*\[masked\].*after/s)
  }
})

test("a flood leaves a small log that has its end", async () => {
  const p = project()
  await p.init(...MENDED, "--max-iter", "1")
  await p.run("for n in 1 2 3 4 5; do seq 200000; sleep 0.2; done; echo the end")
  const { logFile } = await p.status()
  expect(statSync(logFile).size).toBeLessThan(100_000)
  expect(p.read(logFile)).toContain("  │ the end\n")
})
