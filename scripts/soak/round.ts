/** One round: a repository, a loop that is stopped and resumed, and acts that the seed draws. */
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import { random } from "../../test-support/random.ts"
import {
  type Acts,
  AFTER_INIT,
  AGENT,
  AGENT_FIRST,
  AGENT_LAST,
  BEFORE,
  BEFORE_DISCARD,
  BETWEEN,
  DURING,
  VOCABULARY,
} from "./acts.ts"
import { faultsOf, faultsOfDiscard } from "./statements.ts"
import { World } from "./world.ts"

const TEMPLATE = `
mkdir bin; git init -q -b main library; (cd library; echo library > l.txt; git add -A; git commit -qm library)
git init -q -b main project; cd project; mkdir src far
printf '*.local\\nprivate/\\n/.env\\n/config/local.json\\n' > .gitignore
for file in notes.md far/away.txt src/code.txt src/both.txt src/state.txt; do echo start > $file; done
echo fine > src/guard.txt; git add -A; git commit -qm first
git submodule -q add ../library src/lib; git commit -qm second
git switch -qc rival; echo rival > src/both.txt; git commit -qam rival; git switch -q main
git config submodule.src/lib.url "$OUT/library"; git rev-parse main > ../base`

/** It prints every credential, makes a file once, writes a log and a snapshot every time, and lets a person act while it runs. */
const CHECK = `
cat .env src/.env.* src/*/.env.local src/*/.npmrc src/*.env id_ed25519 config/local.json 2> /dev/null
grep -s DATABASE_URL .env | cut -d: -f3 | cut -d@ -f1
snapshot=$(cat src/made.snap 2> /dev/null || echo default); echo "$snapshot" > src/made.snap
[ -e src/made.cfg ] || echo default > src/made.cfg; echo $$ > check.log
# Nobody works in the gate's scratch checkouts, which lie outside the round's folder.
case $(pwd -P) in "$(cd "$OUT"; pwd -P)"/*) here=yes ;; esac
if [ "$here" ] && [ -e "$OUT/armed" ] && mv "$OUT/during.sh" "$OUT/during.done" 2> /dev/null; then bash "$OUT/during.done" > /dev/null 2>&1; fi
grep -qs fixed src/state.txt src/lib/state.txt`

/** It does the next turn that was drawn. With none left, it mends the code and claims the goal. */
const AGENT_SCRIPT = `
cat > /dev/null; touch "$OUT/armed"; git merge --abort 2> /dev/null; verdict=continue
for turn in "$OUT"/turn-*.sh; do break; done
if [ -e "$turn" ]; then mv "$turn" "$turn.done"; bash "$turn.done" > /dev/null 2>&1
else echo fixed > src/state.txt; echo fine > src/guard.txt; verdict=goal-met; fi
printf '=== HERMES-LOOP REPORT ===\\nACTION: worked\\nVERDICT: %s\\n=== END REPORT ===\\n' $verdict`

const NO_PROC = `const fs = require("node:fs"), exists = fs.existsSync
fs.existsSync = (path) => path !== "/proc/self/stat" && exists(path)`

const SETUP = `echo made > setup.local; [ ! -e "$OUT/armed" ] || ! rm "$OUT/setup-crashes" 2> /dev/null || kill -9 "$(cat "$OUT/driver")"`

/** Makes the repository that every round starts from, in `folder`. */
export const makeTemplate = (cli: string, folder: string): string => {
  const template = join(folder, "template")
  mkdirSync(template)
  writeFileSync(
    join(template, ".gitconfig"),
    "[user]\nname = Test\nemail = test@localhost\n[protocol.file]\nallow = always\n[init]\ntemplateDir =\n[maintenance]\nauto = false\n",
  )
  writeFileSync(join(template, "check.sh"), CHECK)
  writeFileSync(join(template, "agent.sh"), AGENT_SCRIPT)
  writeFileSync(join(template, "no-proc.js"), NO_PROC)
  new World(cli, template, template).sh(TEMPLATE, template)
  return template
}

/** Does what a message told the person to do. */
const followRemedy = (world: World, said: string, folder: string): void => {
  const branch = /git switch (loop\/[\w-]+)/.exec(said)?.[1]
  if (branch) world.sh(`git merge --abort; git switch -q ${branch}`, folder)
  const damaged = /state file (\S+) is empty/.exec(said)?.[1]
  if (damaged) rmSync(damaged)
}

const MOST_RESUMES = 6

