/** `bun scripts/store-fixture.ts`: keeps a project whose loops hold every kind of event, for later versions to open. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { FORMAT } from "../packages/core/src/services/storage/database.ts"
import { CLI, run, SCRATCH } from "./scratch.ts"

const FIXTURE = join(import.meta.dir, `../packages/cli/test/fixtures/store-${FORMAT}`)
if (existsSync(`${FIXTURE}.tar.gz`)) throw new Error(`Format ${FORMAT} has its fixture, which must not change.`)

const FILES = {
  "total.txt": "1\n",
  "check.sh": `echo 1..2; echo "ok 1 exists"; grep -qx 2 total.txt && echo "ok 2 adds up" || { echo "not ok 2 adds up"; exit 1; }\n`,
  "hermes-loop.config.ts": `let calls = 0
const run = async (ctx) => {
  if (calls++ === 0) return { failure: { kind: "limit", message: "Usage limit", resetsAt: Date.now() + 50 } }
  ctx.spent({ tokens: 1200, costUsd: 0.25 })
  const { stdout } = await ctx.exec(process.env.WORK)
  return { claim: { action: "Worked", verdict: stdout.trim() || "continue" } }
}
export default { verify: "sh check.sh", plugins: [{ name: "scripted", agents: [{ name: "scripted", run }] }] }
`,
}

const cwd = join(SCRATCH, "project")
mkdirSync(cwd)
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text)

const sh = (script: string): string => run(cwd, ["sh", "-ec", `hl() { '${CLI}' "$@"; }\n${script}`])
const tick = `perl -pi -e 's/- \\[ \\]/- [x]/' "$HERMES_GOAL_MD"`
const drive = (work: string, args: string): string =>
  run(cwd, ["env", `WORK=${work}`, "sh", "-c", `'${CLI}' ${args} --agent scripted`], [0, 4, 130, 137])

sh("git init -q -b main --template=; git add -A; git commit -qm first")
// A bent check is refused, and then the goal is met.
drive(
  `if [ $HERMES_ITERATION = 1 ]; then perl -pi -e 's/qx 2/qx 1/' check.sh; else git show main:check.sh > check.sh; echo 2 > total.txt; fi; ${tick}; echo goal-met`,
  "run 'Make it add up' --condition 'The total is right'",
)
// An empty exam is written, a reviewer's opinion sends the work back, and the accepted result is discarded.
sh("git switch -q main")
const block = "printf '=== HERMES-LOOP REVIEW ===\\nVERDICT: %s\\n%s\\n=== END REVIEW ===\\n'"
const reviewer = `test -f why.txt && ${block} accept '' || ${block} revise 'FINDING: total.txt:1 Nothing says why'`
writeFileSync(join(SCRATCH, "review.sh"), reviewer)
drive(
  `echo 2 > total.txt; [ $HERMES_ITERATION = 1 ] || echo because > why.txt; ${tick}; echo goal-met`,
  `run 'Make it add up, and say why' --exam-cmd true --review-cmd 'sh ${SCRATCH}/review.sh'`,
)
sh("hl discard $(git branch --show-current | cut -d/ -f2)")
// Stepped in Korean on top of uncommitted work: blocked, changed, then stopped in the middle of an iteration.
sh(`git switch -q main; echo mine > notes.txt
  hl init --goal '합계를 고친다' --condition '문서화 :: test -f README'
  echo 3 > total.txt; hl step --action '값을 바꿈' --verdict blocked --signal fail
  hl resume --note '2로 하세요' --max-iter 9; echo 4 > total.txt; hl stop; rm notes.txt; git switch -q main`)
// A plan whose one task changes the check, claims so twice, and is approved.
sh("echo '- [ ] Count to one' > plan.md")
drive(`perl -pi -e 's/qx 2/qx 1/' check.sh; ${tick}; echo goal-met`, "plan plan.md")
sh("hl approve plan-; rm plan.md; git switch -q main")
// Its driver is killed, interrupted and killed again, and half-done work is left.
const dies = (signal: string): string =>
  `echo $HERMES_ITERATION >> work.txt; [ $HERMES_ITERATION = 1 ] || { kill -${signal} $PPID; sleep 9; }`
drive(dies("KILL"), "run 'Make it add up overnight'")
drive(dies("INT"), "resume")
drive(dies("KILL"), "resume")

// Paths change with the place, and these sentences may be reworded.
const LEFT_OUT = new Set(["project", "goalFile", "logFile", "review", "resumeCommand"])
const loops: unknown[] = JSON.parse(sh("hl status --json")).map(({ id }: { id: string }) =>
  JSON.parse(sh(`hl report ${id} --format json --output -`), (key, value) => (LEFT_OUT.has(key) ? undefined : value)),
)
await Bun.write(`${FIXTURE}.json`, `${JSON.stringify(loops, null, 2)}\n`)
sh(`rm .git/hermes-loop/*/log .hermes/loops/*/report.html; tar -czf '${FIXTURE}.tar.gz' --owner=0 --group=0 .`)
