/** The one way to run git, shielded from the user's settings that would change what it reports or does. */

import * as Effect from "effect/Effect"
import { GitError, isDiskFull, messageOf } from "../../domain/errors.ts"
import { gitFailed, gitIsLocked } from "../../words/errors/git.ts"
import { letEndIfQuick } from "../shell/within.ts"

export interface GitCall {
  readonly cwd: string
  readonly env?: Readonly<Record<string, string>>
  readonly config?: readonly string[]
  readonly stdin?: string
  /** Exit 1 is an answer, such as "no such ref", and gives empty output. */
  readonly mayBeEmpty?: boolean
}

const OVERRIDES = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.ignoreStat=false",
  "core.checkStat=default",
  "core.trustctime=true",
  "core.splitIndex=false",
  "core.quotePath=false",
  "core.safecrlf=false",
  "core.useReplaceRefs=false",
  "commit.gpgSign=false",
  "gc.auto=0",
  "submodule.recurse=false",
]

let environment: Record<string, string | undefined> | undefined

/** Without the variables by which a git hook that calls us would point git elsewhere. */
export const gitEnvironment = (): Record<string, string | undefined> => {
  const redirects = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|DIFF_OPTS|\w+_PATHSPECS)$/
  const inherited = (): [string, string | undefined][] =>
    Object.entries(process.env).filter(([name]) => !redirects.test(name))
  environment ??= { ...Object.fromEntries(inherited()), LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0" }
  return environment
}

let found: string | undefined
const program = (): string => (found ??= Bun.which("git") ?? "git")

const argvOf = (args: readonly string[], call: GitCall): string[] => [
  program(),
  ...[...OVERRIDES, ...(call.config ?? [])].flatMap((setting) => ["-c", setting]),
  ...args,
]

export const lockIn = (error: { readonly message: string }): string | undefined =>
  /'([^\n]+?\.lock)': File exists/.exec(error.message)?.[1]

export const gitFailure = ([command = ""]: readonly string[], complaint: string): GitError => {
  const [said = ""] = complaint.trim().split("\n\n")
  if (isDiskFull(complaint)) return new GitError(gitFailed(command, said, "diskFull"))
  const lock = lockIn({ message: complaint })
  return new GitError(lock ? gitIsLocked(command, said, lock) : gitFailed(command, said, "other"))
}

/** Git runs in its own session and is always awaited, so Ctrl+C never leaves one of its locks behind. */
export const spawnGit = <In extends Bun.Spawn.Writable>(
  args: readonly string[],
  call: GitCall,
  stdin: In,
): Bun.Subprocess<In, "pipe", "pipe"> =>
  Bun.spawn(argvOf(args, call), {
    cwd: call.cwd,
    env: { ...gitEnvironment(), ...call.env },
    stdin,
    stderr: "pipe",
    detached: true,
  })

export const attemptGit = <A>(
  args: readonly string[],
  call: GitCall,
  work: () => Promise<A>,
): Effect.Effect<A, GitError> =>
  Effect.tryPromise({
    try: work,
    catch: (cause) => (cause instanceof GitError ? cause : gitFailure(args, `${messageOf(cause)} (in ${call.cwd})`)),
  }).pipe(Effect.uninterruptible)

export const git = (args: readonly string[], call: GitCall): Effect.Effect<string, GitError> =>
  attemptGit(args, call, async () => {
    const child = spawnGit(args, call, call.stdin === undefined ? "ignore" : new Blob([call.stdin]))
    await letEndIfQuick(child)
    const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited])
    if (code === 0 || (code === 1 && call.mayBeEmpty)) return stdout
    throw gitFailure(args, stderr || `exit ${code}`)
  })

/** For the one caller that cannot wait. It throws a `GitError`. */
export const gitSync = (args: readonly string[], call: GitCall): string => {
  const answer = Bun.spawnSync(argvOf(args, call), { cwd: call.cwd, env: { ...gitEnvironment(), ...call.env } })
  if (!answer.success) throw gitFailure(args, answer.stderr.toString() || `exit ${answer.exitCode}`)
  return answer.stdout.toString()
}

export const fields = (output: string): string[] => output.split("\0").slice(0, -1)
