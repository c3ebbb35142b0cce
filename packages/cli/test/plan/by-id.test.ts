/** Every command that takes a loop's ID takes a plan's. */
import { expect, test } from "bun:test"
import { projects } from "../../../../test-support/project.ts"
import { field, PLAN, plan, tasksOf, WRITE } from "./support.ts"

const project = projects()

test("a plan in the background is steered, followed, stopped, resumed and cleaned by its ID", async () => {
  const p = project({ "plan.md": PLAN })
  const id = field(await plan(p, `if [ $CALL = 2 ]; then hang; fi; ${WRITE}`, "--detach"), "PLAN_ID")
  await p.pid()
  const following = p.spawn(["logs", id, "--follow"])
  expect((await p.cli("steer", id, "Mind the gap", "--json")).json()).toEqual({ id, note: "Mind the gap" })
  expect((await p.cli("clean", id, "--json")).json().removed).toEqual([])
  expect((await p.cli("stop", id)).decision).toBe("stop:user-stop")
  const followed = await following.result
  expect([tasksOf(followed), followed.decision]).toEqual([["1 goal-met", "2 user-stop"], "stop:user-stop"])
  expect((await p.cli("steer", id, "Too late")).stderr).toContain(`hermes-loop resume ${id} --note`)
  expect((await p.cli("run", id.slice(-6))).stderr).toContain(`hermes-loop run ${id}`)

  const done = await p.cli("resume", id)
  expect([field(done, "PLAN_ID"), ...tasksOf(done)]).toEqual([id, "2 goal-met", "3 goal-met"])
  expect(p.prompt(3)).toContain("Mind the gap")
  expect((await p.cli("check", id, "--json")).json()).toMatchObject({ passed: true })

  const { tasks } = (await p.cli("status", id, "--json")).json()
  const logs = (await p.cli("logs", id)).stdout
  for (const [n, name] of ["one", "two", "three"].entries())
    expect(logs).toMatch(new RegExp(`^${tasks[n].loop.id.slice(-6)} .*Wrote ${name}`, "m"))
  expect(logs).toEndWith("DECISION:stop:goal-met\n")
  expect((await p.cli("clean", id, "--json")).json().removed).toHaveLength(4)
  expect((await p.cli("logs", id)).stdout).toBe("")
})

test("an ID never starts another plan from the same file", async () => {
  const p = project({ "plan.md": PLAN })
  const id = field(await plan(p, "exit 1", "--worktree", "--max-iter", "1"), "PLAN_ID")
  await p.cli("discard", id)
  const refused = await p.cli("run", id)
  expect([refused.code, refused.stdout]).toEqual([1, ""])
  expect(refused.stderr).toContain("hermes-loop plan ")
})
