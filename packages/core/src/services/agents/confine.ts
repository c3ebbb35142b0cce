/** Opens an agent's session: in the sandbox, with the repository's history and the loop's store out of its reach. */
import { existsSync, readdirSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Agent, AgentContext } from "../../plugin/agent.ts"
import { type GitFolders, gitFoldersOf } from "../git/folders.ts"
import { type Place, type Session, type SessionOptions, Shell } from "../Shell.ts"
import { realPath } from "../sandbox/paths.ts"
import type { SandboxFailed, SandboxKind, SandboxPolicy } from "../sandbox/policy.ts"
import { refusePushes } from "./pushes.ts"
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

/** What an agent's own sandbox is made of, which decides how a refused write reads. */
const USUAL_SANDBOX: SandboxKind = process.platform === "darwin" ? "sandbox-exec" : "bubblewrap"

const repositoryAt = (folder: string): GitFolders | undefined => {
  const found = gitFoldersOf(folder)
  if (!found) return dirname(folder) === folder ? undefined : repositoryAt(dirname(folder))
  return existsSync(found.own) ? { own: realPath(found.own), common: realPath(found.common) } : undefined
}

/** Git and the tools that call it work as usual, and all that they change in its folder is thrown away. */
const withThrowawayGit = (policy: SandboxPolicy, { common }: GitFolders): SandboxPolicy => ({
  ...policy,
  overlays: [{ from: common, at: common }],
})

/** `git restore` replaces the index, so its folder is writable. Nothing else in that folder is. */
const withWritableIndex = (policy: SandboxPolicy, { own }: GitFolders): SandboxPolicy => {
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
  const unconfined = (): Effect.Effect<AgentSession, never, Scope.Scope> =>
    Effect.map(shell.session({ cwd, env }, options), (session) => ({
      ...session,
      sandbox: undefined,
      refusedWrites: () => [],
    }))
  if (!agent.writes && !agent.ownSandbox) return yield* unconfined()

  const repository = repositoryAt(cwd)
  if (repository) {
    const outside = yield* shell.session(place)
    const folder = yield* shell.folder
    const file = join(folder(), "gitconfig")
    Object.assign(env, yield* Effect.promise(() => refusePushes(outside.exec, repository, file)))
  }
  const backEnd = agent.ownSandbox
    ? undefined
    : yield* Effect.promise(async () => (await import("../sandbox/choose.ts")).backEnd(shell.temporary))
  if (backEnd?.kind === "none") return yield* unconfined()

  const makeTmp = yield* shell.folder
  const tmp = makeTmp()
  const edits = role.permissions !== "read-only"
  const writable = [
    ...(edits ? [cwd] : []),
    ...(role.goalFile ? [dirname(role.goalFile)] : []),
    ...bounds.writable,
    ...(role.writable ?? []),
    ...(agent.writes?.({ cwd, command }) ?? []),
    tmp,
  ].filter(existsSync)
  const kind = backEnd?.kind ?? USUAL_SANDBOX
  const refusals = watchRefusals(kind, cwd, [...writable, ...bounds.readOnly, repository?.common ?? cwd])
  const onOutput: SessionOptions["onOutput"] = (chunk, stream) => {
    refusals.read(chunk)
    options.onOutput?.(chunk, stream)
  }
  const inside: Place = { cwd, env: { ...env, TMPDIR: tmp } }
  if (!backEnd) {
    const session = yield* shell.session(inside, { ...options, onOutput })
    return { ...session, sandbox: { tmp, protectsHistory: true }, refusedWrites: refusals.paths }
  }

  // In a worktree, .git is a file that names git's folder.
  const link = repository?.own === join(cwd, ".git") ? [] : [join(cwd, ".git")]
  const policy: SandboxPolicy = {
    writable,
    readOnly: [...bounds.readOnly, ...link, ...(edits ? [] : [cwd])],
    elsewhere: "refused",
    network: "open",
  }
  const open = (sandbox: SandboxPolicy): Effect.Effect<Session, SandboxFailed, Scope.Scope> =>
    shell.session(inside, { ...options, onOutput, sandbox })

  const plainly = open(repository && edits ? withWritableIndex(policy, repository) : policy)
  // Not every file system takes an overlay.
  const session = yield* repository && backEnd.overlays
    ? Effect.catch(open(withThrowawayGit(policy, repository)), () => plainly)
    : plainly
  return { ...session, sandbox: { tmp, protectsHistory: backEnd.protectsNested }, refusedWrites: refusals.paths }
})
