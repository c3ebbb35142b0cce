/** Throwaway projects, scripted agents, and the real `hermes-loop` command. */
import { afterEach } from "bun:test"
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { homedir, tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { TOOL_PATH, TOOLS } from "./tools.ts"

export const ROOT = join(import.meta.dir, "..")
export const BIN = join(ROOT, "packages/cli/bin/hermes-loop.js")

/** A library whose `area` forgets the height. One of its three tests fails. */
export const SHAPES = {
  ".gitignore": "node_modules/\nout/\n",
  "package.json": '{\n  "name": "shapes",\n  "type": "module",\n  "scripts": { "test": "bun test" }\n}\n',
  "src/shapes.js":
    "export const area = (box) => box.width * box.width\nexport const rim = (box) => 2 * (box.width + box.height)\n",
  "test/area.test.js": `import { expect, test } from "bun:test"
import { area } from "../src/shapes.js"

test("a square", () => { expect(area({ width: 3, height: 3 })).toBe(9) })
test("an oblong", () => { expect(area({ width: 4, height: 17 })).toBe(68) })
`,
  "test/rim.test.js": `import { expect, test } from "bun:test"
import { rim } from "../src/shapes.js"

test("all four sides", () => { expect(rim({ width: 1, height: 2 })).toBe(6) })
`,
}
export const GOAL = "area() must use the height"
/** A check for tests that need no runner. */
export const MENDED = ["--verify", "grep -q 'width . box.height$' src/shapes.js"]

/** What every script may use. $CALL counts the agent's calls, and $OUT lies outside the project. */
const VOCABULARY = `
swap() { FROM=$2 TO=$3 perl -0pi -e 's/\\Q$ENV{FROM}\\E/$ENV{TO}/g' "$1"; }
mend() { swap src/shapes.js 'box.width * box.width' 'box.width * box.height'; }
tick() { swap "\${HERMES_GOAL_MD:-$GOAL_FILE}" '- [ ]' '- [x]'; }
say() { printf '=== HERMES-LOOP REPORT ===\\nVERDICT: %s\\nACTION: %s\\nNEXT: %s\\n=== END REPORT ===\\n' "$1" "\${2:-did some work}" "$3"; }
claim() { tick; say goal-met "$@"; }
hang() { sleep 300 & echo $! > "$OUT/\${1:-child}.pid"; wait; }
`
const COUNTING = `echo >> "$OUT/calls"; CALL=$(($(wc -l < "$OUT/calls"))); cat > "$OUT/prompt-$CALL"`

export const until = async (holds, what) => {
  for (let tries = 0; !(await holds()); tries++) {
    if (tries > 2400) throw new Error(`gave up waiting for ${what}`)
    await Bun.sleep(25)
  }
}

export const isAlive = (pid) =>
  /^\s*[^Z\s]/.test(Bun.spawnSync(["ps", "-o", "stat=", "-p", String(pid)]).stdout.toString())

export class Project {
  out = realpathSync(mkdtempSync(join(tmpdir(), "hl-test-")))
  dir = join(this.out, "도형 모음")
  id = ""
  goalFile = ""
  children = []
  /** The words before `hermes-loop` on its command line. */
  launcher: string[] = []
  env: Record<string, string> = {
    PATH: TOOL_PATH,
    HOME: join(this.out, "home"),
    OUT: this.out,
    LANG: "C.UTF-8",
    XDG_CACHE_HOME: join(TOOLS, "cache"),
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
    npm_config_update_notifier: "false",
  }

  constructor(files: Record<string, string> = SHAPES, { git = true } = {}) {
    mkdirSync(this.dir)
    mkdirSync(this.env.HOME)
    writeFileSync(join(this.env.HOME, ".gitconfig"), "[user]\nname = Test\nemail = test@localhost\n")
    this.write(files)
    if (git) this.sh("git init -q -b stable; git add -A; git commit -q --allow-empty -m first")
  }

  write(files: Record<string, string>) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.dir, path)), { recursive: true })
      writeFileSync(join(this.dir, path), text)
    }
    return this
  }

  read = (path: string) => readFileSync(path.startsWith("/") ? path : join(this.dir, path), "utf8")

  /** Runs a script in the project, as a person or an interactive agent would. It throws if that fails. */
  sh(script: string) {
    const done = Bun.spawnSync(["bash", "-ec", VOCABULARY + script], { cwd: this.dir, env: this.env })
    if (!done.success) throw new Error(`${script}\n${done.stderr}`)
    return done.stdout.toString().trim()
  }

  spawn(args: string[], { cwd = this.dir, stdin = "", env = {} } = {}) {
    const child = Bun.spawn([...this.launcher, BIN, ...args], {
      cwd,
      env: { ...this.env, ...env },
      stdin: new Blob([stdin]),
      stderr: "pipe",
      detached: true,
    })
    this.children.push(child)
    const result = Promise.all([child.stdout.text(), child.stderr.text(), child.exited]).then(
      ([stdout, stderr, code]) => {
        const field = (name: string) => [...stdout.matchAll(new RegExp(`^${name}:(.*)$`, "gm"))].at(-1)?.[1]
        this.id = field("LOOP_ID") ?? this.id
        this.env.GOAL_FILE = this.goalFile = field("GOAL_MD") ?? this.goalFile
        // With no decision, a failed expectation shows why.
        const decision = field("DECISION") ?? `none: ${stderr}`
        return {
          code,
          stdout,
          stderr,
          decision,
          proof: field("PROOF"),
          report: field("REPORT_HTML"),
          json: () => JSON.parse(stdout),
        }
      },
    )
    return { child, result }
  }

  cli = (...args: string[]) => this.spawn(args).result

  async init(...flags: string[]) {
    const result = await this.cli("init", ...(flags.includes("--goal") ? [] : ["--goal", GOAL]), ...flags)
    if (result.code !== 0) throw new Error(`init failed: ${result.stderr}`)
    return result
  }

  /** The flags that make `script` the agent. */
  agent(script: string) {
    writeFileSync(join(this.out, "agent.sh"), `${COUNTING}\n${VOCABULARY}\n${script}\n`)
    return ["--agent-cmd", 'bash "$OUT/agent.sh"']
  }

  run = (script: string, ...flags: string[]) => this.cli("run", this.id, ...this.agent(script), ...flags)
  step = (verdict: string, ...flags: string[]) =>
    this.cli(
      "step",
      this.id,
      "--verdict",
      verdict,
      ...(flags.includes("--action") ? [] : ["--action", "did some work"]),
      ...flags,
    )
  status = async () => (await this.cli("status", this.id, "--json")).json()
  reportJson = async () => (await this.cli("report", this.id, "--format", "json", "--output", "-")).json()

  /** The number of lines in a file under $OUT. */
  count = (name = "calls") =>
    existsSync(join(this.out, name)) ? this.read(join(this.out, name)).split("\n").length - 1 : 0
  prompt = (call: number) => this.read(join(this.out, `prompt-${call}`))

  async pid(name = "child") {
    await until(() => this.count(`${name}.pid`) > 0, `${name} to start`)
    return Number(this.read(join(this.out, `${name}.pid`)))
  }

  async close() {
    for (const child of this.children) child.kill("SIGKILL")
    await Promise.all(this.children.map((child) => child.exited))
    rmSync(this.out, { recursive: true, force: true })
  }
}

/** Call once in a test file. It gives a maker of projects, which go again after each test. */
export const projects = () => {
  const made: Project[] = []
  afterEach(() => Promise.all(made.splice(0).map((project) => project.close())))
  return (...args: ConstructorParameters<typeof Project>) => made[made.push(new Project(...args)) - 1]
}
