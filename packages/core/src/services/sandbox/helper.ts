/** A process of a sandbox's own. It prints its input back once it is ready, and ends when that input closes. */

export interface Helper {
  readonly process: Bun.Subprocess
  /** What it printed before it was ready. */
  readonly printed: string
}

const READY = "ready\n"
const PATIENCE_MS = 30_000

export const startHelper = async (argv: readonly string[]): Promise<Helper> => {
  const child = Bun.spawn([...argv], {
    cwd: "/",
    env: { PATH: process.env.PATH },
    stdin: "pipe",
    stdout: "pipe",
    stderr: "pipe",
    detached: true,
  })
  const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MS)
  try {
    // One that has already failed has closed its input, and says why on stderr.
    Promise.try(async () => {
      await child.stdin.write(READY)
      await child.stdin.flush()
    }).catch(() => {})
    const reader = child.stdout.getReader()
    let printed = ""
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      printed += Buffer.from(next.value).toString()
      if (printed.endsWith(READY)) return { process: child, printed }
    }
    throw new Error((await child.stderr.text()).trim() || `${argv[0]} exited with ${await child.exited}`)
  } finally {
    clearTimeout(timer)
  }
}
