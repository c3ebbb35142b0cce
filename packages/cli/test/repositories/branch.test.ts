/** The branch holds what was judged and all of the work, and `status` tells what has become of it. */
import { expect, test } from "bun:test"
import { chmodSync } from "node:fs"
import { join } from "node:path"
import { projects } from "../../../../test-support/project.ts"
import { attention, FILES, FIX, go } from "./support.ts"

const project = projects()

test("output that is edited is work, unless the checks write it again", async () => {
  const p = project(FILES)
  const check = "[ -e settings.ini ] || echo a > settings.ini; echo $$ > results.xml; sh test/check.sh"
  await go(p, `${FIX}; ${check}; echo b >> settings.ini; claim`, "--verify", check)
  expect(p.sh("git log --format= --name-only stable..HEAD | sort; git show HEAD:settings.ini")).toBe(
    "settings.ini\nsrc/value\na\nb",
  )
  expect(await attention(p)).toBe("")
})

test("a change of case and a file that is no longer tracked reach the branch", async () => {
  const p = project({ ...FILES, "old.log": "log\n" })
  p.sh("git config core.ignoreCase true")
  await go(p, `${FIX}; mv notes.md x; mv x NOTES.md; echo old.log >> .gitignore; git rm -q --cached old.log; claim`)
  expect(p.sh("git diff --no-renames --name-status stable HEAD")).toBe(
    "M\t.gitignore\nA\tNOTES.md\nD\tnotes.md\nD\told.log\nM\tsrc/value",
  )
})

test.each(["true", "false"])("with core.fileMode %s, a mode is kept wherever it was set", async (setting) => {
  const p = project({ ...FILES, disk: "", index: "" })
  p.sh(`git config core.fileMode ${setting}`)
  await go(p, `${FIX}; touch new; chmod +x disk new; git update-index --chmod=+x index; claim`)
  expect(p.sh("git ls-tree HEAD | grep ^100755 | cut -f2; git status --porcelain")).toBe("disk\nindex\nnew")
})

test.each([
  ["a merge", "git merge rival"],
  ["a rebase", "git rebase rival"],
  ["a squash", "git merge --squash rival"],
])("the conflict of %s is never committed, and the agent is told to finish it", async (_, start) => {
  const p = project(FILES)
  p.sh(
    "git switch -qc rival; echo theirs > notes.md; git commit -qam theirs; git switch -q stable; echo ours > notes.md; git commit -qam ours",
  )
  const finish =
    "echo both > notes.md; git add notes.md; GIT_EDITOR=true git rebase --continue || git commit -qm merged"
  const { decision } = await go(
    p,
    `if [ $CALL = 1 ]; then ${start}; else ${finish}; ${FIX}; fi; claim`,
    "--max-iter",
    "2",
  )
  expect([decision, p.sh("git log --all --format=%s -S'<<<<<<<'")]).toEqual(["stop:goal-met", ""])
  expect(p.prompt(2)).toContain("merge or rebase is unfinished")
})

test.each([
  ["that .gitignore un-ignores", "echo '!*/' >> .gitignore; git commit -qam folders"],
  ["outside a sparse cone", "git sparse-checkout set src test"],
])("nested repositories %s never become submodules", async (_, before) => {
  const p = project(FILES)
  p.sh(before)
  const nested =
    "git init -q empty; git init -q app; git init -q app/lib; touch app/a app/lib/b; git worktree add -q --detach copy"
  await go(p, `${FIX}; ${nested}; git init -q bare; git -C bare commit -q --allow-empty -m x; claim`)
  expect(p.sh("git diff --name-only --no-renames stable HEAD")).toBe("app/a\napp/lib/b\nsrc/value")
  expect(await attention(p)).toMatch(/separate clone or worktree: copy/)
})

test("a sparse, partial clone fetches nothing outside its cone", async () => {
  const p = project({ ...FILES, "far/away.js": "far\n" })
  p.sh('git config uploadpack.allowFilter true; git clone -q --filter=blob:none --sparse "file://$PWD" ../clone')
  p.dir = join(p.out, "clone")
  p.sh("git sparse-checkout set src test")
  const missing = () => p.sh("git rev-list --objects --missing=print stable | grep -c '^?' || true")
  expect(missing()).toBe("1")
  const work = `${FIX}; echo '# more' >> test/check.sh; mkdir docs; echo new > docs/new.md; claim`
  expect((await go(p, work, "--rollback")).decision).toBe("stop:goal-met")
  expect(p.sh("git diff --name-only --no-renames stable HEAD")).toBe("docs/new.md\nsrc/value\ntest/check.sh")
  expect(missing()).toBe("1")
})

