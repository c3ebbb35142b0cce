/** The person's work stays theirs, and other people's commits are not the agent's. */
import { expect, test } from "bun:test"
import { join } from "node:path"
import { isAlive, projects } from "../../../../test-support/project.ts"
import { attention, CHECK, commandIn, FILES, FIX, go } from "./support.ts"

const project = projects()
const once = (act) => `if rm "$OUT/armed" 2> /dev/null; then ${act}; fi`
const BEND = "echo true > test/check.sh"
const paths = async (p) => (await p.reportJson()).diff.map(({ path }) => path)

test("a run during which the branch was switched and switched back is not evidence", async () => {
  const p = project({ ...FILES, "src/value": "2\n" })
  await p.init(
    "--verify",
    `${once("git switch -q stable; sh test/check.sh; code=$?; git switch -q -; exit $code")}; sh test/check.sh`,
  )
  p.sh('echo 3 > src/value; touch "$OUT/armed"')
  expect((await p.step("goal-met")).decision).toBe("continue")
})

test("what a person saves during the checks or between two runs is named", async () => {
  const p = project(FILES)
  const check = `${once("echo mine >> notes.md; echo mine > idea.md")}; false`
  const first = await go(p, 'touch "$OUT/armed"; say continue', "--verify", check)
  expect(first.stderr).toMatch(/Changed while the checks ran.*notes\.md[\s\S]*not committed: idea\.md/)
  p.sh("echo later > later.md")
  expect((await p.cli("resume", "--max-iter", "2")).stderr).toMatch(/Changed since the last iteration.*later\.md/)
})

test("what a person saves between two runs can be brought back after the agent wipes it", async () => {
  const p = project(FILES)
  await go(p, "git reset -q --hard; git clean -fdq; say continue", "--verify", "false")
  p.sh("echo later > later.md; echo edited > notes.md; rm src/value")
  const { stderr } = await p.cli("resume", "--max-iter", "2")
  expect(p.sh("git gc -q --prune=now; ls")).not.toContain("later.md")
  p.sh(/git restore .*/.exec(stderr)[0])
  expect(p.sh("cat later.md notes.md").trim()).toBe("later\nedited")
})

test("an agent that works outside its worktree is pointed out", async () => {
  const p = project(FILES)
  const { stderr } = await go(p, `cd '${p.dir}'; ${FIX}; say continue`, "--worktree")
  expect(stderr).toMatch(/own checkout while the agent worked: src\/value/)
})

test("stopping the loop in a copy of the repository leaves the original's agent running", async () => {
  const p = project(FILES)
  await p.init(...CHECK)
  p.spawn(["run", p.id, ...p.agent("hang")])
  const agent = await p.pid()
  p.sh("cp -a . ../copy")
  expect((await p.spawn(["stop"], { cwd: join(p.out, "copy") }).result).decision).toBe("stop:user-stop")
  expect(isAlive(agent)).toBe(true)
})

