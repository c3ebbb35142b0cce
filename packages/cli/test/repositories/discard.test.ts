/** `discard` takes no uncommitted work of the person's out of the folder without saying so. */
import { expect, test } from "bun:test"
import { projects } from "../../../../test-support/project.ts"
import { CHECK, FILES, FIX, go } from "./support.ts"

const project = projects()

/** A finished loop whose agent went on with two files that the person had edited. */
const onPersonsWork = async () => {
  const p = project({ ...FILES, "plan.md": "plan\n" })
  p.sh("echo mine | tee -a notes.md plan.md")
  await go(p, `${FIX}; echo agent | tee -a notes.md plan.md; claim`)
  return p
}

test("on a base that has moved, a file comes back unless the base changed it, and then it is named", async () => {
  const p = await onPersonsWork()
  p.sh("git switch -q stable; echo theirs >> plan.md; git commit -qam theirs; git switch -q -")
  const discarded = await p.cli("discard", p.id, "--json")
  expect(p.sh("cat notes.md plan.md")).toBe("notes\nmine\nplan\ntheirs")
  expect(discarded.stderr).toContain("branch: plan.md.")
  expect(p.sh(`${discarded.json().kept.at(-1).restore}; cat plan.md`)).toBe("plan\nmine")
})

test("Ctrl+C during the switch of branch does not keep the files from coming back", async () => {
  const p = await onPersonsWork()
  p.sh(`mkdir "$OUT/shim"; cd "$OUT/shim"
    printf '#!/bin/sh\\ncase "$*" in *" switch "*) kill -INT $PPID ;; esac\\nexec %s "$@"' "$(command -v git)" > git; chmod +x git`)
  const { code } = await p.spawn(["discard", p.id], { env: { PATH: `${p.out}/shim:${p.env.PATH}` } }).result
  expect([code, p.sh("git branch --show-current; cat notes.md")]).toEqual([130, "stable\nnotes\nmine"])
})

test("the files are named when the branch was left before", async () => {
  const p = await onPersonsWork()
  p.sh("git switch -q stable")
  expect((await p.cli("discard", p.id)).stdout).toMatch(/git restore .* notes\.md plan\.md/)
})

test("what was saved after an interruption is named, with the command that brings it back", async () => {
  const p = project(FILES)
  await p.init(...CHECK)
  const running = p.spawn(["run", p.id, ...p.agent("hang")])
  await p.pid()
  running.child.kill("SIGINT")
  await running.result
  p.sh("echo later > later.md")
  const { kept } = (await p.cli("discard", p.id, "--json")).json()
  expect(p.sh(`test ! -e later.md; ${kept.at(-1).restore}; cat later.md`)).toBe("later")
})
