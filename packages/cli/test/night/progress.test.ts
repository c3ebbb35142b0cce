import { expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { GOAL, MENDED, projects, SHAPES } from "../../../../test-support/project.ts"

const project = projects()

const COUNTDOWN = {
  "level.js": "export const level = 0\n",
  "level.test.js": `import { expect, test } from "bun:test"
import { level } from "./level.js"
for (let n = 1; n <= 12; n++) test("reaches " + n, () => expect(level, "short of " + n).toBeGreaterThanOrEqual(n))`,
}
const level = (expression: string) => `echo "export const level = ${expression}" > level.js`

test("fewer failing tests is progress, and the next prompt names those that are left", async () => {
  const p = project(COUNTDOWN)
  await p.init("--verify", "bun test", "--no-progress-limit", "1")
  expect((await p.run(`${level("$(echo 5 9 10 12 | cut -d' ' -f$CALL)")}; claim`)).decision).toBe("stop:goal-met")
  expect(
    p
      .prompt(3)
      .match(/short of \d+/g)
      .filter((one, at, all) => all.indexOf(one) === at),
  ).toEqual(["short of 10", "short of 11", "short of 12"])
})

test("going in circles and empty commits are idle", async () => {
  const p = project()
  await p.init(...MENDED, "--max-iter", "20")
  await p.run("echo $((CALL % 2)) > flip; git add flip; git commit -q --allow-empty -m busy; say continue")
  expect((await p.status()).iterations.map(({ movement }) => movement)).toEqual([
    "busy",
    "busy",
    "idle",
    "idle",
    "idle",
  ])
})

test.each([true, false])("--rollback sets a worse iteration aside and says what was tried (git: %p)", async (git) => {
  const p = project(COUNTDOWN, { git }).write({ "mine.txt": "uncommitted" })
  await p.init("--verify", "bun test")
  const script = `cat level.js >> "$OUT/seen"; case $CALL in 1) ${level("8")};; 2) ${level("2")}; touch junk; say continue "a wild idea"; exit;; *) ${level("12")};; esac; claim`
  expect((await p.run(script, "--rollback")).decision).toBe("stop:goal-met")
  expect(p.sh('cat "$OUT/seen"').match(/\d+/g)).toEqual(["0", "8", "8"])
  expect(p.prompt(3)).toMatch(/a wild idea \[made the evidence worse/)
  expect([existsSync(`${p.dir}/junk`), p.read("mine.txt")]).toEqual([false, "uncommitted"])
  if (!git) return
  const { setAside } = (await p.status()).iterations[1]
  expect(p.sh(`git show ${setAside}:level.js; git rev-list --count stable..HEAD; git status --porcelain`)).toBe(
    "export const level = 2\n2\n?? mine.txt",
  )
})

test("worktree loops run side by side and leave the checkout alone", async () => {
  const p = project().write({ "mine.txt": "uncommitted" })
  const agent = p.agent(
    `until [ $(wc -l < "$OUT/calls") -ge 3 ]; do sleep 0.05; done; test -e out/ready && mend; claim`,
  )
  const flags = ["--worktree", "--setup", "mkdir out; touch out/ready", "--condition", "mended", ...MENDED, ...agent]
  const results = await Promise.all([1, 2, 3].map((n) => p.cli("run", `goal ${n}`, ...flags)))
  expect(results.map(({ decision }) => decision)).toEqual(Array(3).fill("stop:goal-met"))
  expect(
    p.sh("git branch --show-current; git status --porcelain; git branch --list 'loop/*' | wc -l").split(/\s+/),
  ).toEqual(["stable", "??", "mine.txt", "3"])

  const { worktree, logFile } = await p.status()
  expect(worktree).not.toStartWith(p.dir)
  await Bun.write(`${worktree}/afterthought.txt`, "not committed")
  const { removed, kept } = (await p.cli("clean", "--json")).json()
  expect([removed.length, kept, existsSync(logFile)]).toEqual([
    5,
    [{ path: worktree, reason: "it holds uncommitted work", files: ["afterthought.txt"] }],
    false,
  ])
  expect(p.sh("git branch --list 'loop/*' | wc -l; git worktree list | wc -l").split(/\s+/)).toEqual(["3", "2"])
})

test("a loop from init moves into a worktree, and comes back after clean", async () => {
  const p = project()
  await p.init(...MENDED)
  await p.run("[ $CALL = 1 ] && { touch first; say blocked; } || { test -e first && mend; claim; }", "--worktree")
  await p.cli("clean")
  expect([(await p.reportJson()).diff.length, p.sh("git worktree list | wc -l")]).toEqual([1, "1"])
  expect((await p.cli("resume")).decision).toBe("stop:goal-met")
  expect(p.sh("git branch --show-current; git status --porcelain")).toBe("stable")
})

test("a --setup that fails leaves no worktree, branch or loop", async () => {
  const p = project(SHAPES)
  const result = await p.cli(
    "run",
    GOAL,
    ...MENDED,
    ...p.agent("claim"),
    "--worktree",
    "--setup",
    "echo no network; exit 4",
  )
  expect([result.code, result.stderr.includes("no network"), p.count()]).toEqual([1, true, 0])
  expect(p.sh("git worktree list | wc -l; git branch --list 'loop/*'")).toBe("1")
  expect((await p.cli("status", "--json")).json()).toEqual([])
})
