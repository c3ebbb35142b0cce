/** Runs a command whose background processes must stay, such as a server that later commands talk to. */
import type { Run, Supervision } from "./supervise.ts"

export interface Prepared {
  readonly exitCode: number
  /** The last lines of both streams. */
  readonly output: string
}

const KEPT_LINES = 200

/** The outer shell reports the exit code and then waits, so that all stays supervised until the session ends. */
const SCRIPT = `/bin/sh -c "$1" < /dev/null 2>&1; printf '\\n%s %s\\n' "$2" "$?"; read -r _`

export const prepare = (
  run: Run,
  command: string,
  options: Supervision,
): { readonly prepared: Promise<Prepared>; readonly ended: Promise<unknown> } => {
  const { promise: prepared, resolve, reject } = Promise.withResolvers<Prepared>()
  const token = crypto.randomUUID()
  const lines: string[] = []
  const finish = (exitCode: number): void => resolve({ exitCode, output: lines.join("\n").trimEnd() })
  const ended = run(["/bin/sh", "-c", SCRIPT, "sh", command, token], {
    ...options,
    stdin: () => {},
    onOutput: undefined,
    onLine: (line) => {
      if (line.startsWith(token)) finish(Number.parseInt(line.slice(token.length), 10))
      else if (lines.push(line) > KEPT_LINES) lines.shift()
    },
  }).then(({ exitCode }) => finish(exitCode), reject)
  return { prepared, ended }
}
