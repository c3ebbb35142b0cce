import { expect, setDefaultTimeout, test } from "bun:test"
import { join } from "node:path"
import { realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { TIMEOUT, terminal } from "../real-agents/harness.ts"

setDefaultTimeout(TIMEOUT)

/** `first` is at its limit for RESET_MS. With OUTLAST, `second` works until that is over. */
const PLUGIN = `let resetsAt, turns = 0
const work = async (ctx) => {
  ctx.spent({ tokens: 100 })
  await ctx.exec("echo more >> work.txt")
  return { claim: { action: "With " + ctx.model, verdict: "continue" } }
}
export default { name: "own", agents: [
  { name: "first", measures: ["tokens"], run: (ctx) => {
    if (resetsAt) return work(ctx)
    ctx.spent({ tokens: 7 })
    resetsAt = Date.now() + Number(process.env.RESET_MS)
    return { failure: { kind: "limit", message: "Used up", resetsAt } }
  } },
  { name: "second", measures: ["tokens"], run: async (ctx) => {
    if (process.env.OUTLAST) await Bun.sleep(resetsAt + 1100 - Date.now())
    return work(ctx)
  } },
  { name: "locked", run: () => ({ failure: { kind: "fatal", message: "No login" } }) },
] }`

const night = async (env, ...flags) => {
  using home = realAgent("claude", () => [])
  const { cwd, hermes, status, commitWithRemote } = terminal({ ...home, env: { ...home.env, ...env } })
  writeFiles(cwd, { "work.txt": "" })
  writeFiles(home.root, { "agents.ts": PLUGIN })
  commitWithRemote()
  const plugin = ["--plugin", join(home.root, "agents.ts"), "--agent", "first", "--model", "big"]
  const { output, stdout } = await hermes("run", "Work", "--verify", "true", "--max-iter", "2", ...plugin, ...flags)
  return { output, loop: stdout.includes("DECISION:") ? await status() : undefined }
}

const whoWorked = ({ iterations }) => iterations.map(({ agent, action }) => `${agent}: ${action}`)

test("the fallback works with its own model, and the first agent returns after its reset", async () => {
  const { loop } = await night({ RESET_MS: "500", OUTLAST: "1" }, "--fallback", "second:small:v1")
  expect(whoWorked(loop)).toEqual(["second: With small:v1", "first: With big"])
})

test("the first agent is not asked again before its reset, and one budget covers both", async () => {
  const { loop } = await night({ RESET_MS: "3600000" }, "--fallback", "second", "--max-tokens", "205")
  expect([whoWorked(loop), loop.tokens, loop.finishReason]).toEqual([
    Array(2).fill("second: With undefined"),
    207,
    "budget",
  ])
})

test("a fallback that cannot work is said, and the loop waits for the first agent", async () => {
  const { loop, output } = await night({ RESET_MS: "500" }, "--fallback", "locked")
  expect(whoWorked(loop)).toEqual(["first: With big", "first: With big"])
  expect(output).toContain("No login")
})

test.each([
  [["--fallback", "nobody"], "nobody"],
  [["--fallback", "command"], "needs a command"],
  [["--fallback", "locked", "--max-tokens", "5"], "--max-tokens"],
  [["--writable", "/no/such/folder"], "does not exist"],
])("%j is refused before anything is spent", async (flags, said) => {
  const { loop, output } = await night({}, ...flags)
  expect([loop, output]).toEqual([undefined, expect.stringContaining(said)])
})
