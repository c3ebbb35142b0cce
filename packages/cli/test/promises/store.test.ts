/** Stores that released versions wrote, made by `scripts/store-fixture.ts`. Never change one to make this pass. */
import { describe, expect, test } from "bun:test"
import { join } from "node:path"
import { FORMAT } from "@hermes-loop/core/services/storage/database.ts"
import { projects } from "../../../../test-support/project.ts"

const project = projects()

describe.each(Array.from({ length: FORMAT }, (_, n) => n + 1))("a store of format %d", (format) => {
  const fixture = join(import.meta.dir, `../fixtures/store-${format}`)
  const unpack = async () => {
    const p = project({}, { git: false })
    p.sh(`tar -xzf '${fixture}.tar.gz' --no-same-owner`)
    return { p, loops: await Bun.file(`${fixture}.json`).json() }
  }

  test("opens whole", async () => {
    const { p, loops } = await unpack()
    expect((await p.cli("status", "--json")).json().map(({ id, state }) => [id, state])).toEqual(
      loops.map(({ id, state }) => [id, state]),
    )
    for (const loop of loops) {
      p.id = loop.id
      expect(await p.reportJson()).toMatchObject(loop)
      expect(p.read((await p.cli("report", p.id)).report)).toContain(loop.title)
    }
  })

  test("its interrupted loop goes on, with its half-done work, its spending and its starting tests", async () => {
    const { p, loops } = await unpack()
    p.id = loops[0].id
    p.env.WORK = `echo 'echo 1..2; echo ok 1 exists; echo ok 2 adds up' > check.sh
      [ $HERMES_ITERATION = 2 ] || { git show main:check.sh > check.sh; echo 2 > total.txt; }; echo goal-met`
    expect(await p.cli("resume", p.id)).toMatchObject({ decision: "stop:goal-met", proof: "proven" })
    const { iterations, tokens } = await p.status()
    expect(iterations.map(({ refusals }) => refusals.length > 0)).toEqual([false, true, false])
    expect(tokens).toBe(loops[0].tokens + 2400)
    expect(p.sh("git show HEAD:work.txt")).toBe("1\n2\n2\n2")
  })

  if (format > 1)
    test("its plan opens, with its task and its approval", async () => {
      const { p } = await unpack()
      expect((await p.cli("status", "plan-", "--json")).json()).toMatchObject({
        finishReason: "goal-met",
        approval: { state: "given", items: [{ file: "check.sh" }] },
        tasks: [{ title: "Count to one", done: true }],
      })
    })

  test("its stopped loop reopens for step", async () => {
    const { p, loops } = await unpack()
    p.id = loops.find(({ lang }) => lang === "ko").id
    p.sh(`git switch -qf loop/${p.id}; echo 2 > total.txt; touch README`)
    expect((await p.cli("resume", p.id)).decision).toBe("continue")
    expect((await p.step("continue")).decision).toBe("stop:goal-met")
  })
})
