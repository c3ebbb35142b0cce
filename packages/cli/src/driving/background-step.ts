/**
 * A claim that is reviewed may outlast the shell call of the agent that made it. So it is judged in the background,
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
  statSync,
  writeFileSync,
} from "node:fs"
import { join } from "node:path"
import { fileError, LoopError } from "@hermes-loop/core/operations/errors.ts"
import type { Loop } from "@hermes-loop/core/operations/find.ts"
import { privateFolder } from "@hermes-loop/core/operations/project.ts"
import { commandLine } from "@hermes-loop/core/operations/text.ts"
import * as Effect from "effect/Effect"
import type { InProject } from "../project.ts"
import { write } from "../terminal/output.ts"
import { anotherStepRuns, stepWasKilled } from "../words/errors/driving.ts"
import { skillWordsFor } from "../words/skill.ts"

/**
 * The outer shell ends at once, so a host that kills its command's descendants does not find the job. The job holds the
 * pipe `alive` open, which tells that it runs where a process ID could be a zombie's or another program's.
 */
const SCRIPT = `mkfifo "$0/alive" && exec 3<>"$0/alive" || exit 1
{ "$@" >"$0/stdout" 2>"$0/stderr" 3>&-; echo $? >"$0/exit"; } &
echo $$ >"$0/group"`

const POLL = "100 millis"
/** A file gets its time from a coarser clock. */
const CLOCK_SLACK_MS = 50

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

const start = (job: string, program: string, args: readonly string[]): void => {
  rmSync(job, { recursive: true, force: true })
  mkdirSync(job, { recursive: true })
  writeFileSync(join(job, "command"), commandLine(...args))
  Bun.spawnSync(["sh", "-c", SCRIPT, job, program, ...args], {
    env: { ...process.env, HERMES_LOOP_DETACHED: "1" },
    stdio: ["ignore", "ignore", "ignore"],
    detached: true,
  })
}

/** Undefined if the job runs, or a signal ended it. A shell gives that as 128 and the signal's number. */
const exitCodeOf = (job: string): number | undefined => {
  const text = textOf(join(job, "exit"))
  return text && Number(text) < 128 ? Number(text) : undefined
}

/** An answer that nobody has read serves only while nothing else has happened to the loop. */
const hasAnswer = (job: string, { updatedAt }: Loop): boolean =>
  exitCodeOf(job) !== undefined && statSync(join(job, "exit")).mtimeMs + CLOCK_SLACK_MS >= Date.parse(updatedAt)

const follow = Effect.fnUntraced(function* (job: string): Effect.fn.Return<number, LoopError> {
  // Ctrl+C is a person's, who means the review too.
  process.once("SIGINT", () => isRunning(job) && process.kill(-Number(textOf(join(job, "group"))), "SIGTERM"))
  for (let passedOn = 0, running = true; running; ) {
    yield* Effect.sleep(POLL)
    running = isRunning(job)
    const said = textOf(join(job, "stderr"))
    write(2, said.slice(passedOn))
    passedOn = said.length
  }
  const code = exitCodeOf(job)
  if (code === undefined) return yield* new LoopError(stepWasKilled())
  write(1, textOf(join(job, "stdout")))
  // The answer is read. The rest stays, for another call that follows the same job.
  rmSync(join(job, "command"), { force: true })
  return code
})

/**
 * Gives the exit code of this `step`, or undefined if the caller is to make it itself: it is no claim, or the job could not
 * be started.
 */
export function* inBackground(loop: Loop, program: string, isClaim: boolean): InProject<number | undefined> {
  const job = join(yield* privateFolder(loop.id), "step")
  const args = process.argv.slice(2)
  const running = isRunning(job)
  const earlier = textOf(join(job, "command"))
  const isSame = earlier === commandLine(...args)
  if (running && !isSame) return yield* new LoopError(anotherStepRuns(earlier))
  if (!isClaim) return undefined

  if (!loop.ending) write(2, `${skillWordsFor(loop.contract.lang).goesOn}\n`)
  if (!running && !(isSame && hasAnswer(job, loop)))
    yield* Effect.try({ try: () => start(job, program, args), catch: fileError })
  return existsSync(join(job, "group")) ? yield* follow(job) : undefined
}
