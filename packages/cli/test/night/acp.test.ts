/** `--acp` against a small agent of our own. The real ones are in real-agents/permissions.test.ts. */
import { expect, test } from "bun:test"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { GOAL, MENDED, projects } from "../../../../test-support/project.ts"

const project = projects()

/** `onPrompt` is the body of its answer to a prompt. */
const run = (p, onPrompt: string, ...flags: string[]) => {
  writeFileSync(
    join(p.out, "agent.mjs"),
    `import * as acp from ${JSON.stringify(Bun.resolveSync("@agentclientprotocol/sdk/unstable", import.meta.dir))}
    import { Writable } from "node:stream"
    acp.agent()
      .onRequest("initialize", () => ({ protocolVersion: 1 }))
      .onRequest("session/new", () => ({ sessionId: "s" }))
      .onRequest("session/prompt", async ({ client }) => {
        const update = (update) => client.notify("session/update", { sessionId: "s", update })
        ${onPrompt}
      })
      .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Bun.stdin.stream()))`,
  )
  return p.cli("run", GOAL, ...MENDED, "--no-review", "--acp", 'bun "$OUT/agent.mjs"', ...flags)
}

test("its claim and its usage are read", async () => {
  const p = project()
  await run(
    p,
    `await update({ sessionUpdate: "usage_update", used: 1, size: 9, cost: { amount: 0.25, currency: "USD" } })
    for (const text of ["=== HERMES-LOOP REPORT ===\\nACTION: which port?\\nVERDICT: blo", "cked"])
      await update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } })
    return { stopReason: "end_turn", usage: { totalTokens: 70, inputTokens: 60, outputTokens: 10 } }`,
  )
  expect(await p.status()).toMatchObject({
    finishReason: "blocked",
    tokens: 70,
    costUsd: 0.25,
    iterations: [{ action: "which port?" }],
  })
})

test("a missing login stops at once, and an agent that dies is a failure with its own words", async () => {
  const p = project()
  expect((await run(p, "throw acp.RequestError.authRequired()")).stderr).toContain("sign in")
  expect((await p.status()).iterations).toEqual([])
  expect((await run(project(), 'console.error("out of memory"); process.exit(3)', "--max-iter", "1")).stderr).toContain(
    "out of memory",
  )
})

test("a command that does not speak the protocol, a model that it does not offer and a cap on usage are refused", async () => {
  const wrong = await project().cli("run", GOAL, ...MENDED, "--acp", "echo Usage: agent FLAGS")
  expect([wrong.decision, wrong.stderr]).toEqual(["stop:error", expect.stringContaining("Agent Client Protocol")])
  expect((await run(project(), "", "--model", "nope")).stderr).toContain('offers no model "nope"')
  expect((await run(project(), "", "--max-cost", "1")).stderr).toContain("--max-cost cannot be enforced")
})

test.each([
  ["exits at the end of its input", 'Bun.spawn(["sleep", "601"]).unref()'],
  ["has to be ended", 'Bun.spawnSync(["sh", "-c", "sleep 601 >&- 2>&- &"]); Bun.spawn(["sleep", "602"])'],
])("a job is named that an agent which %s leaves running", async (_, start) => {
  const p = project()
  await run(p, `${start}; return { stopReason: "end_turn" }`, "--max-iter", "1")
  expect((await p.status()).iterations[0].notes.join()).toContain("ended with the turn: sleep 601. ")
})
