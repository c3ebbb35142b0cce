/** Nothing is deleted that exists nowhere else. */
import { expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { projects } from "../../../../test-support/project.ts"
import { attention, CHECK, commandIn, FILES, FIX, go } from "./support.ts"

const project = projects()
const SUBMODULE = "git -c protocol.file.allow=always submodule -q"

test("clean names all that exists nowhere else, and removes the worktree once that is gone", async () => {
  const p = project(FILES)
  p.sh(
    `git init -q ../lib; git -C ../lib commit -q --allow-empty -m lib; ${SUBMODULE} add ../lib lib; git commit -qm lib`,
  )
  await go(
    p,
    `${FIX}; echo mine > ideas.local; echo more >> edited.local; echo A=1 > .env; echo new > lib/new; claim`,
    ...["--verify", "echo $$ > checked.local; echo $$ > check.log; sh test/check.sh", "--worktree"],
    ...["--setup", `${SUBMODULE} update --init; echo 1 > made.local; echo 1 > edited.local; echo B=1 > .env.test`],
  )
  const { worktree } = await p.status()
  p.sh(`cd '${worktree}'; echo later >> notes.md; git -C lib commit -q --allow-empty -m own`)
  const [{ files: named }] = (await p.cli("clean", "--json")).json().kept
  expect((await p.cli("clean")).stdout).toContain(named.join(", "))
  expect(named).toContainValues(["notes.md", "ideas.local", "edited.local", ".env", "lib/new", "lib/.git"])
  expect(named).not.toContainAnyValues(["made.local", "checked.local", "check.log", ".env.test"])

  p.sh(
    `cd '${worktree}'; git -C lib push -q origin HEAD:refs/heads/own; git commit -qam later; rm ideas.local edited.local .env lib/new`,
  )
  expect((await p.cli("clean", "--json")).json()).toMatchObject({ kept: [] })
  expect([existsSync(worktree), p.sh("git worktree list | wc -l")]).toEqual([false, "1"])
})

test("clean takes away the worktree of a run that was killed in its set-up, and not before", async () => {
  const p = project(FILES)
  const driver = p.spawn([
    "run",
    "x",
    ...p.agent("claim"),
    "--worktree",
    "--setup",
    'echo $$ > "$OUT/child.pid"; sleep 300',
  ])
  await p.pid()
  expect((await p.cli("clean", "--json")).json().removed).toEqual([])
  driver.child.kill("SIGKILL")
  await driver.child.exited
  expect([(await p.cli("clean", "--json")).json().removed.length, p.sh("git worktree list | wc -l")]).toEqual([1, "1"])
})

test("a rollback leaves what was ignored at the start, and names a person's commit", async () => {
  const p = project({ ...FILES, "src/value": "2\n", "data.local": "precious\n", "more.local": "too\n" })
  const person = "echo mine > mine.md; git add mine.md; git commit -qm 'my own' mine.md"
  const { stderr } = await go(
    p,
    `${person}; : > .gitignore; git add more.local; echo 3 > src/value; say continue`,
    "--rollback",
  )
  expect(p.sh("cat data.local more.local src/value; git status --porcelain")).toBe("precious\ntoo\n2")
  expect(stderr).toMatch(/took these commits off the branch: \w+ my own/)
  p.sh(commandIn((await p.status()).iterations[0].notes.join("\n")))
  expect(p.read("mine.md")).toBe("mine\n")
})

test("a rollback overwrites no ignored file, and finishes once that is moved", async () => {
  const p = project({ ...FILES, "src/value": "2\n" })
  const damage = "rm notes.md; mkdir notes.md; echo only > notes.md/copy.local; echo 3 > src/value"
  const stopped = await go(p, `[ $CALL = 1 ] && { ${damage}; }; claim`, "--rollback")
  expect([stopped.decision, stopped.stderr]).toEqual(["stop:error", expect.stringContaining("notes.md/copy.local")])
  p.sh("mv notes.md/copy.local .")
  expect((await p.cli("resume")).decision).toBe("stop:goal-met")
  expect(p.sh("cat notes.md src/value")).toBe("notes\n2")
})

test("a rollback that is killed halfway finishes on resume", async () => {
  const p = project({ ...FILES, "src/value": "2\n", ".gitattributes": "notes.md filter=crash\n" })
  p.sh(
    `git config filter.crash.smudge 'rm "$OUT/armed" && kill -9 $(cat "$OUT/driver") $PPID; cat'; touch "$OUT/armed"`,
  )
  await p.init(...CHECK)
  const driver = p.spawn([
    "run",
    p.id,
    "--rollback",
    ...p.agent("[ $CALL = 1 ] && echo 3 | tee -a notes.md > src/value; claim"),
  ])
  p.sh(`echo ${driver.child.pid} > "$OUT/driver"`)
  expect((await driver.result).code).toBe(137)
  expect((await p.cli("resume")).decision).toBe("stop:goal-met")
  expect(p.sh("cat notes.md src/value; git status --porcelain; git rev-list stable..HEAD")).toBe("notes\n2")
})

test("uncommitted work that the agent wipes is named, with the command that brings it back", async () => {
  const p = project(FILES)
  p.sh(
    "echo wip >> notes.md; echo '# why' >> src/value; echo draft > 'my draft.md'; echo A=1 > .env; echo db > my.local",
  )
  const { stderr } = await go(p, `git reset -q --hard; git clean -fdxq; ${FIX}; claim`)
  expect(p.sh(`${/cp -Rn .*/.exec(stderr)[0]}; cat my.local`)).toBe("db")
  const said = await attention(p)
  expect(said).toMatch(/credential file was in the folder at the start and is gone: \.env/)
  p.sh(commandIn(said))
  expect(p.sh("cat notes.md 'my draft.md' src/value")).toBe("notes\nwip\ndraft\n1\n# why")
})
