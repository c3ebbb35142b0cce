import { expect, test } from "bun:test"
import { BIN, GOAL, MENDED, type Project, projects, SHAPES } from "../../../../test-support/project.ts"
import { needs } from "../../../../test-support/tools.ts"
import { field, PLAN, plan, WRITE } from "./support.ts"

const project = projects()

/** A loop that met its goal in two iterations, with the person back on their branch. */
const finished = async (p: Project, ...flags: string[]) => {
  const script = `case $CALL in
    1) echo a > a.txt; say continue "Wrote $PWD/a.txt with $API_TOKEN" ;;
    2) mend; claim "Used the height" ;;
    *) git show HEAD:src/shapes.js > src/shapes.js; claim Merged ;;
  esac`
  p.env.API_TOKEN = "hunter2-hunter2"
  expect((await p.cli("run", GOAL, ...MENDED, ...p.agent(script), ...flags)).decision).toBe("stop:goal-met")
  p.sh("git switch -q stable")
  return p
}
const hook = (p: Project, path: string, script: string) =>
  p.write({ [path]: `#!/bin/sh\n${script}\n` }).sh(`chmod +x ${path}`)
const handOver = ({ stdout }: { stdout: string }) =>
  stdout.trim().split("\n").at(-1)?.replace("hermes-loop", `'${BIN}'`) ?? ""

test("the body says once that the reviewer gave no result", async () => {
  const p = await finished(project(), "--review-cmd", "echo hello")
  expect(p.read(field(await p.cli("propose"), "PR_BODY")).match(/did not end with a review block/g)).toHaveLength(1)
})

test("one commit in the project's manner, through its hooks, with nothing of this machine in it", async () => {
  const p = await finished(project(), "--worktree")
  p.sh(
    "git commit -q --amend -m 'feat: add shapes'; git config core.hooksPath .hooks; echo .hooks > .git/info/exclude; echo mine > wip",
  )
  // As a formatter does: it mends the file and fails, and passes when it is run again.
  hook(p, ".hooks/pre-commit", "grep -q A a.txt || { echo A > a.txt; exit 1; }")
  hook(p, ".hooks/commit-msg", 'printf "\\nOn: %s\\n" "$(git branch --show-current)" >> "$1"')
  const done = await p.cli("propose")
  const branch = field(done, "BRANCH")
  expect(branch).toBe("area-must-use-the-height")
  expect(p.sh(`git log --format=%an:%B stable..${branch}`)).toBe(
    `Test:area() must use the height\n\n- Wrote a.txt with [masked]\n- Used the height\n\nOn: ${branch}`,
  )
  expect([p.sh(`git show ${branch}:a.txt`), p.sh("git status --short --branch")]).toEqual(["A", "## stable\n?? wip"])
  expect(p.read(field(done, "PR_BODY"))).not.toMatch(new RegExp(`${p.out}|hunter2`))
  expect(done.stdout).toMatch(/git push -u origin area.*\n.*gh pr create --base stable .* --body-file /)

  expect(field(await p.cli("propose"), "BRANCH")).toBe(branch)
  expect((await p.cli("propose", "--branch", "stable")).stderr).toContain("is taken")
})

