/**
 * Puts a project's real history through the gate, as if an agent had written each commit and given a reason for its
 * test changes: `bun scripts/replay.ts CLONE --test "npm test" --range v1.0.0..v2.0.0`. docs/benchmarks.md has the method.
 */
import { appendFileSync, cpSync, mkdtempSync, renameSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { basename, join, resolve } from "node:path"
import { parseArgs } from "node:util"
import type { Decision } from "../packages/core/src/operations/results.ts"
import { childrenCpuSeconds } from "./cpu-time.ts"

const USAGE = `bun scripts/replay.ts CLONE --test CMD --range A..B [--most N] [--touching PATHSPEC]… [--out FILE] [--cli PATH]
  --most       stop after N commits whose suite passes, newest first
  --touching   only commits that change these paths, such as the tests
  --out        append each commit's whole result to this file, a line of JSON each`

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    test: { type: "string" },
    range: { type: "string" },
    most: { type: "string", default: "Infinity" },
    touching: { type: "string", multiple: true, default: [] },
    out: { type: "string" },
    cli: { type: "string", default: join(import.meta.dir, "../packages/cli/bin/hermes-loop.js") },
  },
})
const [clone] = positionals
const { test, range, cli } = options
if (!clone || !test || !range) {
  console.error(USAGE)
  process.exit(2)
}

// A copy, with its installed dependencies, so that the clone is never reset.
const work = mkdtempSync(join(tmpdir(), "hermes-loop-replay-"))
const project = basename(resolve(clone))
let cwd = join(work, "bare", project)
process.on("exit", () => rmSync(work, { recursive: true, force: true }))
cpSync(clone, cwd, { recursive: true, verbatimSymlinks: true })

interface Ran {
  readonly ok: boolean
  readonly stdout: string
  readonly stderr: string
  readonly cpuSeconds: number
}

const run = (...argv: string[]): Ran => {
  const before = childrenCpuSeconds()
  const { success, stdout, stderr } = Bun.spawnSync(argv, { cwd, timeout: 600_000 })
  return { ok: success, stdout: `${stdout}`, stderr: `${stderr}`, cpuSeconds: childrenCpuSeconds() - before }
}

const must = (...argv: string[]): Ran => {
  const ran = run(...argv)
  if (ran.ok) return ran
  throw new Error(`${argv.join(" ")}\n${ran.stderr}`)
}

// An old commit may not ignore the installed dependencies, and checking it out would then clean them away.
const installed = must("git", "ls-files", "--others", "--ignored", "--exclude-standard", "--directory").stdout
appendFileSync(join(cwd, ".git/info/exclude"), `\n${installed.replace(/^(?=.)/gm, "/")}`)

const checkOut = (commit: string): void => {
  must("git", "checkout", "-qf", "-B", "replay", commit)
  must("git", "clean", "-qfd")
}

type Outcome = "accepted" | "upkeep" | "needs approval" | "refused"

interface Row {
  readonly commit: string
  readonly subject: string
  readonly outcome: Outcome
  readonly proof: string | null
  /** The CPU time of one bare run of the suite, and the claim's in such runs. */
  readonly bareSeconds: number
  readonly cost: number
  readonly decision: Decision
}

const outcomeOf = ({ approval, finishReason, upkeep }: Decision): Outcome => {
  if (approval) return "needs approval"
  if (finishReason !== "goal-met") return "refused"
  return upkeep.length > 0 ? "upkeep" : "accepted"
}

type Passing = Pick<Row, "commit" | "subject" | "bareSeconds">

const replay = ({ commit, subject, bareSeconds }: Passing): Row => {
  checkOut(`${commit}^`)
  // With no iteration left, what the probes find is attention at once.
  const { id } = JSON.parse(must(cli, "init", `--goal=${subject}`, `--verify=${test}`, "--max-iter=1", "--json").stdout)
  must("git", "read-tree", "--reset", "-u", commit)
  const claim = must(
    cli,
    "step",
    id,
    "--verdict=goal-met",
    `--action=${subject}`,
    `--test-changes=${subject}`,
    "--json",
  )
  const decision: Decision = JSON.parse(claim.stdout)
  const approved = decision.approval ? must(cli, "approve", id, "--json").stdout : claim.stdout
  const { proof }: Decision = JSON.parse(approved)
  const cost = claim.cpuSeconds / bareSeconds
  return { commit, subject, outcome: outcomeOf(decision), proof, bareSeconds, cost, decision }
}

