import { expect, test } from "bun:test"
import { GOAL, isAlive, MENDED, projects, until } from "../../../../test-support/project.ts"

const project = projects()
/** Leaves the process group, and ignores SIGTERM. */
const STUBBORN = `perl -MPOSIX -e 'setsid; $SIG{TERM} = "IGNORE"; sleep 300' & echo $! > "$OUT/stubborn.pid"`

test("a timeout ends the agent's whole tree, and its work is kept and verified", async () => {
  const p = project()
  await p.init("--condition", `mended :: ${MENDED[1]}`, "--no-detect")
  const result = await p.run(`mend; ${STUBBORN}; hang`, "--iter-timeout", "2s")
  expect([result.decision, isAlive(await p.pid()), isAlive(await p.pid("stubborn"))]).toEqual([
    "stop:goal-met",
    false,
    false,
  ])
  expect((await p.status()).iterations[0].notes[0]).toContain("stopped after 2 s")
})

test("stop ends the agent now, commits its work, and the loop can be reopened", async () => {
  const p = project()
  await p.init(...MENDED)
  const driver = p.spawn(["run", p.id, ...p.agent(`[ $CALL = 1 ] || { claim; exit; }; mend; ${STUBBORN}; hang`)])
  const pids = [await p.pid(), await p.pid("stubborn")]
  expect(await p.cli("stop")).toMatchObject({ code: 0, decision: "stop:user-stop" })
  expect(pids.filter(isAlive)).toEqual([])
  expect(await driver.result).toMatchObject({ code: 5, decision: "stop:user-stop" })
  expect((await p.reportJson()).diff).toMatchObject([{ path: "src/shapes.js" }])
  expect(p.sh("git status --porcelain")).toBe("")
  expect((await p.cli("resume")).decision).toBe("stop:goal-met")
})

test("a check that leaves a server behind or reads stdin does not hang", async () => {
  const p = project()
  await p.init("--verify", `cat; ${STUBBORN}`)
  expect(isAlive(await p.pid("stubborn"))).toBe(false)
  expect((await p.status()).baseline).toMatchObject([{ status: "pass" }])
})

test.each([
  ["more than a pipe holds", "seq 200000; echo last words"],
  ["after it has ended", "trap '' TERM; (sleep 0.05; echo last words) &"],
])("what a quick check prints is read: %s", async (_, prints) => {
  const p = project()
  await p.init("--verify", `${prints}\nexit 1`)
  expect((await p.status()).baseline).toMatchObject([{ status: "fail", output: expect.stringMatching(/last words$/) }])
})

test("a check that hangs is an error, which never passes", async () => {
  const p = project()
  await p.init("--verify", "[ ! -e slow ] || sleep 300", "--check-timeout", "1", "--max-iter", "1")
  expect((await p.run("touch slow; claim")).decision).toBe("stop:max-iter")
  expect((await p.status()).checks).toMatchObject([
    { status: "error", summary: expect.stringContaining("--check-timeout") },
  ])
})

test("of a flood, the head and tail are kept and the prompt stays within its limit", async () => {
  const p = project()
  const flood = (name: string) => `echo first-${name}; yes 한글 filler | head -c 30000000; echo last-${name}`
  await p.init("--verify", `${flood("line")}; false`, "--max-iter", "2")
  await p.cli("steer", "가".repeat(1300))
  await p.run(`${flood("word")}; echo; say goal-met "$(yes 긴 | head -2000 | tr -d '\\n')"`)
  expect(p.prompt(2)).toContain("last-line")
  expect(Buffer.byteLength(p.prompt(2))).toBeLessThanOrEqual(GOAL.length + 16 * 1024)
  expect((await p.status()).iterations[0].verdict).toBe("goal-met")
})

test("--notify gets the outcome in its environment and on stdin, and its failure is a warning", async () => {
  const p = project()
  const notify =
    'cat > "$OUT/json"; test -s "$HERMES_REPORT_HTML" && echo "$HERMES_LOOP_ID $HERMES_REASON $HERMES_PROOF" > "$OUT/env"; exit 3'
  const result = await p.cli("run", GOAL, ...MENDED, ...p.agent("mend; claim"), "--notify", notify)
  expect([result.code, p.sh('cat "$OUT/env"')]).toEqual([0, `${p.id} goal-met proven`])
  expect(JSON.parse(p.sh('cat "$OUT/json"'))).toMatchObject({ id: p.id, finishReason: "goal-met" })
  expect(result.stderr).toContain("warning: --notify exited 3")
})

test("a driver asks the system to stay awake, until it ends", async () => {
  const p = project()
  p.sh(
    `mkdir "$OUT/bin"; printf '#!/bin/sh\\necho $$ > "$OUT/awake.pid"; shift; exec "$@"' > "$OUT/bin/caffeinate"; chmod +x "$OUT/bin/"*`,
  )
  p.env.PATH = `${p.out}/bin:${p.env.PATH}`
  const driver = p.spawn(["run", GOAL, ...MENDED, ...p.agent("hang")])
  const [awake] = [await p.pid("awake"), await p.pid()]
  expect(isAlive(awake)).toBe(true)
  driver.child.kill("SIGKILL")
  await until(() => !isAlive(awake), "the request to end")
})
