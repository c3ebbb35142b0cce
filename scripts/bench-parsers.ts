/** Reads a large report and one a tenth of its size through the real sources: `bun scripts/bench-parsers.ts`. */
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { coverage, tests } from "@hermes-loop/plugins/sources/index.ts"
import { runSource } from "hermes-loop/testing"

const MOST = { ratio: 12, megabytes: 500 }
const ROUNDS = 5

const repeat = (count: number, make: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => make(n)).join("")

const FAILURE = `<failure message="expected 3 to be 4">${"at total (src/price.js:10:5)\n".repeat(5)}</failure>`
const testcase = (suite: number, n: number): string =>
  `<testcase classname="shop.Suite${suite}" name="case ${n} &amp; more" time="0.01">${n % 20 ? "" : FAILURE}</testcase>\n`

const KINDS = {
  junit: {
    size: 100_000,
    source: tests,
    counted: "total",
    write: (size: number) =>
      `<testsuites>${repeat(size / 100, (suite) => `<testsuite>${repeat(100, (n) => testcase(suite, n))}</testsuite>`)}</testsuites>`,
  },
  lcov: {
    size: 1_000_000,
    source: coverage,
    counted: "linesTotal",
    write: (size: number) =>
      repeat(size / 200, (file) => `SF:src/${file}.js\n${repeat(200, (n) => `DA:${n + 1},${n % 7}\n`)}end_of_record\n`),
  },
}
type Kind = keyof typeof KINDS

/** Runs in a process of its own, so that the peak is that of one read. */
const readOnce = async (kind: Kind, cwd: string, size: number): Promise<void> => {
  const { source, counted } = KINDS[kind]
  const read = (report: string) => runSource(source({ command: `touch ${report}`, report }), { cwd })
  await read("warm-up")
  const began = performance.now()
  const { metrics } = await read(`${size}`)
  if (metrics?.[counted] !== size) throw new Error(`${kind}: read ${metrics?.[counted]} of ${size}`)
  console.log(performance.now() - began)
}

const measure = (kind: Kind, cwd: string, size: number): { ms: number; megabytes: number } => {
  const runs = Array.from({ length: ROUNDS }, () =>
    Bun.spawnSync([process.execPath, import.meta.path, kind, cwd, `${size}`], { stderr: "inherit" }),
  )
  const times = runs.map(({ stdout }) => Number.parseFloat(stdout.toString())).sort((a, b) => a - b)
  const peak = Math.max(...runs.map(({ resourceUsage }) => resourceUsage.maxRSS))
  return { ms: times[ROUNDS >> 1] ?? Number.NaN, megabytes: peak / 1e6 }
}

const compare = async (kind: Kind): Promise<boolean> => {
  const { size, write } = KINDS[kind]
  const cwd = mkdtempSync(join(tmpdir(), "bench-parsers-"))
  try {
    await Bun.write(join(cwd, "warm-up"), write(200))
    for (const each of [size / 10, size]) await Bun.write(join(cwd, `${each}`), write(each))
    const [small, large] = [measure(kind, cwd, size / 10), measure(kind, cwd, size)]
    const ratio = large.ms / small.ms
    console.log(
      `${kind}: ${size} in ${large.ms.toFixed(0)} ms, a tenth in ${small.ms.toFixed(0)} ms:`,
      `${ratio.toFixed(1)}x (at most ${MOST.ratio}), peak ${large.megabytes.toFixed(0)} MB (at most ${MOST.megabytes})`,
    )
    return ratio <= MOST.ratio && large.megabytes <= MOST.megabytes
  } finally {
    rmSync(cwd, { recursive: true })
  }
}

const [kind, cwd, size] = process.argv.slice(2)
if (kind && cwd) await readOnce(kind as Kind, cwd, Number(size))
else process.exitCode = [await compare("junit"), await compare("lcov")].every(Boolean) ? 0 : 1