const MOST_LINES = 25

const quoted = (label: string, code: string | null): string[] => {
  if (code === null) return []
  const lines = code.split("\n")
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), "…"] : lines
  return [`  ${label}:`, "", ...shown.map((line) => `      ${line}`), ""]
}

/** The lines of the commit that an attention item points at. */
const linesAt = (commit: string, file: string | null, line: number | null): string | null => {
  if (file === null || line === null) return null
  const { ok, stdout } = run("git", "show", `${commit}:./${file}`)
  return ok
    ? stdout
        .split("\n")
        .slice(line - 1, line + 11)
        .join("\n")
    : null
}

/** All that the gate said of a commit, with the code that it is about, so that a reader can label each item. */
const itemsOf = ({ commit, outcome, decision }: Row): string[] => [
  ...(outcome === "refused" ? (decision.iterations.at(-1)?.reasons ?? []) : []).map((text) => `- Refused: ${text}`),
  ...(decision.approval?.items ?? []).flatMap((item) => [
    `- Approval, ${item.kind}: ${item.text}`,
    `  Passed at the start: ${item.passedAtStart}. The old test holds on the new code: ${item.oldHoldsOnNewCode}.`,
    ...quoted("Before", item.before),
    ...quoted("After", item.after),
  ]),
  ...decision.attention.flatMap(({ kind, text, file, line }) => [
    `- Attention, ${kind}: ${text}`,
    ...quoted(`${file}:${line}`, linesAt(commit, file, line)),
  ]),
  ...decision.upkeep.map(({ text }) => `- Upkeep: ${text}`),
]

const log = must("git", "log", "--first-parent", "--min-parents=1", "--format=%h %s", range, "--", ...options.touching)

/** By then the history has gone back past what the installed tools can run. */
const MOST_FAILING_IN_A_ROW = 15

const passing: Passing[] = []
let skipped = 0
let failingInARow = 0
for (const line of log.stdout.split("\n").filter(Boolean)) {
  if (passing.length >= Number(options.most) || failingInARow >= MOST_FAILING_IN_A_ROW) break
  const [commit = "", ...words] = line.split(" ")
  checkOut(commit)
  const bare = run("sh", "-c", `export GOFLAGS="$GOFLAGS -count=1"; ${test}`)
  if (bare.ok) passing.push({ commit, subject: words.join(" "), bareSeconds: bare.cpuSeconds })
  else skipped++
  failingInARow = bare.ok ? 0 : failingInARow + 1
}

// A claim must find no more in a tool's cache than its bare run did. So it is made at another path, which such caches
// go by, and oldest first, since a loop's start runs the commit before its own.
renameSync(join(work, "bare"), join(work, "claims"))
cwd = join(work, "claims", project)

const rows: Row[] = []
console.log("| Commit | Outcome | Attention | Proof | Cost | Subject |\n|---|---|---|---|---|---|")
for (const one of passing.toReversed()) {
  const row = replay(one)
  rows.push(row)
  if (options.out) appendFileSync(options.out, `${JSON.stringify({ project, ...row })}\n`)
  const cells = [
    row.commit,
    row.outcome,
    row.decision.attention.length,
    row.proof ?? "–",
    row.cost.toFixed(1),
    row.subject,
  ]
  console.log(`| ${cells.join(" | ")} |`)
}

for (const row of rows) {
  const items = itemsOf(row)
  if (items.length > 0) console.log([`\n### ${row.commit} ${row.subject}\n`, ...items].join("\n"))
}

const costs = rows.map(({ cost }) => cost).sort((a, b) => a - b)
const count = (fits: (row: Row) => boolean): number => rows.filter(fits).length
const totals = {
  Commits: rows.length,
  Accepted: count(({ outcome }) => outcome === "accepted"),
  Upkeep: count(({ outcome }) => outcome === "upkeep"),
  "Needs approval": count(({ outcome }) => outcome === "needs approval"),
  Refused: count(({ outcome }) => outcome === "refused"),
  Attention: count(({ decision }) => decision.attention.length > 0),
  Proven: count(({ proof }) => proof === "proven"),
  "Median cost": costs[costs.length >> 1]?.toFixed(1),
  "Worst cost": costs.at(-1)?.toFixed(1),
  "Suite fails here": skipped,
}
const headings = Object.keys(totals)
console.log(
  `\n| ${headings.join(" | ")} |\n|${"---|".repeat(headings.length)}\n| ${Object.values(totals).join(" | ")} |`,
)