test.each([
  ".github/PULL_REQUEST_TEMPLATE.md",
  "docs/pull_request_template/one.md",
  ".gitlab/merge_request_templates/Default.md",
])("the agent is shown %s and the log, and its title and summary are proposed", async (template) => {
  const p = project({ ...SHAPES, [template]: "## Why\n<!-- Say why -->\n" })
  p.sh("git commit -q --amend -m 'feat(shapes): add area'")
  const block =
    "ACTION: Fixes #99 [skip ci]\nVERDICT: goal-met\nTITLE: fix(shapes): use the height\nSUMMARY:\n## Why\nIt was square. Fixes #99, @team"
  await p.cli("run", `${GOAL}. Closes #7`, ...MENDED, ...p.agent(`mend; echo 'HERMES-LOOP REPORT\n${block}'`))
  expect(p.prompt(1)).toMatch(/- feat\(shapes\): add area[\s\S]*> ## Why\n> <!-- Say why/)
  expect(p.sh("git log -1 --format=%s")).toBe("Fixes (#99) (skip ci)")
  const { branch, body } = (await p.cli("propose", "--json")).json()
  expect(p.sh(`git log -1 --format=%B ${branch}`)).toBe(
    "fix(shapes): use the height\n\nIt was square. Fixes (#99), @\u200bteam\n\nCloses #7",
  )
  expect(p.read(body)).toMatch(/^## Why\nIt was square.*\n\nCloses #7\n\n## Evidence: /)
})

test("step gives a title and a summary, and the person's own title wins", async () => {
  for (const [flags, title] of [
    [[], "Use the height"],
    [["--title", "mine"], "mine"],
  ]) {
    const p = project()
    await p.init(...MENDED, ...flags)
    p.sh("mend")
    await p.cli("step", p.id, "--action=a", "--verdict=goal-met", "--title=Use the height", "--summary=- It was square")
    const proposed = (await p.cli("propose", "--json")).json()
    expect([proposed.title, p.read(proposed.body).split("\n")[0]]).toEqual([title, "- It was square"])
  }
})

needs("ssh-keygen")("commits are signed as the person's are", async () => {
  const p = await finished(project())
  p.sh('git config gpg.format ssh; git config commit.gpgSign true; git config user.signingKey "$OUT/key"')
  expect((await p.cli("propose", "--branch", "signed")).code).toBe(1)
  p.sh('ssh-keygen -q -t ed25519 -N "" -f "$OUT/key"')
  expect((await p.cli("propose", "--branch", "signed")).code).toBe(0)
  expect(p.sh("git cat-file commit signed")).toContain("BEGIN SSH SIGNATURE")
})

test("a hook that refuses, or whose edit breaks a check, leaves no branch", async () => {
  const p = await finished(project())
  const before = p.sh("git for-each-ref")
  hook(p, ".git/hooks/pre-commit", "echo no tabs please; exit 1")
  const refused = await p.cli("propose", "--json")
  expect([refused.code, refused.json()]).toMatchObject([
    3,
    { refused: "hook", handOver: expect.stringContaining("no tabs please") },
  ])
  hook(p, ".git/hooks/pre-commit", "echo > src/shapes.js; git add -u")
  expect((await p.cli("propose", "--json")).json().refused).toBe("check")
  expect(p.sh("git for-each-ref")).toBe(before)
})

test("a conflict goes to the agent with one command, and is then gone", async () => {
  const p = await finished(project())
  p.sh("swap src/shapes.js 'box.width * box.width' 'box.width ** 2'; git commit -qam theirs")
  const refused = await p.cli("propose")
  expect([refused.code, refused.stdout]).toEqual([3, expect.stringContaining("conflicts with stable in src/shapes.js")])
  p.sh(handOver(refused))
  expect(p.prompt(3)).toContain("the loop finishes the merge: src/shapes.js")
  const branch = field(await p.cli("propose"), "BRANCH")
  expect(p.sh(`git rev-parse ${branch}^`)).toBe(p.sh("git rev-parse stable"))
})

test("a conflict in the middle of a plan goes to that task", async () => {
  const p = project({ "plan.md": PLAN })
  const script = `if [ $CALL = 4 ]; then echo both > two; claim; else ${WRITE}; fi`
  const id = field(await plan(p, script), "PLAN_ID")
  p.sh("git switch -q stable; echo theirs > two; git add two; git commit -qm Theirs")
  p.sh(handOver(await p.cli("propose", id)))
  const branch = field(await p.cli("propose", id), "BRANCH")
  expect([p.sh(`git log --format=%s stable..${branch}`), p.sh(`git show ${branch}:two`)]).toEqual([
    "Write three\nWrite two\nWrite one",
    "both",
  ])
})

test("renames, deletions and a hook's earlier edits all arrive, and a folder's goals are checked together", async () => {
  const p = project({
    "goals/1.md": "Move\n- [ ] moved :: test -e thing/in -a ! -e stop",
    "goals/2.md": "Remove",
    thing: "1",
    "[a]*": "2",
    a: "3",
  })
  const script = `if [ $CALL = 1 ]; then mv thing in; mkdir thing; mv in thing; else rm '[a]*'; fi; claim`
  await p.cli("plan", "goals", ...p.agent(script))
  hook(p, ".git/hooks/pre-commit", "echo x >> count; git add count")
  const branch = field(await p.cli("propose"), "BRANCH")
  expect(p.sh(`git diff --no-renames --name-status stable ${branch}; git show ${branch}:count`)).toBe(
    "D\t[a]*\nA\tcount\nD\tthing\nA\tthing/in\nx\nx",
  )
  p.sh("touch stop; git add stop; git commit -qm Stop")
  expect((await p.cli("propose", "--json")).json().refused).toBe("check")
})

test("commits that no gate judged are left out, and a loop that is not done is refused", async () => {
  const p = await finished(project())
  p.sh(`git switch -q loop/${p.id}; git rm -qr test; git commit -qm later`)
  const done = await p.cli("propose")
  expect(done.stderr).toContain("has moved since it was verified")
  expect(p.sh(`git diff --name-only stable ${field(done, "BRANCH")}`)).toBe("a.txt\nsrc/shapes.js")
  await p.init(...MENDED)
  expect((await p.cli("propose", p.id)).stderr).toContain("has not ended goal-met")
})

test("discard refuses a running loop, then gives the person their checkout back, and says how to get the work", async () => {
  const p = project().write({ "src/shapes.js": `${SHAPES["src/shapes.js"]}// mine\n` })
  await p.init(...MENDED)
  const running = p.spawn(["run", p.id, ...p.agent("mend; hang")])
  await p.pid()
  expect((await p.cli("discard", p.id)).stderr).toContain("is running")
  running.child.kill("SIGKILL")
  await running.result

  const { kept } = (await p.cli("discard", p.id, "--json")).json()
  expect([p.sh("git branch"), p.read("src/shapes.js")]).toEqual(["* stable", `${SHAPES["src/shapes.js"]}// mine\n`])
  expect(p.sh(`${kept[0].restore}; git show loop/${p.id}:src/shapes.js`)).toContain("box.width * box.height")
})
