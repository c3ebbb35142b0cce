/** Puts hooks in a command's environment, so that any known runner that it reaches reports each test. */
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import type { Runner, SearchEntry } from "@hermes-loop/core/plugin/runner.ts"
import { installHooks, searchEntriesOf, shimmedBy } from "./install.ts"
import { quote } from "./quote.ts"

export interface Instrumented {
  readonly command: string
  /** Each runner that the command starts makes a folder in here. */
  readonly captures: string
}

export interface Request {
  readonly command: string
  readonly coverage: boolean
  /** Tells apart the runs of one command in a round. */
  readonly attempt: number
}

const assignment = ({ variable, text, separator, last }: SearchEntry): string =>
  last
    ? `${variable}="\${${variable}:+$${variable}${separator}}"${quote(text)}`
    : `${variable}=${quote(text)}"\${${variable}:+${separator}$${variable}}"`

/** A program that is named by its path, as `./gradlew` is, passes no shim on PATH. So its shim is put before it. */
const throughShims = async (command: string, programs: readonly string[], hooks: string): Promise<string> => {
  if (!programs.some((program) => command.includes(`/${program}`))) return command
  const { parseShell } = await import("../ecosystems/shell/parse.ts")
  const starts = parseShell(command).commands.flatMap(({ words: [program], node: { name } }) => {
    const named = program?.includes("/") && programs.includes(basename(program))
    return named && name && command.startsWith(name.text, name.pos)
      ? [{ at: name.pos, shim: basename(program ?? "") }]
      : []
  })
  return starts
    .sort((a, b) => b.at - a.at)
    .reduce(
      (text, { at, shim }) => `${text.slice(0, at)}${quote(join(hooks, "by-path", shim))} ${text.slice(at)}`,
      command,
    )
}

/** The same arguments give the same result, which lets sources share the run. */
export const instrument = async (request: Request, runners: readonly Runner[], tmp: string): Promise<Instrumented> => {
  const hooks = installHooks(runners, tmp)
  // The hooks know a folder for their own by its name, and so keep out of a loop that runs inside a check.
  const captures = join(tmp, `${basename(hooks)}-${Bun.hash(JSON.stringify(request)).toString(36)}`)
  if (!existsSync(captures)) {
    mkdirSync(captures)
    symlinkSync(join(hooks, "bin"), join(captures, "bin"))
    if (request.coverage) writeFileSync(join(captures, "coverage"), "")
  }
  const entries = [
    { variable: "PATH", text: join(captures, "bin"), separator: ":" },
    ...searchEntriesOf(runners, hooks),
  ]
  const fixed = Object.entries(Object.assign({ HERMES_LOOP_CAPTURE: captures }, ...runners.map(({ env }) => env)))
  const exports = [...entries.map(assignment), ...fixed.map(([name, value]) => `${name}=${quote(`${value}`)}`)]
  const command = await throughShims(request.command, shimmedBy(runners), hooks)
  return { command: `${exports.map((one) => `export ${one}; `).join("")}${command}`, captures }
}
