/** Projects as they come. */
import { expect, test } from "bun:test"
import { existsSync, rmSync } from "node:fs"
import { join } from "node:path"
import { GOAL, MENDED, projects, SHAPES } from "../../../../test-support/project.ts"

const project = projects()
const mendIt = (p, options = {}, ...flags) =>
  p.spawn(["run", GOAL, ...MENDED, ...p.agent("mend; claim"), ...flags], options).result

test("a run speaks of tests that may keep failing only where some fail", async () => {
  const p = project({ "package.json": '{ "scripts": { "test": "true" } }' })
  const { stderr } = await p.cli("run", GOAL, "--agent-cmd", "true", "--max-iter", "1")
  expect(stderr).toContain("test (detected; change it with --verify)")
  expect(stderr).not.toContain("failing")
})

test("outside git it makes no repository, and says which rules it could not apply", async () => {
  const p = project(SHAPES, { git: false })
  const result = await mendIt(p)
  expect(result).toMatchObject({ decision: "stop:goal-met", proof: "proven" })
  expect(result.stderr).toContain("not a git repository")
  expect(existsSync(join(p.dir, ".git"))).toBe(false)
  const fromBelow = await p.spawn(["status", p.id, "--json"], { cwd: join(p.dir, "src") }).result
  expect(fromBelow.json()).toMatchObject({ branch: null, project: p.dir })
})

test("a loop outlives git init, and its store then moves out of git clean's way", async () => {
  const p = project(SHAPES, { git: false })
  await p.init(...MENDED)
  const first = p.id
  p.sh("git init -q; git add -A; git commit -qm first; mend")
  expect((await p.step("goal-met")).decision).toBe("stop:goal-met")
  await p.init("--verify", "true")
  p.sh("git clean -fdxq")
  expect((await p.cli("status", "--json")).json().map(({ id }) => id)).toEqual([p.id, first])
})

test("with no commit yet, only the loop's change is committed", async () => {
  const p = project(SHAPES, { git: false })
  p.sh("git init -q")
  expect((await mendIt(p)).decision).toBe("stop:goal-met")
  expect(p.sh("git ls-tree -r --name-only HEAD; git branch --show-current")).toBe(`src/shapes.js\nloop/${p.id}`)
})

test("a detached HEAD, no identity, hooks, signing and a call from a subfolder", async () => {
  const p = project().write({ ".git/hooks/pre-commit": "exit 1", ".git/hooks/reference-transaction": "exit 1" })
  p.sh(
    "git checkout -q --detach; chmod +x .git/hooks/*; git config commit.gpgSign true; git config user.useConfigOnly true",
  )
  rmSync(join(p.env.HOME, ".gitconfig"))
  expect((await mendIt(p, { cwd: join(p.dir, "test") })).decision).toBe("stop:goal-met")
  expect(p.sh("git diff --name-only stable HEAD; git status --porcelain")).toBe("src/shapes.js")
  expect(p.sh("git log -1 --format='%an, %cn'")).toBe("hermes-loop, hermes-loop")
})

test.each(["sha1", "sha256"])("in a %s repository, a checkpoint is the commit that git would make", async (format) => {
  const p = project(SHAPES, { git: false })
  p.sh(`git init -q --object-format=${format}; git add -A; git commit -qm first`)
  Object.assign(p.env, { TZ: "America/St_Johns", GIT_AUTHOR_NAME: "홍 길동" })
  await p.init(...MENDED)
  const began = Math.floor(Date.now() / 1000)
  await p.run("mend; claim '높이를 곱함'")
  const [seconds, zone] = p.sh("git log -1 --format=%ad --date=raw").split(" ")
  expect([Number(seconds) >= began, zone]).toEqual([true, p.sh("date +%z")])
  Object.assign(p.env, { GIT_AUTHOR_DATE: `${seconds} ${zone}`, GIT_COMMITTER_DATE: `${seconds} ${zone}` })
  expect(p.sh(`git commit-tree 'HEAD^{tree}' -p HEAD^ -m '높이를 곱함' -m 'Hermes-Loop: ${p.id}'`)).toBe(
    p.sh("git rev-parse HEAD"),
  )
})