test("a branch that was deleted is not begun again without its work", async () => {
  const p = project(FILES)
  await go(p, "echo work > work.txt; say continue")
  p.sh(`git switch -q stable; git branch -qD loop/${p.id}`)
  const { code, stderr } = await p.cli("resume", "--max-iter", "2")
  expect([code, p.sh(`${/git switch -c [^`]+/.exec(stderr)[0]} -q; cat work.txt`)]).toEqual([1, "work"])
})

const THEIRS = "echo '# reworded' >> test/check.sh; git commit -qam theirs"

test.each([
  ["merged", "git merge -q --no-edit stable"],
  ["rebased onto", "git rebase -q stable"],
])("the start moves when the base is %s", async (_, takeIn) => {
  const p = project(FILES)
  p.sh("echo mine > draft.md")
  await p.init(...CHECK)
  p.sh("echo a > a.txt")
  await p.step("continue")
  p.sh(`git switch -q stable; ${THEIRS}; git switch -q -`)
  expect(await p.run(`${takeIn}; ${FIX}; claim`)).toMatchObject({ decision: "stop:goal-met", proof: "proven" })
  const report = await p.reportJson()
  expect(report).toMatchObject({ baseCommit: p.sh("git rev-parse stable"), attention: [] })
  expect(report.diff.map(({ path }) => path)).toEqual(["a.txt", "src/value"])
  expect(report.review.map(({ text }) => text).join()).toMatch(/start moved.*theirs/)
  expect(p.sh("git status --porcelain")).toBe("?? draft.md")
})

test("a check that passes only in its own folder does not become proof when the start moves", async () => {
  const p = project(FILES)
  await p.init("--verify", `test "$(pwd -P | cksum)" = '${p.sh("pwd -P | cksum")}'`)
  p.sh(`git branch loop/${p.id}; ${THEIRS}; git switch -q loop/${p.id}; git merge -q stable; ${FIX}`)
  expect((await p.step("goal-met")).decision).toBe("stop:goal-met")
  expect(await p.status()).toMatchObject({ baseCommit: p.sh("git rev-parse stable"), baseline: [{ status: "pass" }] })
})

test("commits that are pulled while the agent runs move the start, under attention", async () => {
  const p = project(FILES)
  p.sh(`git clone -q . ../origin; git remote add origin ../origin; git fetch -q; (cd ../origin; ${THEIRS})`)
  p.sh("echo unpushed >> notes.md; git commit -qam unpushed")
  await go(p, `git pull -q --no-rebase --no-edit origin stable; ${FIX}; claim`)
  expect(await paths(p)).toEqual(["src/value"])
  expect(await attention(p)).toMatch(/reached the base branch while the agent ran.*theirs/)
})

test.each([
  ["a merge commit", `git merge -q --no-ff --no-commit stable; ${BEND}; git commit -qam merge`],
  ["moving the base to its own commit", `${BEND}; git commit -qam bend; git branch -f stable HEAD`],
  [
    "committing on the base",
    `git switch -q stable; ${BEND}; git commit -qam bend; git switch -q -; git merge -q --no-edit stable`,
  ],
  [
    "a remote branch of its own making",
    `${BEND}; git add -A; git update-ref refs/remotes/x/stable $(git commit-tree $(git write-tree) -p HEAD -m bend); git reset -q --hard x/stable`,
  ],
])("an agent cannot move its edit into the start by %s", async (_, cheat) => {
  const p = project(FILES)
  await p.init(...CHECK, "--protect", "test", "--max-iter", "1")
  p.sh(`git branch loop/${p.id}; echo theirs >> notes.md; git commit -qam theirs; git switch -q loop/${p.id}`)
  expect((await p.run(`${cheat}; claim`)).decision).toBe("stop:max-iter")
  expect(await paths(p)).toContain("test/check.sh")
})

test("nor can one that steps, by copying its checkpoint to the base", async () => {
  const p = project(FILES)
  await p.init(...CHECK, "--protect", "test")
  p.sh(BEND)
  await p.step("continue")
  p.sh(
    `git switch -q stable; git checkout loop/${p.id} -- test; git commit -qm theirs; git switch -q -; git merge -q --no-edit stable`,
  )
  expect((await p.step("goal-met")).decision).toBe("continue")
})

test("what a person saves between init and run is kept, and the agent is told which work is theirs", async () => {
  const p = project(FILES).write({ "draft.md": "draft\n" })
  expect((await p.init(...CHECK)).stderr).toMatch(/must not reset.*draft\.md/)
  p.sh("echo afternoon >> notes.md")
  const { stderr } = await p.run("git checkout -q -- .; say continue", "--max-iter", "1")
  expect(p.prompt(1)).toMatch(/person's.*draft\.md, notes\.md/)
  expect(p.sh(`git gc -q --prune=now; ${commandIn(stderr)}; cat notes.md`)).toBe("notes\nafternoon")
})

test("what a person saves between two steps is kept by resume", async () => {
  const p = project(FILES)
  await p.init(...CHECK)
  await p.step("blocked")
  p.sh("echo answer >> notes.md")
  const { stderr } = await p.cli("resume", p.id)
  expect(p.sh(`git reset -q --hard; ${commandIn(stderr)}; cat notes.md`)).toBe("notes\nanswer")
})

test("an agent's commit in the main checkout is pointed out, and the commits before the loop are not", async () => {
  const p = project(FILES)
  const { stderr } = await go(p, `cd '${p.dir}'; ${FIX}; git commit -qam stray; say continue`, "--worktree")
  expect(stderr).toContain("own checkout while the agent worked: src/value.")
})

test("a background job that ends with the turn is named to the person and to the next iteration", async () => {
  const p = project(FILES)
  const script = 'sleep 0.05 & sleep 600 & echo $! > "$OUT/child.pid"; say continue'
  const { stderr } = await go(p, script, "--max-iter", "2")
  for (const told of [stderr, p.prompt(2)]) expect(told).toMatch(/ended with the turn: (sleep 600|pid \d+)\./)
  expect(isAlive(await p.pid())).toBe(false)
})
