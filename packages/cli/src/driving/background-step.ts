/**
 * A claim that an agent reviews may outlast the shell call of the agent that made it. So it is judged in the background,
 * while `step` passes its output on. If `step` is killed the review goes on, and the same `step` again waits for it.
 */
import {
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  writeFileSync,
} from "node:fs"
import { join } from "node:path"
import { fileError, type StorageError } from "@hermes-loop/core/operations/errors.ts"
import * as Effect from "effect/Effect"
import { write } from "../terminal/output.ts"

/**
 * The outer shell ends at once, so a host that kills its command's descendants does not find the job. The job holds the
 * pipe `alive` open, which tells that it runs where a process ID could be a zombie's or another program's.
 */
const SCRIPT = `mkfifo "$0/alive" && exec 3<>"$0/alive" || exit 1
{ "$@" >"$0/stdout" 2>"$0/stderr" 3>&-; echo $? >"$0/exit"; } &
echo $$ >"$0/group"`

const POLL = "100 millis"

const textOf = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "")

/** Reading an empty pipe gives nothing once it has no writer, and until then would block. */
const isRunning = (job: string): boolean => {
  if (!existsSync(join(job, "alive"))) return false
  const pipe = openSync(join(job, "alive"), constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    return readSync(pipe, Buffer.alloc(1)) > 0
  } catch {
    return true
  } finally {
    closeSync(pipe)
  }
}

const start = (job: string, argv: readonly string[]): void => {
  rmSync(job, { recursive: true, force: true })
  mkdirSync(job, { recursive: true })
  writeFileSync(join(job, "argv"), JSON.stringify(argv))
  Bun.spawnSync(["sh", "-c", SCRIPT, job, ...argv], {
    env: { ...process.env, HERMES_LOOP_DETACHED: "1" },
    stdio: ["ignore", "ignore", "ignore"],
    detached: true,
  })
}

const follow = Effect.fnUntraced(function* (job: string): Effect.fn.Return<number | undefined> {
  // Ctrl+C is a person's, who means the review too.
  process.once("SIGINT", () => isRunning(job) && process.kill(-Number(textOf(join(job, "group"))), "SIGTERM"))
  for (let passedOn = 0, running = true; running; ) {
    yield* Effect.sleep(POLL)
    running = isRunning(job)
    const said = textOf(join(job, "stderr"))
    write(2, said.slice(passedOn))
    passedOn = said.length
  }
  const code = textOf(join(job, "exit"))
  write(1, textOf(join(job, "stdout")))
  rmSync(job, { recursive: true, force: true })
  return code ? Number(code) : undefined
})

/** Gives the exit code, or undefined if the job could not be started or was killed. The caller then does it itself. */
export const inBackground = Effect.fnUntraced(function* (
  job: string,
  argv: readonly string[],
): Effect.fn.Return<number | undefined, StorageError> {
  yield* Effect.try({
    try: () => {
      // Above 128, a signal ended it.
      const hasAnswer =
        textOf(join(job, "argv")) === JSON.stringify(argv) && Number(textOf(join(job, "exit")) || 255) < 128
      if (!isRunning(job) && !hasAnswer) start(job, argv)
    },
    catch: fileError,
  })
  return yield* follow(job)
})