test("uncommitted and staged work stays as it was, even if the agent commits it", async () => {
  const p = project({ ...SHAPES, "a.md": "a\n", "b.md": "b\n", "c.md": "c\n" })
  p.sh("echo staged >> a.md; git add a.md; echo more >> a.md; echo new > mine.md; rm c.md")
  const before = p.sh("git status --porcelain; git diff; git diff --cached")
  await p.init(...MENDED)
  await p.run("echo x > other.js; say continue", "--max-iter", "1")
  expect(p.sh("git status --porcelain; git diff; git diff --cached")).toBe(before)
  const done = await p.cli("resume", "--max-iter", "2", ...p.agent("mend; git add -A; git commit -qm all; claim"))
  expect(done.decision).toBe("stop:goal-met")
  expect(p.sh("git diff --name-only stable HEAD; cat a.md mine.md")).toBe(
    "other.js\nsrc/shapes.js\na\nstaged\nmore\nnew",
  )
})

test("an uncommitted file that the loop changes is committed, and its start can be got back", async () => {
  const p = project()
  const draft = p.sh("echo '// draft' >> src/shapes.js; cat src/shapes.js")
  await mendIt(p)
  const { text } = (await p.reportJson()).review.find(({ kind }) => kind === "uncommitted-work")
  expect(p.sh(`git gc -q --prune=now; ${/git show \S+/.exec(text)[0]}`)).toBe(draft)
  expect((await p.reportJson()).diff.map(({ path }) => path)).toEqual(["src/shapes.js"])
})

test("files that a check wrote are neither committed nor progress", async () => {
  const p = project()
  await p.init("--verify", 'mkdir -p "logs [x]"; date +%N > "logs [x]/run-$$.txt"; false')
  expect((await p.run('[ $CALL = 1 ] && echo mine > "logs [x]/summary.md"; say continue')).decision).toBe(
    "stop:no-progress",
  )
  expect([p.count(), p.sh("git diff --name-only stable HEAD")]).toEqual([4, "logs [x]/summary.md"])
})

test("odd names, a nested repository and a force-added file are handled", async () => {
  const p = project()
  p.sh("git init -q empty-repo")
  await p.init(...MENDED)
  await p.run(
    `mend; echo 1 > "-n *.txt"; echo 2 > $'two\\nlines'; mkdir out; echo 3 > out/kept.js; git add -f out/kept.js; claim`,
  )
  expect((await p.reportJson()).diff.map(({ path }) => path).sort()).toEqual([
    "-n *.txt",
    "out/kept.js",
    "src/shapes.js",
    "two\nlines",
  ])
})

test("the project's .env and bunfig.toml do not leak in", async () => {
  const p = project({
    ...SHAPES,
    ".env": "LEAK=1\n",
    "bunfig.toml": 'preload = ["./boom.js"]\n',
    "boom.js": "process.exit(7)",
  })
  await p.cli("run", GOAL, "--verify", 'test -z "$LEAK$(env | grep ^BUN_JSC)"', ...p.agent("mend; claim"), "--detach")
  expect((await p.cli("logs", "-f")).decision).toBe("stop:goal-met")
})

test("a project that was moved keeps its loops", async () => {
  const p = project()
  await p.init(...MENDED)
  await p.step("continue")
  p.sh('mv "$PWD" ../moved')
  p.dir = join(p.out, "moved")
  p.sh("mend")
  expect(await p.step("goal-met")).toMatchObject({
    decision: "stop:goal-met",
    report: `${p.dir}/.hermes/loops/${p.id}/report.html`,
  })
})

test("step on another branch records nothing, and a half-done merge is refused", async () => {
  const p = project()
  await p.init(...MENDED)
  p.sh(`git branch loop/${p.id}`)
  const refused = await p.step("continue")
  expect([refused.code, (await p.status()).iterations]).toEqual([1, []])
  expect(refused.stderr).toContain(`git switch loop/${p.id}`)
  p.sh(
    "git checkout -qb side; git commit -q --allow-empty -m side; git checkout -q stable; git merge -q --no-ff --no-commit side",
  )
  expect((await p.cli("init", "--goal", "x")).stderr).toContain("merge")
})

test("an ignored file that is added by force after a checkpoint is committed", async () => {
  const p = project()
  await p.init(...MENDED)
  p.sh("touch one")
  await p.step("continue")
  p.sh("mkdir out; touch out/kept out/stray; git add -f out/kept")
  await p.step("continue")
  expect(p.sh("git diff --name-only stable HEAD")).toBe("one\nout/kept")
})