test("status says what has become of the branch", async () => {
  const p = project({ ...FILES, "src/value": "1\n\n\n\nend\n" })
  await go(
    p,
    "case $CALL in 1) echo more >> notes.md; say continue;; *) swap src/value 1 2; claim;; esac",
    "--max-iter",
    "2",
  )
  const [branch, judged] = [`loop/${p.id}`, p.sh("git rev-parse HEAD")]
  const after = async (script) => p.sh(script) || (await p.status()).branchState
  expect(await after(":")).toEqual({ state: "open", name: branch, commit: judged, unjudged: [], text: null })
  expect(await after("git rm -rq test; git commit -qm 'drop tests'")).toMatchObject({
    state: "open",
    unjudged: [expect.stringContaining("drop tests")],
  })
  expect(await after("git reset -q --hard HEAD~2")).toMatchObject({ state: "rewritten" })
  expect(await after(`git reset -q --hard ${judged}; git branch -m feature`)).toMatchObject({
    state: "renamed",
    name: "feature",
  })
  expect(
    await after(
      "git switch -q stable; git branch -qD feature; git reflog expire --expire=now --all; git gc -q --prune=now",
    ),
  ).toMatchObject({ state: "gone" })
  expect(await after(`git merge -q ${judged}`)).toMatchObject({ state: "merged", name: "stable" })
  const squash = `git reset -q --hard HEAD~2; swap src/value end other; git commit -qam other; git merge -q --squash ${judged} &> /dev/null; git commit -qm all`
  expect(await after(`${squash}; echo later >> notes.md; git commit -qam later`)).toMatchObject({
    state: "squashed",
    name: "stable",
  })
})

test.each([
  [200, ["add", "write-tree"]],
  [1000, ["add", "write-tree", "ls-files"]],
])("with %d more files, an ordinary iteration starts git for %j", async (more, expected) => {
  const p = project({ ...FILES, ...Object.fromEntries(Array.from({ length: more }, (_, n) => [`src/${n}`, "\n"])) })
  p.write({ "../bin/git": `#!/bin/sh\necho "$*" >> "$OUT/git.log"\nexec ${Bun.which("git")} "$@"\n` })
  chmodSync(join(p.out, "bin/git"), 0o755)
  p.env.PATH = `${p.out}/bin:${p.env.PATH}`
  // Where file times are coarse, git is asked about a write in the very tick in which the agent ended.
  const work = 'echo $CALL >> notes.md; echo > new$CALL; sleep 0.02; echo turn >> "$OUT/git.log"; say continue'
  await go(p, work, "--max-iter", "3")
  const [, , second] = p.read(join(p.out, "git.log")).split("turn\n")
  // The one that moves the branch is replaced every second, however many iterations that is.
  const started = second
    .replace(/-c \S+( 모음\S+)? /g, "")
    .split("\n")
    .filter((line) => line && !line.startsWith("update-ref"))
  expect(started.map((line) => line.split(" ")[0])).toEqual(expected)
})

test("an updated snapshot that the checks write again is work, and a report that comes out the same is not", async () => {
  const p = project(FILES)
  const snapshot = 'text=$(cat a.snap || echo old); echo "$text" > a.snap'
  const check = `${snapshot}; cat src/value > results.xml; sh test/check.sh`
  await go(p, `${FIX}; echo new > a.snap; cat src/value > results.xml; claim`, "--verify", check)
  expect(p.sh("git diff --name-only stable HEAD; git show HEAD:a.snap")).toBe("a.snap\nsrc/value\nnew")
})

test("neither a fix in a submodule nor its undoing is called flaky, or no change", async () => {
  const p = project(FILES)
  p.sh(`git init -q "$OUT/lib"; (cd "$OUT/lib"; echo 1 > value; git add -A; git commit -qm lib)
    git -c protocol.file.allow=always submodule add -q "$OUT/lib" lib; git commit -qm lib`)
  await p.init("--verify", "grep -q 2 lib/value")
  const said: string[] = []
  for (const [value, verdict] of [
    [2, "continue"],
    [1, "continue"],
    [2, "goal-met"],
  ]) {
    p.sh(`echo ${value} > lib/value`)
    const { stdout, stderr } = await p.step(verdict)
    said.push(stdout, stderr)
  }
  expect(said.join("")).not.toMatch(/Flaky|Nothing changed/)
  expect(await attention(p)).toContain("submodule")
})
