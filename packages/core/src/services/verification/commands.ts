/** What happens to a source's command on its way to the shell. */
import type { Exec, ExecResult, SpawnOptions } from "../../plugin/exec.ts"
import type { Source } from "../../plugin/source.ts"
import type { Session } from "../Shell.ts"
import { refuseUnknown } from "../shell/options.ts"

export interface SharedRun {
  readonly command: string
  readonly options: string | undefined
  readonly result: Promise<ExecResult>
  readonly takenBy: Set<Source>
}

/** A source that repeats a command means to run it again, so it takes each run once at most. */
export const sharing =
  (runs: SharedRun[], source: Source, exec: Exec): Exec =>
  (command, options) => {
    if (options?.onLine || options?.onErrorLine || options?.stdin !== undefined) return exec(command, options)
    refuseUnknown("exec", options ?? {})
    const key = JSON.stringify([options?.shareAs ?? command, options?.cwd])
    const variant = options?.env || options?.shareAs ? JSON.stringify([command, options.env]) : undefined
    const earlier = runs.find(
      (run) => run.command === key && !run.takenBy.has(source) && (variant === undefined || variant === run.options),
    )
    earlier?.takenBy.add(source)
    if (earlier) return earlier.result
    const result = exec(command, options)
    runs.push({ command: key, options: variant, result, takenBy: new Set([source]) })
    return result
  }

/** Where a round's commands run, and with what. */
export interface Surroundings {
  readonly cwd: string
  readonly env: Readonly<Record<string, string>>
  /** In a scratch checkout: the folder that it stands for, which commands must not reach. */
  readonly standsFor?: string
  /** The path at which a sandbox shows `cwd` to the commands. */
  readonly shownAt?: string
}

const renaming = (from: string, to: string): ((text: string) => string) => {
  const folder = new RegExp(`(?<![\\w.-])${RegExp.escape(from)}(?![\\w.-])`, "g")
  return (text) => text.replace(folder, () => to)
}

/** Makes a command name the checkout by the path at which it sees it, so that it never reaches the project. */
export const forCommands = ({ cwd, standsFor, shownAt }: Omit<Surroundings, "env">): ((text: string) => string) => {
  if (shownAt) return renaming(cwd, shownAt)
  return standsFor ? renaming(standsFor, cwd) : (text) => text
}

export const commandsIn = (session: Session, surroundings: Surroundings): Pick<Session, "exec" | "spawn"> => {
  const { cwd, env, standsFor, shownAt } = surroundings
  const move = forCommands(surroundings)
  const line = (command: string | readonly string[]): string | string[] =>
    typeof command === "string" ? move(command) : command.map(move)
  const placed = (options: SpawnOptions = {}): SpawnOptions => ({
    env: { ...env, ...options.env },
    ...(options.cwd && { cwd: forCommands({ cwd, standsFor })(options.cwd) }),
  })
  const exec: Exec = async (command, options) => {
    const result = await session.exec(line(command), { ...options, ...placed(options) })
    if (!shownAt) return result
    // A source compares the paths that a command prints with its own `cwd`.
    const back = renaming(shownAt, cwd)
    return { ...result, stdout: back(result.stdout), stderr: back(result.stderr) }
  }
  return { exec, spawn: (command, options) => session.spawn(line(command), { ...options, ...placed(options) }) }
}
