/** What the driver does about an agent's failures and spending, whichever agent it is. */
import { expect, test } from "bun:test"
import { GOAL, MENDED, projects, SHAPES, until } from "../../../../test-support/project.ts"

const project = projects()

/** A project whose agent answers each call with the next of `replies`, and the last one from then on. */
const scripted = (...replies: string[]) =>
  project({
    ...SHAPES,
    "hermes-loop.config.ts": `
      import { appendFileSync, readFileSync } from "node:fs"
      const replies = [${replies.map((reply) => `async (ctx) => { ${reply} }`).join(",")}]
      const run = (ctx) => {
        appendFileSync(process.env.OUT + "/calls", JSON.stringify(ctx.budget) + "\\n")
        const calls = readFileSync(process.env.OUT + "/calls", "utf8").split("\\n").length - 1
        return replies[Math.min(calls, replies.length) - 1](ctx)
      }
      export default { agent: "scripted", plugins: [{ name: "s", agents: [{ name: "scripted", measures: ["tokens", "costUsd"], run }] }] }`,
  })
const MEND = `await ctx.exec("perl -pi -e 's/width . box.width/width * box.height/' src/shapes.js"); return { claim: { verdict: "goal-met", action: "mended" } }`
const fails = (failure: string) => `return { failure: { message: "the vendor's words", ${failure} } }`
const run = (p, ...flags) => p.cli("run", GOAL, ...MENDED, ...flags)

test("a usage limit shows as waiting with its time, and stop still works", async () => {
  const resetsAt = Date.now() + 3_600_000
  const p = scripted(fails(`kind: "limit", resetsAt: ${resetsAt}`))
  await run(p, "--detach")
  await until(async () => (await p.status()).state === "waiting", "the wait")
  expect(Date.parse((await p.status()).waitingUntil)).toBeGreaterThanOrEqual(resetsAt)
  expect((await p.cli("stop")).decision).toBe("stop:user-stop")
  expect([p.count(), (await p.status()).iterations]).toEqual([1, []])
})

test("a limit and an overload are sat out without using an iteration", async () => {
  const p = scripted(fails(`kind: "limit", resetsAt: Date.now() + 200`), fails(`kind: "overload"`), MEND)
  expect((await run(p, "--max-iter", "1")).decision).toBe("stop:goal-met")
  expect(p.count()).toBe(3)
})

test("a reset that lies past --max-time stops the loop at once", async () => {
  const p = scripted(fails(`kind: "limit", resetsAt: Date.now() + 7_200_000`))
  expect(await run(p, "--max-time", "1h")).toMatchObject({ code: 3, decision: "stop:budget" })
})

test("a login failure stops at once with the remedy", async () => {
  const p = scripted(fails(`kind: "fatal", remedy: "Log in again."`))
  const result = await run(p)
  expect([result.decision, p.count()]).toEqual(["stop:error", 1])
  expect(result.stderr).toMatch(/the vendor's words\s+Log in again\./)
})

test("three failures running stop with the agent's text, and a success in between resets the count", async () => {
  const [broken, fine] = [`throw new Error("fell over")`, `await ctx.exec("date +%N > work"); return {}`]
  const p = scripted(broken, broken, fine, "return 42", broken)
  const result = await run(p, "--max-iter", "9", "--no-progress-limit", "9")
  expect([result.decision, p.count()]).toEqual(["stop:error", 6])
  expect((await p.status()).finishDetail).toContain("fell over")
})

test("denied commands with no progress end blocked, naming the --allow", async () => {
  const p = scripted(`return { denied: ["npm install left-pad", "git push origin"] }`)
  expect((await run(p)).decision).toBe("stop:blocked")
  expect((await p.status()).resumeCommand).toBe(`hermes-loop resume ${p.id} --allow 'npm install left-pad'`)
})

test.each([
  ["--max-tokens", "2500", "4k", '{"tokens":1500}'],
  ["--max-cost", "1.25", "2", '{"costUsd":0.75}'],
])("%s holds across resumes, and what is left is passed down", async (flag, cap, higher, left) => {
  const p = scripted(`ctx.spent({ tokens: 1000, costUsd: 0.5 }); await ctx.exec("date +%N > work"); return {}`)
  const first = await run(p, flag, cap, "--max-iter", "20")
  expect([first.decision, p.count(), p.sh('sed -n 2p "$OUT/calls"')]).toEqual(["stop:budget", 3, left])
  expect(first.stderr).toContain("$1.50 (estimate)")
  expect([(await p.cli("resume")).decision, p.count()]).toEqual(["stop:budget", 3])
  expect([(await p.cli("resume", flag, higher)).decision, p.count()]).toEqual(["stop:budget", 4])
})

test.each([
  ["--max-tokens", "100"],
  ["--max-time", "1s"],
])("%s cuts a call short that would run on", async (...cap) => {
  const p = scripted(`ctx.spent({ tokens: 500 }); await ctx.exec("sleep 300"); return {}`)
  expect([(await run(p, ...cap)).decision, (await p.cli("resume")).decision, p.count()]).toEqual([
    "stop:budget",
    "stop:budget",
    1,
  ])
  expect((await p.status()).tokens).toBe(500)
})

test("what a call has spent is stored while it runs, once, and outlasts a kill", async () => {
  const p = scripted(
    `ctx.spent({ tokens: 500 }); await Bun.sleep(2500); ctx.spent({ tokens: 700 }); await ctx.exec("sleep 300")`,
  )
  await p.init(...MENDED)
  const driver = p.spawn(["run", p.id])
  await until(async () => (await p.status()).tokens >= 700, "the second figure")
  driver.child.kill("SIGKILL")
  await driver.result
  await p.cli("stop")
  expect((await p.status()).tokens).toBe(700)
})

test("an agent that keeps printing outlasts --idle-timeout", async () => {
  const p = project()
  await p.init(...MENDED, "--max-iter", "1")
  const chatty = "for n in $(seq 20); do echo working; sleep 0.2; done; mend; claim"
  expect((await p.run(chatty, "--idle-timeout", "3")).decision).toBe("stop:goal-met")
})

test("calls that are ended before they give a figure cannot pass a cap again and again", async () => {
  const p = scripted(`await ctx.exec("date +%N > work; sleep 300"); return {}`)
  const { decision } = await run(
    p,
    "--max-cost",
    "3",
    "--iter-timeout",
    "0.3",
    "--max-iter",
    "20",
    "--no-progress-limit",
    "9",
  )
  expect([decision, p.count(), (await p.status()).costUsd]).toEqual(["stop:budget", 3, 3])
})

test("with no agent named, the first that is installed is used and named", async () => {
  const p = project()
  p.sh(`mkdir "$OUT/bin"; for tool in bun git grep cat; do ln -s "$(command -v $tool)" "$OUT/bin"; done`)
  const bare = { env: { PATH: `${p.out}/bin` } }
  expect((await p.spawn(["run", GOAL], bare).result).stderr).toContain("No agent is installed")
  p.sh(
    `for agent in opencode gemini; do printf '#!/bin/sh\\nexit 1' > "$OUT/bin/$agent"; chmod +x "$OUT/bin/$agent"; done`,
  )
  expect((await p.spawn(["run", GOAL, ...MENDED, "--max-iter", "1"], bare).result).stderr).toContain("Agent: gemini")
})
