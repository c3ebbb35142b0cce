/** What happens to a source's command on its way to the shell. */
import type { Exec, ExecResult, SpawnOptions } from "../../plugin/exec.ts"
import type { Source } from "../../plugin/source.ts"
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

/** A command that names the folder `from` gets `to` in its place, so that a scratch checkout never reaches the project. */
export const redirected = <Options extends SpawnOptions, A>(
  run: (command: string | readonly string[], options?: Options) => A,
  from: string | undefined,
  to: string,
): typeof run => {
  if (!from) return run
  const folder = new RegExp(`${RegExp.escape(from)}(?![\\w.-])`, "g")
  const move = (text: string): string => text.replace(folder, () => to)
  return (command, options) =>
    run(
      typeof command === "string" ? move(command) : command.map(move),
      options?.cwd ? { ...options, cwd: move(options.cwd) } : options,
    )
}
