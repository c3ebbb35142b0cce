import { expect, test } from "bun:test"
import { projects } from "../../../../test-support/project.ts"

const project = projects()

test("doctor names the sandbox, or why there is none and what to do", async () => {
  const p = project({ "a.txt": "a" })
  // With no agent on PATH, none is asked for its login.
  p.sh(
    'mkdir "$OUT/bin"; for name in bun git bwrap nsenter setpriv unshare cat; do ln -s "$(command -v $name)" "$OUT/bin"; done',
  )
  const doctor = async (name: string) => {
    const env = { PATH: `${p.out}/bin`, HERMES_LOOP_SANDBOX: name }
    const { sandbox, diagnoses } = (await p.spawn(["doctor", "--json"], { env }).result).json()
    return { ...diagnoses.find((one) => one.name === "sandbox"), ...sandbox }
  }
  expect(await doctor("")).toMatchObject({ kind: "bubblewrap", exposed: [], status: "ok" })
  p.sh('rm "$OUT/bin/bwrap"')
  expect(await doctor("")).toMatchObject({ kind: "unshare" })
  expect(await doctor("bubblewrap")).toMatchObject({ kind: "none", detail: expect.stringContaining("bwrap") })
  expect(await doctor("landlock")).toMatchObject({
    kind: "landlock",
    exposed: expect.arrayContaining(["file-attributes"]),
  })
  expect(await doctor("jail")).toMatchObject({
    kind: "none",
    detail: expect.stringContaining('"jail"'),
    remedy: expect.stringContaining("unset HERMES_LOOP_SANDBOX"),
  })
})

test("a loop keeps the sandbox of its start, and then of its last claim", async () => {
  const p = project({ "a.txt": "a" })
  await p.spawn(["init", "--goal", "A goal", "--verify", "true"], { env: { HERMES_LOOP_SANDBOX: "none" } }).result
  p.id = (await p.cli("status", "--json")).json()[0].id
  expect((await p.status()).sandbox).toEqual({ kind: "none", exposed: ["writes", "network"] })
  await p.step("goal-met")
  expect((await p.status()).sandbox.kind).not.toBe("none")
})
