/**
 * `bun scripts/soak.ts [--seed N] [--kills N] [--rounds N]`: kills drivers at random moments, runs eight loops at once,
 * then plays rounds of what agents and people do to a repository. A round's own seed is `--seed` plus its number.
 */
import { readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import { random } from "../test-support/random.ts"
import { CLI, ENV, init, options, repository, run, SCRATCH } from "./scratch.ts"
import { makeTemplate, playRound } from "./soak/round.ts"

const [SEED, KILLS, WORKTREES, TURNS] = [Number(options.seed ?? 1), Number(options.kills ?? 200), 8, 15]
const ROUNDS = Number(options.rounds ?? 1000)
const dice = random(SEED)
const faults: string[] = []
const expect = (holds: boolean, fault: string): unknown => holds || faults.push(fault)

/** Every call leaves a line of work and a child behind. The lines show whether any work was lost. */
const AGENT = join(SCRATCH, "agent.sh")
writeFileSync(
  AGENT,
  `cat > /dev/null; call="$HERMES_ITERATION-$$"
echo "$call" >> work.txt; echo "$call" >> "$HOME/$HERMES_LOOP_ID.calls"
sh -c 'sleep 600; :' "$HOME/left-behind" > /dev/null 2>&1 &
printf '=== HERMES-LOOP REPORT ===\\nACTION: %s\\nVERDICT: continue\\n=== END REPORT ===\\n' "$call"\n`,
)
const DRIVER = ["--agent-cmd", `sh ${AGENT}`]

const status = (cwd: string, id: string): LoopView => JSON.parse(run(cwd, [CLI, "status", id, "--json"]))
const lines = (text: string): string[] => text.split("\n").filter(Boolean)
const processes = (): string[][] =>
  lines(run(SCRATCH, ["ps", "-axww", "-o", "pid=,ppid=,command="])).map((line) => line.trim().split(/\s+/))

const audit = (cwd: string, { id, iterations }: LoopView): void => {
  const committed = new Set(lines(run(cwd, ["git", "show", `loop/${id}:work.txt`])))
  const commits = new Set(lines(run(cwd, ["git", "rev-list", `loop/${id}`])))
  expect(
    iterations.every(({ n, action }, index) => n === index + 1 && action.startsWith(`${n}-`)),
    `${id}: an iteration is lost or doubled`,
  )
  expect(
    iterations.every(({ commit }) => commit !== null && commits.has(commit)),
    `${id}: a checkpoint is not on the branch`,
  )
  expect(
    lines(readFileSync(join(SCRATCH, `${id}.calls`), "utf8")).every((call) => committed.has(call)),
    `${id}: work is lost`,
  )
}

const auditRepository = (cwd: string): void => {
  run(cwd, ["git", "fsck", "--full", "--strict"])
  expect(
    run(cwd, ["sh", "-c", "find .git -name '*.lock'; git status --porcelain"]) === "",
    `${cwd}: a lock or a change is left`,
  )
}

/** Half of the kills take the driver's children too, git and the watchdog among them, as a power cut would. */
const kill = (pid: number, withChildren: boolean): void => {
  if (withChildren) process.kill(pid, "SIGSTOP")
  const children = withChildren ? processes().filter(([, parent]) => Number(parent) === pid) : []
  Bun.spawnSync(["kill", "-9", ...children.flatMap(([child]) => child ?? []), String(pid)])
}

/** From a driver's start to the end of its second iteration, on this machine as busy as it is now. */
const timeForTwoIterations = (): number => {
  const cwd = repository()
  const id = init(cwd, "--verify", "false", "--max-iter", "2")
  const began = performance.now()
  run(cwd, [CLI, "run", id, ...DRIVER], [3])
  return Math.round(performance.now() - began)
}

const crashes = async (): Promise<string> => {
  const cwd = repository()
  const id = init(cwd, "--verify", "false", "--max-iter", "100000")
  const latestKill = timeForTwoIterations()
  let seen: string[] = []
  for (let round = 0; round < KILLS; round++) {
    const driver = Bun.spawn([CLI, "run", id, ...DRIVER], { cwd, env: ENV, stdout: "ignore", stderr: "ignore" })
    await Bun.sleep(dice.int(10, latestKill))
    if (driver.exitCode === null) kill(driver.pid, dice.bool())
    expect((await driver.exited) === 137, `kill ${round}: the driver had exited ${driver.exitCode} by itself`)
    const { state, iterations } = status(cwd, id)
    expect(
      state === "interrupted" || (state === "open" && iterations.length === 0),
      `kill ${round}: the state is ${state}`,
    )
    expect(
      seen.every((action, index) => iterations[index]?.action === action),
      `kill ${round}: a finished iteration changed`,
    )
    seen = iterations.map(({ action }) => action)
  }
  run(cwd, [CLI, "resume", id, ...DRIVER, "--max-iter", String(seen.length + 1)], [3])
  audit(cwd, status(cwd, id))
  auditRepository(cwd)
  return `${KILLS} kills over ${seen.length + 1} iterations`
}

const sideBySide = async (): Promise<string> => {
  const cwd = repository()
  const flags = ["--worktree", "--verify", "false", "--max-iter", String(TURNS), "--no-progress-limit", "99", ...DRIVER]
  const drivers = Array.from({ length: WORKTREES }, (_, n) =>
    Bun.spawn([CLI, "run", `Goal ${n}`, ...flags], { cwd, env: ENV, stderr: "ignore" }),
  )
  for (const output of await Promise.all(drivers.map((driver) => driver.stdout.text()))) {
    const loop = status(cwd, /^LOOP_ID:(.*)/m.exec(output)?.[1] ?? "none")
    expect(loop.iterations.length === TURNS, `${loop.id} stopped as ${loop.finishReason}: ${loop.finishDetail}`)
    audit(cwd, loop)
  }
  auditRepository(cwd)
  return `${WORKTREES} worktree loops of ${TURNS} iterations at once`
}

const rounds = async (): Promise<string> => {
  const template = makeTemplate(CLI, SCRATCH)
  for (let seed = SEED; seed < SEED + ROUNDS; seed++) {
    const out = join(SCRATCH, `round-${seed}`)
    const round = await playRound(CLI, template, out, seed)
    expect(round.faults.length === 0, [`round ${seed}: ${round.story.join("; ")}`, ...round.faults].join("\n  "))
    console.error(`round ${seed}: ${round.faults.length} faults`)
    rmSync(out, { recursive: true, force: true })
  }
  return `${ROUNDS} rounds`
}

const done = [...(KILLS > 0 ? [await crashes(), await sideBySide()] : []), await rounds()]
// A watchdog takes a second between its two signals.
await Bun.sleep(2000)
const left = processes().filter((words) => words.slice(2).join(" ").includes(SCRATCH))
expect(left.length === 0, `${left.length} processes are left`)
console.log([`Seed ${SEED}: ${done.join("; ")}. ${faults.length} faults.`, ...faults].join("\n"))
process.exitCode = faults.length > 0 ? 1 : 0
