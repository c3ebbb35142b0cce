/** Each adapter is loaded when it runs: most commands only need to know the names. */
import type { Agent, AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import type { Exec } from "@hermes-loop/core/plugin/exec.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import { wordsIn } from "../words/agents.ts"
import { command } from "./command.ts"
import type { Invocation } from "./drive.ts"
import type { Reader, Transcript } from "./stream.ts"
import { writesOf, writesOfAcp } from "./writes.ts"

const adapter =
  <State extends Transcript>(
    building: () => Promise<{ invocation: (ctx: AgentContext) => Invocation | Promise<Invocation> }>,
    reading: () => Promise<{ reader: Reader<State> }>,
  ): Agent["run"] =>
  async (ctx) => {
    const [{ drive }, { invocation }, { reader }] = await Promise.all([import("./drive.ts"), building(), reading()])
    return drive(ctx, await invocation(ctx), reader)
  }

const succeeds = async (exec: Exec, argv: readonly string[]): Promise<boolean> => (await exec(argv)).exitCode === 0

const claude: Agent = {
  name: "claude",
  program: "claude",
  writes: writesOf("claude"),
  structuredClaim: true,
  measures: ["tokens", "costUsd"],
  run: adapter(
    () => import("./claude/invocation.ts"),
    () => import("./claude/stream.ts"),
  ),
  login: async (exec, lang) => ({
    ok: await succeeds(exec, ["claude", "auth", "status"]),
    remedy: wordsIn(lang).login.claude,
  }),
}

const codex: Agent = {
  name: "codex",
  program: "codex",
  ownSandbox: true,
  structuredClaim: true,
  measures: ["tokens"],
  run: adapter(
    () => import("./codex/invocation.ts"),
    () => import("./codex/stream.ts"),
  ),
  login: async (exec, lang) => ({
    ok: await (await import("./codex/login.ts")).loggedIn(exec),
    remedy: wordsIn(lang).login.codex,
  }),
}

const gemini: Agent = {
  name: "gemini",
  program: "gemini",
  writes: writesOf("gemini"),
  measures: ["tokens"],
  run: adapter(
    () => import("./gemini/invocation.ts"),
    () => import("./gemini/stream.ts"),
  ),
  login: (_, lang) => ({ remedy: wordsIn(lang).login.gemini }),
}

const opencode: Agent = {
  name: "opencode",
  program: "opencode",
  writes: writesOf("opencode"),
  measures: ["tokens", "costUsd"],
  run: adapter(
    () => import("./opencode/invocation.ts"),
    () => import("./opencode/stream.ts"),
  ),
  login: (_, lang) => ({ remedy: wordsIn(lang).login.opencode }),
}

/** The protocol does not say beforehand whether an agent gives its usage, so no cap can rest on it. */
const acp: Agent = { name: "acp", writes: writesOfAcp, run: async (ctx) => (await import("./acp/session.ts")).run(ctx) }

export const agents: Plugin = { name: "agents", agents: [claude, codex, gemini, opencode, command, acp] }