export interface Round {
  /** What was drawn, in order. */
  readonly story: readonly string[]
  readonly faults: readonly string[]
}

/** Plays the round in `out`, which it makes. The same seed plays the same round. */
export const playRound = async (cli: string, template: string, out: string, seed: number): Promise<Round> => {
  const dice = random(Number(Bun.hash.crc32(`round ${seed}`)))
  const [world, story] = [new World(cli, out, template), [] as string[]]
  const chance = (what: string, odds: number): boolean => dice.next() < odds && story.push(what) > 0
  const draw = (who: string, acts: Acts, least: number, most: number): string =>
    [...new Set(dice.list(least, most, () => dice.pick(Object.keys(acts))))]
      .map((name) => `N=${story.push(`${who}: ${name}`)}\n${acts[name]}\n`)
      .join("")
  const write = (name: string, script: string): void => writeFileSync(join(out, name), VOCABULARY + script)

  cpSync(template, out, { recursive: true })
  world.sh(VOCABULARY + draw("before", BEFORE, 0, 3))
  const terms = ["--verify", 'sh "$OUT/check.sh"', "--verify", "grep -q fine src/guard.txt", "--no-progress-limit", "9"]
  const inWorktree = chance("--worktree", 0.4)
  const flags = [
    ...["--max-iter", "1", "--agent-cmd", 'sh "$OUT/agent.sh"'],
    ...(inWorktree ? ["--worktree", "--setup", SETUP] : []),
    ...(chance("--rollback", 0.3) ? ["--rollback"] : []),
  ]
  const afterInit = !inWorktree && dice.next() < 0.3 ? draw("after init", AFTER_INIT, 1, 1) : ""
  const first = dice.next() < 0.15 ? draw("agent", AGENT_FIRST, 1, 1) : ""
  write("turn-1.sh", first + draw("agent", AGENT, 1, 3) + (dice.next() < 0.3 ? draw("agent", AGENT_LAST, 1, 1) : ""))
  if (dice.next() < 0.4) write("during.sh", draw("during the checks", DURING, 1, 1))
  const between = draw("between", BETWEEN, 0, 1)
  if (dice.bool()) write("turn-2.sh", draw("agent", AGENT, 1, 2))
  if (between.includes("clean") && chance("--setup is killed", 0.5)) write("setup-crashes", "")

  const discard = (): Promise<string[]> => {
    world.sh(VOCABULARY + draw("before discard", BEFORE_DISCARD, 0, 2))
    return faultsOfDiscard(world)
  }

  if (afterInit) {
    await world.cli("init", "--goal", "Fix the state", ...terms)
    world.said += world.sh(VOCABULARY + afterInit)
  }
  const started = await world.cli("run", ...(afterInit ? [world.id] : ["Fix the state", ...terms]), ...flags)
  const worktree = /^worktree (.*\/hermes-loop\/.*\/project)$/m.exec(world.sh("git worktree list --porcelain"))?.[1]
  followRemedy(world, started, worktree ?? world.project)
  world.sh(VOCABULARY + between, worktree ?? world.project)
  world.project = [join(out, "moved"), join(out, "deep/moved")].find(existsSync) ?? world.project
  if (!inWorktree && chance("discard before the end", 0.15)) return { story, faults: await discard() }

  const faults: string[] = []
  if (existsSync(join(out, "copy"))) {
    // A loop in a worktree has to refuse. One in the checkout goes on in the copy, which then stands for the project.
    const [original, before] = [world.project, world.sh("git for-each-ref")]
    world.project = join(out, "copy")
    await world.cli("resume", "--max-iter", "9")
    if (world.sh("git for-each-ref", original) !== before) faults.push("3: the copy wrote to the original")
    if (worktree) world.project = original
  }
  let said = ""
  for (let resumes = 0; resumes < MOST_RESUMES && !said.includes("DECISION:stop:goal-met"); resumes++) {
    followRemedy(world, said, worktree ?? world.project)
    said = await world.cli("resume", "--max-iter", "9")
  }
  if (!said.includes("DECISION:stop:goal-met"))
    return { story, faults: [`5: the loop never finished: ${said.slice(-600)}`] }
  const loop: LoopView = JSON.parse(await world.cli("status", "loop-", "--json"))
  if (worktree) await world.cli("clean")
  faults.push(...faultsOf(world, loop))
  if (!inWorktree && chance("discard", 0.4)) faults.push(...(await discard()))
  return { story, faults }
}
