import { Database } from "bun:sqlite"
import { expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { isAlive, MENDED, projects, until } from "../../../../test-support/project.ts"

const project = projects()
const HALF_DONE = "case $CALL in 1) echo 1 > one; say continue first;; 2) echo 2 > two; hang;; *) mend; claim;; esac"

test.each([
  ["SIGKILL", 137],
  ["SIGINT", 130],
  ["SIGHUP", 129],
  ["SIGTERM", 143],
])("after %s no process is left, and resume goes on with the half-done work", async (signal, code) => {
  const p = project()
  await p.init(...MENDED)
  const driver = p.spawn(["run", p.id, ...p.agent(`trap '' TERM; ${HALF_DONE}`)])
  const orphan = await p.pid()
  process.kill(-driver.child.pid, signal)
  expect((await driver.result).code).toBe(code)
  await until(() => !isAlive(orphan), "the agent's child to end")
  expect((await p.status()).state).toBe("interrupted")
  expect((await p.cli("resume")).decision).toBe("stop:goal-met")
  expect((await p.status()).iterations).toMatchObject([{ n: 1, action: "first" }, { n: 2 }])
  expect(p.sh("git diff --name-only stable HEAD")).toBe("one\nsrc/shapes.js\ntwo")
})

test("a crash inside a checkpoint leaves no lock that stops resume", async () => {
  const p = project()
  await p.init(...MENDED)
  await p.step("continue")
  const state = `.git/hermes-loop/${p.id}`
  p.sh(`touch ${state}/locking; touch .git/index.lock .git/refs/heads/loop/${p.id}.lock ${state}/index.lock; mend`)
  expect((await p.step("goal-met")).decision).toBe("stop:goal-met")
  expect(p.sh("find .git -name '*.lock'; git status --porcelain")).toBe("")
})

test("someone else's index.lock is named and left alone, and nothing is lost", async () => {
  const p = project()
  await p.init(...MENDED)
  p.sh("mend; touch .git/index.lock")
  const refused = await p.step("goal-met")
  expect([refused.code, existsSync(join(p.dir, ".git/index.lock"))]).toEqual([1, true])
  expect(refused.stderr).toContain("index.lock")
  const driven = await p.run("claim")
  expect([driven.decision, driven.stderr.includes("index.lock")]).toEqual(["stop:error", true])
  p.sh("rm .git/index.lock")
  expect((await p.cli("resume")).decision).toBe("stop:goal-met")
})

test.each([
  ["kills the driver's git processes", `for up in $PPID $(ps -o ppid= -p $PPID); do pkill -9 -P $up -x git; done`],
  ["packs the repository", "git gc -q --prune=now"],
  ["commits by itself", "touch own; git add -A; git commit -qm own"],
])("checkpoints go on after an agent that %s", async (_, upset) => {
  const p = project()
  await p.init(...MENDED)
  const { decision } = await p.run(
    `case $CALL in 1) touch one;; 2) ${upset}; touch two;; *) mend; claim; exit;; esac; say continue`,
  )
  expect(decision).toBe("stop:goal-met")
  expect(
    p.sh("git fsck --strict --no-dangling; git status --porcelain; git log --format=%s -3 --grep=Hermes-Loop"),
  ).toBe("did some work\ndid some work\ndid some work")
})

test("a second driver is refused, on the loop and in its folder", async () => {
  const p = project()
  await p.init(...MENDED)
  const agent = p.agent("hang")
  p.spawn(["run", p.id, ...agent])
  await p.pid()
  const calls = [
    ["run", p.id],
    ["resume"],
    ["run", "another goal", ...agent],
    ["step", "--action", "x", "--verdict", "continue"],
  ]
  for (const { code, stderr } of await Promise.all(calls.map((call) => p.cli(...call)))) {
    expect([code, stderr.includes(`${p.id} is running`)]).toEqual([1, true])
  }
  expect(p.count()).toBe(1)
})

test("concurrent steps queue and lose nothing", async () => {
  const p = project()
  await p.init("--verify", "sleep 0.1; false", "--max-iter", "9", "--no-progress-limit", "9")
  const actions = ["a", "b", "c", "d", "e"]
  await Promise.all(actions.map((action) => p.step("continue", "--action", action)))
  const { iterations } = await p.status()
  expect(iterations.map(({ n }) => n)).toEqual([1, 2, 3, 4, 5])
  expect(iterations.map(({ action }) => action).sort()).toEqual(actions)
})

test("a step that is killed in its check can be repeated", async () => {
  const p = project()
  await p.init("--verify", `[ ! -e "$OUT/slow" ] || { sleep 300 & echo $! > "$OUT/child.pid"; wait; }; ${MENDED[1]}`)
  p.sh('mend; touch "$OUT/slow"')
  const step = p.spawn(["step", "--action", "mended", "--verdict", "goal-met"])
  const check = await p.pid()
  step.child.kill("SIGKILL")
  p.sh('rm "$OUT/slow"')
  expect((await p.step("goal-met")).decision).toBe("stop:goal-met")
  expect([(await p.status()).iterations.length, p.sh("git rev-list --count stable..HEAD")]).toEqual([1, "1"])
  await until(() => !isAlive(check), "the check to end")
})

test.each(["git clean -ffdxq", "git stash -uq", "git stash -aq", "rm -rf .hermes"])(
  "the loop outlives %s",
  async (cleanup) => {
    const p = project()
    await p.init(...MENDED, "--condition", "mended")
    const result = await p.run(
      `if [ $CALL = 1 ]; then touch junk; ${cleanup}; say continue first; else mend; claim; fi`,
    )
    expect(result.decision).toBe("stop:goal-met")
    expect(p.read(p.goalFile)).toContain("first")
    expect(p.sh("git status --porcelain")).toBe("")
  },
)

test("a store from a newer version is refused and left untouched", async () => {
  const p = project()
  await p.init(...MENDED)
  const file = join(p.dir, ".git/hermes-loop/store.db")
  const db = new Database(file)
  db.run("PRAGMA user_version = 999")
  db.close()
  const before = p.sh(`cksum < '${file}'`)
  for (const call of [["status"], ["init", "--goal", "x"]])
    expect((await p.cli(...call)).stderr).toMatch(/newer hermes-loop[\s\S]*Upgrade/)
  expect(p.sh(`cksum < '${file}'`)).toBe(before)
})
