/** The gate's cost grows in step with the change, and a signal gets through meanwhile. */
import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { CLI, ENV, init, repository, run } from "../scratch.ts"
import { type Benchmarks, type Figure, ratio, timed } from "./measure.ts"

const TESTS_IN_A_FILE = 100

const writeTests = (cwd: string, count: number, title: string): void => {
  mkdirSync(join(cwd, "test/fixtures"), { recursive: true })
  for (let from = 0; from < count; from += TESTS_IN_A_FILE) {
    const tests = Array.from({ length: Math.min(count, TESTS_IN_A_FILE) }, (_, offset) => from + offset).map(
      (at) => `test("${title} ${at}", () => { expect(n + ${at}).toBe(${at}) })\n`,
    )
    const head = 'import { expect, test } from "bun:test"\nimport { n } from "../src/0/0.js"\n'
    writeFileSync(join(cwd, `test/${from}.test.js`), head + tests.join(""))
  }
}

/** Makes a loop and does the work. Gives the folder, and the command that claims it. */
const worked = (
  tests: number,
  work: (cwd: string) => void,
  start?: (cwd: string) => void,
): { cwd: string; claim: string[] } => {
  const cwd = repository(1)
  writeTests(cwd, tests, "adds")
  start?.(cwd)
  run(cwd, ["sh", "-c", "git add -A && git commit -qm tests"])
  const id = init(cwd, "--verify", "bun test")
  run(cwd, ["git", "checkout", "-qb", `loop/${id}`])
  work(cwd)
  return { cwd, claim: [CLI, "step", id, "--action", "Worked", "--verdict", "goal-met"] }
}

type Worked = ReturnType<typeof worked>

const withFixtures = (count: number): Worked =>
  worked(1, (cwd) => {
    for (let n = 0; n < count; n++) writeFileSync(join(cwd, `test/fixtures/${n}.json`), `[${n}]\n`)
  })

const retitled = (count: number): Worked => worked(count, (cwd) => writeTests(cwd, count, "sums"))

const FUNCTIONS_IN_A_FILE = 8

const moduleText = (n: number, step: number): string =>
  Array.from(
    { length: FUNCTIONS_IN_A_FILE },
    (_, at) =>
      `export function f${n}_${at}(items) {\n  const kept = items.filter((item) => item > ${at})\n  return kept.length + ${at === 0 ? step : 0}\n}\n`,
  ).join("\n")

const writeModules = (cwd: string, from: number, to: number, step: number): void => {
  mkdirSync(join(cwd, "lib"), { recursive: true })
  for (let n = from; n < to; n++) writeFileSync(join(cwd, `lib/m${n}.js`), moduleText(n, step))
}

/** Half of the files are edited and half are new, and a new test runs one function of each half. */
const manyFiles = (count: number): Worked =>
  worked(
    1,
    (cwd) => {
      writeModules(cwd, 0, count, 1)
      const tests = [0, count - 1].map(
        (n) => `test("m${n}", async () => { expect((await import("../lib/m${n}.js")).f${n}_0([1])).toBe(2) })\n`,
      )
      writeFileSync(join(cwd, "test/new.test.js"), `import { expect, test } from "bun:test"\n${tests.join("")}`)
    },
    (cwd) => writeModules(cwd, 0, count / 2, 0),
  )

/** In MB, of the largest process that the claim started. */
const peak = ({ cwd, claim }: Worked): number => {
  const { success, stderr, resourceUsage } = Bun.spawnSync(claim, { cwd, env: ENV })
  if (!success) throw new Error(`The claim failed:\n${stderr}`)
  return resourceUsage.maxRSS / 2 ** 20
}

const claimed = ({ cwd, claim }: Worked): number =>
  timed(() => {
    const said = run(cwd, claim)
    if (!said.endsWith("DECISION:stop:goal-met\n")) throw new Error(`The claim was not accepted:\n${said}`)
  })

const againstATenth = (make: (count: number) => Worked, count: number, most = 10): Figure =>
  ratio(
    3,
    most,
    () => claimed(make(count)),
    () => claimed(make(count / 10)),
  )

/** The longest wait in seconds, over signals that are spread through a claim. */
const terminated = (): Figure => {
  const waits = [() => withFixtures(10_000), () => retitled(2000), () => manyFiles(2000)].flatMap((make) => {
    const whole = claimed(make())
    return [0.15, 0.3, 0.45, 0.6, 0.75, 0.9].map((share) => {
      const [{ cwd, claim }, timeout] = [make(), Math.round(share * whole)]
      return timed(() => Bun.spawnSync(claim, { cwd, env: ENV, timeout, killSignal: "SIGTERM" })) - timeout
    })
  })
  return { value: Math.max(...waits) / 1000, most: 1.5, detail: `seconds, the longest of ${waits.length} waits` }
}

export const GATE: Benchmarks = {
  fixtures: () => againstATenth(withFixtures, 10_000),
  retitled: () => againstATenth(retitled, 2000),
  "many-files": () => againstATenth(manyFiles, 2000, 12),
  "many-files-memory": () => ({ value: peak(manyFiles(2000)), most: 500, detail: "MB at the peak" }),
  sigterm: terminated,
}
