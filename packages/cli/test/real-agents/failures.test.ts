/** The real CLIs meet a failing API, and the loop does what the failure calls for. */
import { expect, setDefaultTimeout } from "bun:test"
import type { HttpError } from "../../../../test-support/model-server.ts"
import { type RealAgent, realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { report, TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

const RUN = ["run", "Write done.txt", "--verify", "test -f done.txt", "--no-review", "--agent"]

const project = (agent: RealAgent) => {
  const user = terminal(agent)
  writeFiles(user.cwd, { "README.md": "A project\n" })
  user.commitWithRemote()
  return user
}

const REMEDIES = { claude: "claude auth login", gemini: "GEMINI_API_KEY" }

for (const name of ["claude", "gemini"] as const)
  needs(name)(`${name} with a wrong key stops at once, with the remedy`, async () => {
    const error = { code: 401, type: "authentication_error", message: "The key is wrong." }
    using agent = realAgent(name, () => [{ status: 401, body: { type: "error", error } }])
    const { hermes, status } = project(agent)
    const run = await hermes(...RUN, name)
    expect(run.output).toContain(REMEDIES[name])
    expect(run.exitCode).toBe(1)
    expect((await status()).iterations).toEqual([])
  })

const HOUR = 3600
const LIMITS = {
  codex: (resetsAt: number): HttpError => ({
    status: 429,
    body: { error: { type: "usage_limit_reached", message: "Limit reached", plan_type: "plus", resets_at: resetsAt } },
  }),
  // OpenCode would sleep through this in silence.
  opencode: (resetsAt: number): HttpError => ({
    status: 429,
    headers: { "retry-after": new Date(resetsAt * 1000).toUTCString() },
    body: { type: "error", error: { type: "rate_limit_error", message: "Limit reached" } },
  }),
}

for (const name of ["codex", "opencode"] as const)
  needs(name)(`${name} at its usage limit makes the loop wait for the reset`, async () => {
    const resetsAt = Math.floor(Date.now() / 1000) + 30 * HOUR
    using agent = realAgent(name, () => [LIMITS[name](resetsAt)])
    const { start, status } = project(agent)
    await using driver = start(...RUN, name, "--json")
    let events = ""
    for await (const chunk of driver.stdout.values({ preventCancel: true })) {
      events += Buffer.from(chunk).toString()
      if (events.includes('"type":"waiting"')) break
    }
    const loop = await status()
    expect(loop).toMatchObject({ state: "waiting", iterations: [] })
    const late = Date.parse(loop.waitingUntil ?? "") / 1000 - resetsAt
    expect(late).toBeWithin(-1, 300)
  })

needs("claude")("denied commands with no progress end blocked, naming the --allow", async () => {
  const blocked = report("Could not generate it", "continue")
  using agent = realAgent("claude", (tools) => [
    (request) => (request.includes('"tool_result"') ? blocked : tools.shell("node generate.js")),
  ])
  const run = await project(agent).hermes(...RUN, "claude")
  expect(run.output).toMatch(/--allow ['"]node generate\.js/)
  expect(run.output).toEndWith("DECISION:stop:blocked\n")
})

needs("claude")("--max-tokens ends a call that would never end by itself", async () => {
  using agent = realAgent("claude", (tools) => [tools.shell("git status")])
  const run = await project(agent).hermes(...RUN, "claude", "--max-tokens", "2500")
  expect(run.output).toEndWith("DECISION:stop:budget\n")
})

needs("opencode")(
  "opencode stops at once on an unknown model, and does not retry a registry that is down",
  async () => {
    using agent = realAgent("opencode", () => [])
    let asked = 0
    using registry = Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      fetch: () => new Response(`${++asked}`, { status: 503 }),
    })
    const env = { ...agent.env, npm_config_offline: "false", npm_config_registry: registry.url.href }
    const { hermes, status } = project({ ...agent, env })
    expect((await hermes(...RUN, "opencode", "--model", "anthropic/nope")).output).toContain("Model not found")
    expect([asked, await status()]).toMatchObject([1, { finishReason: "error", iterations: [] }])
  },
)

needs("gemini", "node")(
  "gemini can run a check whose flag has appeared in earlier output, and its denials are told",
  async () => {
    const check = "node --require node:fs -p 6*7+1000"
    using agent = realAgent("gemini", (tools) => [
      tools.shell("cat README.md"),
      tools.shell(check),
      (request) => tools.shell(`${/run `(sh \S+)` to list/.exec(request)?.[1]} 1`),
      tools.create("Makefile", "all:"),
      report("Ran it", "blocked"),
    ])
    const { cwd, hermes } = project(agent)
    writeFiles(cwd, { "README.md": "Start it with --require node:fs\n" })
    const { output } = await hermes("run", "Run it", "--verify", check, "--no-review", "--agent", "gemini")
    expect(agent.requests.map((request) => request.includes("Output: 1042"))).toEqual([false, false, false, true, true])
    expect(output).toContain(`not allowed: ${check}; write_file Makefile`)
    expect(output).not.toContain("--allow")
  },
)
