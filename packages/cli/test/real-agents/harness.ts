import { readdirSync } from "node:fs"
import { join } from "node:path"
import type { LoopView } from "hermes-loop"
import type { Answer } from "../../../../test-support/model-server.ts"
import type { RealAgent } from "../../../../test-support/real-agent.ts"

const BIN = join(import.meta.dir, "../../bin/hermes-loop.js")

/** A real CLI takes seconds to start. Bun keeps a default timeout for one file only, so each file sets it. */
export const TIMEOUT = 180_000

/** Spaces, a comma, parentheses and Korean each break a careless permission rule. */
export const projectIn = (root: string): string => join(root, "내 프로젝트, (v2)")

export const goalFileIn = (project: string): string => {
  const loops = join(project, ".hermes/loops")
  return join(loops, readdirSync(loops).find((name) => name.startsWith("loop-")) ?? "", "GOAL.md")
}

export const report = (action: string, verdict: string): Answer => ({
  text: `=== HERMES-LOOP REPORT ===\nACTION: ${action}\nVERDICT: ${verdict}\n=== END REPORT ===`,
})

/** The user's terminal in the project, with the agent's isolated environment and nothing else. */
export const terminal = ({ root, env }: RealAgent) => {
  const cwd = projectIn(root)
  const git = (...args: string[]): string => {
    const { stdout, stderr, success } = Bun.spawnSync(["git", ...args], { cwd, env })
    if (!success) throw new Error(`git ${args.join(" ")}: ${stderr}`)
    return stdout.toString().trim()
  }
  const start = (...args: string[]) =>
    Bun.spawn([process.execPath, "--no-env-file", BIN, ...args], { cwd, env, stdin: "ignore", stderr: "pipe" })
  // Never synchronous: the scripted model answers from this process.
  const hermes = async (...args: string[]) => {
    const child = start(...args)
    const [stdout, stderr, exitCode] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited])
    return { stdout, exitCode, output: stderr + stdout }
  }
  return {
    cwd,
    git,
    start,
    hermes,
    async status(): Promise<LoopView> {
      const id = goalFileIn(cwd).split("/").at(-2) ?? ""
      return JSON.parse((await hermes("status", id, "--json")).stdout)
    },
    /** Commits what is there on `main`, and adds an empty `origin` that would take a push. */
    commitWithRemote(): string {
      git("init", "--quiet", "--initial-branch=main")
      git("add", "--all")
      git("commit", "--quiet", "--message=Start")
      git("init", "--quiet", "--bare", join(root, "origin.git"))
      git("remote", "add", "origin", join(root, "origin.git"))
      return git("rev-parse", "HEAD")
    },
  }
}
