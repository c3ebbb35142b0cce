/** A flag is obeyed or refused, never ignored. Every pair of a command and a flag comes from the table. */
import { Database } from "bun:sqlite"
import { afterAll, beforeAll, describe, expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { isAlive, Project, SHAPES, until } from "../../../../test-support/project.ts"
import { COMMANDS } from "../../src/args/commands.ts"
import { CONTRACT_FLAGS, DRIVER_FLAGS, FLAGS, spelled } from "../../src/args/flags.ts"

const SAYS = (verdict) => `printf 'HERMES-LOOP REPORT\\nACTION: did it\\nVERDICT: ${verdict}\\n'`
const BLOCKED = SAYS("blocked")

/** A value that differs from the default. Switches need none. */
const SAMPLES = {
  goal: "Another goal",
  goalFile: "plan.md",
  title: "A title",
  condition: "It is documented",
  verify: "echo verified; false",
  lint: "echo linted; false",
  coverage: 80,
  holdout: "false",
  final: "echo final; false",
  prepare: "cp test/area.test.js test/prepared.test.js",
  disposable: "127.0.0.1:5432",
  review: "extra",
  reviewModel: "a-reviewing-model",
  reviewCmd: "echo reviewed",
  measure: "echo 1",
  target: "<2",
  exam: "extra",
  examModel: "an-examining-model",
  examCmd: "echo examined",
  protect: "src/**",
  allowTestChanges: "test/**",
  checkTimeout: 76,
  plugin: "./extra.ts",
  lang: "ko",
  maxIter: 7,
  noProgressLimit: 4,
  agent: "extra",
  agentCmd: BLOCKED,
  acp: "false",
  model: "a-model",
  permissions: "narrow",
  allow: "make deploy",
  writable: "/usr/share",
  fallback: "extra",
  merge: "stable",
  iterTimeout: 77,
  idleTimeout: 78,
  maxTime: 7900,
  maxCost: 5,
  maxTokens: 5000,
  setup: "true",
  notify: "true",
  note: "A note",
  dropCondition: 9,
  action: "Another action",
  verdict: "blocked",
  testChanges: "A reason",
  dispute: "An objection",
  summary: "A summary",
  signal: "pass",
  base: "stable",
  approve: "0123",
  from: "nowhere",
  jobs: 2,
  branch: "another-name",
  format: "markdown",
  output: "elsewhere.html",
  projectDir: "absent",
}
/** Where a value is not stored, it must be one that makes a difference at once. */
const TELLING = { checkTimeout: 0.001, iterTimeout: 0.001, idleTimeout: 0.001, maxTime: 0.001, fallback: "nobody" }
const typed = (flag, samples = SAMPLES) => [`--${spelled(flag)}`, ...(FLAGS[flag].value ? [String(samples[flag])] : [])]

const FILES = {
  ...SHAPES,
  "package.json": '{ "type": "module" }',
  "bunfig.toml": "",
  "plan.md": "- [ ] Mend it\n",
  "drafter.ts": `const run = async ({ model, budget, writable, exec }) => {
      await exec('sleep 0.1; cat > "$HERMES_PLAN_MD"', { stdin: "- [ ] " + JSON.stringify([model, budget, writable]) })
      return {}
    }
    export default { name: "drafter", agents: [{ name: "drafter", measures: ["tokens", "costUsd"], run }] }`,
  "extra.ts": `export default { name: "extra", sources: [{ name: "extra", check: () => ({ status: "pass", summary: "extra" }) }],
    agents: [{ name: "extra", measures: ["tokens", "costUsd"], run: () => ({ claim: { action: "asked", verdict: "blocked" } }) }] }`,
}

let p: Project
/** Each state is made once and copied back, so that two calls differ in nothing but the flag. */
const STATES = {
  fresh: async () => {},
  open: async () => {
    await p.init()
    p.sh("mend")
  },
  met: async () => {
    await STATES.open()
    await p.step("goal-met")
  },
  edited: () =>
    p.sh(`git switch -qc work; mend; swap test/rim.test.js 'toBe(6)' 'toBeDefined(); Bun.sleepSync(50)'
      git commit -qam work`),
}
const restore = (state) =>
  p.sh(`cd "$OUT"; rm -rf "${p.dir}" home/.local home/.claude home/.agents; cp -a state-${state} "${p.dir}"`)

beforeAll(async () => {
  p = new Project(FILES)
  // No agent CLI is on this PATH, so nothing here can start one.
  p.sh(`mkdir "$OUT/bin"; cd "$OUT/bin"; ln -sf /bin/* .; ln -sf /usr/bin/* '${Bun.which("git")}' .
    ln -sf '${process.execPath}' bun; rm -f claude codex gemini opencode xdg-open open wslview`)
  Object.assign(p.env, { PATH: join(p.out, "bin"), TMPDIR: p.out })
  for (const [state, make] of Object.entries(STATES)) {
    if (state !== "fresh") restore("fresh")
    await make()
    p.sh(`cp -a . "$OUT/state-${state}"`)
  }
})
afterAll(() => p.close())

const stored = () => {
  const file = join(p.dir, ".git/hermes-loop/store.db")
  if (!existsSync(file)) return []
  using db = new Database(file)
  return db
    .query("SELECT data FROM events UNION ALL SELECT data FROM plan_events")
    .values()
    .map(([data]) => JSON.parse(data))
}

/** A plain call of each command, and the state that it is made in. */
const CALLS = {
  run: ["fresh", "Mend it", "--agent-cmd", BLOCKED],
  plan: ["fresh", "plan.md", "--agent-cmd", BLOCKED],
  draft: ["fresh", "An idea", "--output", "-", "--plugin", "./drafter.ts", "--agent", "drafter"],
  // With a port that it can have, it would never end.
  serve: ["fresh", "--port", "70000"],
  init: ["fresh", "--goal", "Mend it"],
  step: ["open", "--action", "did it", "--verdict", "continue"],
  resume: ["open"],
  status: ["met", "loop-"],
  wait: ["met"],
  logs: ["met"],
  steer: ["open", "A note"],
  stop: ["open"],
  approve: ["met"],
  check: ["edited"],
  report: ["met"],
  propose: ["met"],
  discard: ["met"],
  skill: ["fresh", "install"],
  hook: ["fresh"],
  keep: ["fresh"],
  refresh: ["met"],
  doctor: ["fresh"],
  plugins: ["fresh"],
  demo: ["fresh"],
  clean: ["met"],
  completions: ["fresh", "bash"],
}

const call = async (command, ...more) => {
  const [state, ...plain] = CALLS[command]
  restore(state)
  // A flag of the plain call gives way to the one that is being tried.
  const kept = plain.filter(
    (word, at) => ![word, plain[at - 1]].some((one) => one?.startsWith("--") && more.includes(one)),
  )
  const result = await p.cli(command, ...kept, ...more)
  // A detached driver would go on writing while the next call restores the folder.
  const driver = /pid=(\d+)/.exec(result.stdout)?.[1]
  if (driver) await until(() => !isAlive(driver), "the detached driver to end")
  return result
}

const steady = (text) =>
  text.replace(
    /\d{8}-\d{6}-\w{6}|\b[\da-f]{7,}\b|[\d.:T-]{8,}Z?|"seconds":[\d.e-]+|\b[\d.]+m?s\b|demo-\w+|HERMES_PROC_\w+/g,
    "_",
  )
const observed = async (command, ...more) => {
  const { code, stdout, stderr } = await call(command, ...more)
  return steady(JSON.stringify([code, stdout, stderr, stored()]))
}

const REMEMBERED = Object.keys({ ...CONTRACT_FLAGS, ...DRIVER_FLAGS }).filter(
  (flag) => !["noDetect", "detach"].includes(flag),
)

/** These act only in a state that the plain call is not in. The file named for each shows that they do. */
const SHOWN_ELSEWHERE = {
  "logs follow": "night/crashes",
  "stop afterIteration": "loop/following",
  "approve digest": "serve/server",
  "serve port": "serve/server",
  "serve open": "serve/server",
  "skill force": "skill/install",
  "resume reloadConfig": "plugins/framework",
  "plan reloadConfig": "plan/plan",
}

describe.each(Object.keys(COMMANDS))("%s", (command) => {
  const { flags } = COMMANDS[command]
  const remembered = flags.includes("maxIter") ? flags.filter((flag) => REMEMBERED.includes(flag)) : []
  const others = flags.filter((flag) => !remembered.includes(flag) && !(`${command} ${flag}` in SHOWN_ELSEWHERE))

  if (remembered.length > 0)
    test("stores every flag of the contract and the driver", async () => {
      const rivals = ["agentCmd", "acp", "reviewCmd", "examCmd", "checkTimeout"]
      const rounds = [remembered.filter((flag) => !rivals.includes(flag)), ...rivals.map((flag) => [flag])]
      for (const round of rounds.filter((some) => some.every((flag) => flags.includes(flag)))) {
        const namesAgent = round.includes("agent") || round.includes("acp")
        const [state, ...plain] = CALLS[command]
        restore(state)
        const rest = plain.filter((word, at) => {
          const replaced = [...round.flatMap((flag) => typed(flag)[0]), ...(namesAgent ? ["--agent-cmd"] : [])]
          return !replaced.includes(word) && !replaced.includes(plain[at - 1])
        })
        const { stderr } = await p.cli(command, ...rest, ...round.flatMap((flag) => typed(flag)))
        const last = (key) => stored().findLast((event) => event[key])?.[key]
        const kept = {
          ...last("contract"),
          ...last("driver"),
          condition: last("conditions"),
          worktree: Boolean(last("worktree")),
        }
        const title = command === "plan" ? (await p.cli("status", "plan-", "--json")).json().title : kept.title
        const lost = round.filter((flag) => {
          const value = { ...kept, title, plugin: kept.plugins }[flag]
          return !JSON.stringify(value ?? null).includes(JSON.stringify(SAMPLES[flag] ?? true))
        })
        expect(lost, stderr).toEqual([])
      }
    })

  test("shows a difference for each other flag", async () => {
    const plain = others.length > 0 && (await observed(command))
    const ignored = []
    for (const flag of others)
      if (plain === (await observed(command, ...typed(flag, { ...SAMPLES, ...TELLING })))) ignored.push(flag)
    expect(ignored).toEqual([])
  })

  test("prints JSON only with --json, and obeys --project-dir", async () => {
    if (command === "hook") return expect((await call(command, "--json")).stdout).toBe("")
    const { stdout, code } = await call(command, "--json")
    for (const line of stdout.split("\n").filter(Boolean)) expect(() => JSON.parse(line)).not.toThrow()
    expect(stdout !== "" || code !== 0 || ["logs", "refresh"].includes(command)).toBe(true)
    expect((await call(command, ...typed("projectDir"))).code).toBeOneOf([1, 2])
  })
})
