/** What every loop pays: start-up, an iteration, and memory. */
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { CLI, init, repository, run, SCRATCH } from "../scratch.ts"
import { type Benchmarks, type Figure, ratio, timed } from "./measure.ts"

/** It does the least that an agent can: read the prompt, keep a count, change a file and report. */
const AGENT = join(SCRATCH, "agent.sh")
writeFileSync(
  AGENT,
  `#!/bin/bash
cat > "$HOME/prompt"; count=$(($(cat "$HOME/count") + 1)); echo $count > "$HOME/count"; echo $count > work.txt
printf '=== HERMES-LOOP REPORT ===\\nACTION: counted\\nVERDICT: continue\\n=== END REPORT ===\\n'\n`,
  { mode: 0o755 },
)
writeFileSync(join(SCRATCH, "count"), "0")

const SCRIPT = "sh check.sh"
const RUNNER = "bun test"

/** Both checks fail, so that the loop goes on. */
const project = (files: number): string => {
  const cwd = repository(files)
  writeFileSync(join(cwd, "check.sh"), "exit 1\n")
  writeFileSync(join(cwd, "n.test.js"), 'import { expect, test } from "bun:test"\ntest("n", () => expect(1).toBe(2))\n')
  run(cwd, ["sh", "-c", "git add -A && git commit -qm checks"])
  return cwd
}

const driven =
  (check: string, files = 10) =>
  (iterations: number): number => {
    const cwd = project(files)
    const id = init(cwd, "--verify", check, "--max-iter", String(iterations))
    return timed(() => run(cwd, [CLI, "run", id, "--agent-cmd", AGENT], [3]))
  }

const shellLoop =
  (check: string, files = 10) =>
  (iterations: number): number => {
    const script = `for n in $(seq ${iterations}); do echo prompt | sh -c ${AGENT} > /dev/null; sh -c '${check}' && break; done; true`
    const cwd = project(files)
    return timed(() => run(cwd, ["sh", "-c", script]))
  }

/** The difference of two lengths leaves start-up and the report out. */
const perIteration = (loop: (iterations: number) => number, length: number): number =>
  (loop(length) - loop(4)) / (length - 4)

const iteration = (check: string, most: number, files?: number): Figure =>
  ratio(
    9,
    most,
    () => perIteration(driven(check, files), 54),
    () => perIteration(shellLoop(check, files), 54),
  )

/** The driver's own peak, without its children's, as a plugin reads it from inside. */
const peaks = (verify: string, iterations: number): number[] => {
  const cwd = repository()
  const [plugin, log] = [join(cwd, "peak.ts"), join(cwd, ".git/peaks")]
  const note = `require("node:fs").appendFileSync(${JSON.stringify(log)}, process.resourceUsage().maxRSS + "\\n")`
  writeFileSync(
    plugin,
    `export default { name: "peak", onEvent: ({ type }) => { if (type.endsWith("finished") && type !== "check-finished") ${note} } }`,
  )
  run(
    cwd,
    [
      CLI,
      "run",
      init(cwd, "--verify", verify, "--max-iter", String(iterations), "--plugin", plugin),
      "--agent-cmd",
      AGENT,
    ],
    [3],
  )
  return readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((kilobytes) => Number(kilobytes) / 1024)
}

export const withLoops = (count: number): string => {
  const cwd = repository()
  const script = `
    import { Database } from "bun:sqlite"
    const db = new Database(".git/hermes-loop/store.db")
    for (let n = 1; n < ${count}; n++) {
      db.run("INSERT INTO events SELECT ?, seq, at, data FROM events WHERE loop = ?", ["loop-copy-" + n, process.argv[1]])
      db.run("INSERT INTO loops SELECT ?1, finished, replace(data, ?2, ?1) FROM loops WHERE id = ?2", ["loop-copy-" + n, process.argv[1]])
    }`
  const id = init(cwd, "--verify", "false", "--max-iter", "5")
  run(cwd, [CLI, "run", id, "--agent-cmd", AGENT], [3])
  run(cwd, [process.execPath, "-e", script, id])
  return cwd
}

export const LOOP: Benchmarks = {
  "start-up": () => {
    const cwd = repository()
    const id = init(cwd, "--verify", "true")
    // A version manager's shim would flatter us.
    const python = [
      existsSync("/usr/bin/python3") ? "/usr/bin/python3" : "python3",
      "-c",
      "import argparse,sqlite3,subprocess",
    ]
    return ratio(
      41,
      1.6,
      () => timed(() => run(cwd, [CLI, "status", id])),
      () => timed(() => run(cwd, python)),
    )
  },
  iteration: () => iteration(SCRIPT, 3.5),
  "iteration-runner": () => iteration(RUNNER, 3),
  "iteration-files": () => iteration(SCRIPT, 4.3, 500),
  "long-loop": () =>
    ratio(
      5,
      1.2,
      () => perIteration(driven(SCRIPT), 400),
      () => perIteration(driven(SCRIPT), 40),
    ),
  memory: () => {
    const all = peaks("false", 1000)
    const at = [100, 500, 1000].map((n) => `${all[n - 1]?.toFixed(0)} MB after ${n}`)
    return { value: Math.max(...all), most: 100, detail: `MB at the peak, the report included; ${at.join(", ")}` }
  },
  flood: () => ({
    value: Math.max(...peaks("yes 0123456789 | head -c 1000000000; false", 1)),
    most: 110,
    detail: "MB at the peak, with a check that prints 1 GB",
  }),
  "large-repository": () => {
    let edits = 0
    const step = (cwd: string): (() => number) => {
      const id = init(cwd, "--verify", "false", "--max-iter", "99")
      return () => {
        writeFileSync(join(cwd, "src/0/0.js"), `${edits++}`)
        return timed(() => run(cwd, [CLI, "step", id, "--action", "edited", "--verdict", "continue"]))
      }
    }
    const [large, plain, cwd] = [step(repository(50_000)), repository(50_000), repository()]
    const id = init(cwd, "--verify", "false")
    const commit = (): number => {
      writeFileSync(join(plain, "src/0/0.js"), `${edits++}`)
      return timed(() => run(plain, ["sh", "-c", "git add -A && git commit -qm edited"]))
    }
    return ratio(11, 2, () => large() - timed(() => run(cwd, [CLI, "status", id])), commit)
  },
  "many-loops": () => {
    const status = (cwd: string) => (): number => timed(() => run(cwd, [CLI, "status"]))
    return ratio(41, 1.2, status(withLoops(1000)), status(withLoops(10)))
  },
}
