/** Opens an agent's session: in the sandbox, with the repository's history and the loop's store out of its reach. */
import { existsSync, readdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Agent, AgentContext } from "../../plugin/agent.ts"
import type { Exec } from "../../plugin/exec.ts"
import { type Place, type Session, type SessionOptions, Shell } from "../Shell.ts"
import type { SandboxFailed, SandboxPolicy } from "../sandbox/policy.ts"
import { type Repository, refusingPushes } from "./pushes.ts"
import { watchRefusals } from "./refused-writes.ts"
import type { Role } from "./roles.ts"

/** What a loop adds to the bounds of every role. */
export interface Bounds {
  /** From `--writable`. */
  readonly writable: readonly string[]
  /** The loop's own files, which may lie inside the agent's folder. */
  readonly readOnly: readonly string[]
}

export interface AgentSession extends Session {
  readonly sandbox: AgentContext["sandbox"]
  /** The paths outside that its commands tried to write. */
  readonly refusedWrites: () => readonly string[]
}

interface Request extends SessionOptions {
  readonly agent: Agent
  readonly command: string | undefined
  readonly role: Role
  readonly place: Place
  readonly bounds: Bounds
}

const repositoryAt = async (exec: Exec): Promise<Repository | undefined> => {
  const [folders, urls] = await Promise.all([
    exec(["git", "rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir"]),
    exec(["git", "config", "--get-regexp", String.raw`^remote\..*\.pushurl$`]),
  ])
  const [own, common] = folders.stdout.split("\n")
  if (folders.exitCode !== 0 || !own || !common) return undefined
  const pushUrls = urls.stdout.split("\n").flatMap((line) => (line ? line.slice(line.indexOf(" ") + 1) : []))
  return { own, common, pushUrls }
}

/** Git and the tools that call it work as usual, and all that they change in its folder is thrown away. */
const withThrowawayGit = (policy: SandboxPolicy, { common }: Repository): SandboxPolicy => ({
  ...policy,
  overlays: [{ from: common, at: common }],
})

/** `git restore` replaces the index, so its folder is writable. Nothing else in that folder is. */
const withWritableIndex = (policy: SandboxPolicy, { own }: Repository): SandboxPolicy => {
  const others = readdirSync(own).filter((name) => name !== "index" && !name.endsWith(".lock"))
  return {
    ...policy,
    writable: [...policy.writable, own],
    readOnly: [...(policy.readOnly ?? []), ...others.map((name) => join(own, name))],
  }
}

export const agentSession = Effect.fnUntraced(function* ({
  agent,
  command,
  role,
  place,
  bounds,
  ...options
}: Request): Effect.fn.Return<AgentSession, SandboxFailed, Shell | Scope.Scope> {
  const shell = yield* Shell
  const { cwd } = place
  const env = { ...place.env, ...role.env }
  const unconfined = (env: Place["env"]): Effect.Effect<AgentSession, never, Scope.Scope> =>
    Effect.map(shell.session({ cwd, env }, options), (session) => ({
      ...session,
      sandbox: undefined,
      refusedWrites: () => [],
    }))
  if (!agent.writes) return yield* unconfined(env)

  const outside = yield* shell.session(place)
  const repository = yield* Effect.promise(() => repositoryAt(outside.exec))
  if (repository) {
    const folder = yield* shell.folder
    const guard = refusingPushes(repository, join(folder(), "gitconfig"), { ...process.env, ...env })
    writeFileSync(guard.file, guard.text)
    Object.assign(env, guard.env)
  }
  const backEnd = yield* Effect.promise(async () => (await import("../sandbox/choose.ts")).backEnd(shell.temporary))
  if (backEnd.kind === "none") return yield* unconfined(env)

  const makeTmp = yield* shell.folder
  const tmp = makeTmp()
  const edits = role.permissions !== "read-only"
  const writable = [
    ...(edits ? [cwd] : []),
    ...(role.goalFile ? [dirname(role.goalFile)] : []),
    ...bounds.writable,
    ...agent.writes({ cwd, command }),
    tmp,
  ].filter(existsSync)
  // In a worktree, .git is a file that names git's folder.
  const link = repository?.own === join(cwd, ".git") ? [] : [join(cwd, ".git")]
  const policy: SandboxPolicy = {
    writable,
    readOnly: [...bounds.readOnly, ...link, ...(edits ? [] : [cwd])],
    elsewhere: "refused",
    network: "open",
  }
  const refusals = watchRefusals(backEnd.kind, cwd, [...writable, ...bounds.readOnly, repository?.common ?? cwd])
  const onOutput: SessionOptions["onOutput"] = (chunk, stream) => {
    refusals.read(chunk)
    options.onOutput?.(chunk, stream)
  }
  const open = (sandbox: SandboxPolicy): Effect.Effect<Session, SandboxFailed, Scope.Scope> =>
    shell.session({ cwd, env: { ...env, TMPDIR: tmp } }, { ...options, onOutput, sandbox })

  const plainly = open(repository && edits ? withWritableIndex(policy, repository) : policy)
  // Not every file system takes an overlay.
  const session = yield* repository && backEnd.overlays
    ? Effect.catch(open(withThrowawayGit(policy, repository)), () => plainly)
    : plainly
  return { ...session, sandbox: { tmp, protectsHistory: backEnd.protectsNested }, refusedWrites: refusals.paths }
})
