/** What a claim with new tests costs, in bare runs of a suite that takes five seconds. */
import { appendFileSync, mkdirSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join } from "node:path"
import { CLI, ENV, init, repository, run } from "../scratch.ts"
import { type Benchmarks, type Figure, ratio, timed } from "./measure.ts"

const MODULES = 20
const TEST_MS = 250
const NEW_FUNCTIONS = 3

/** Text to add, by file. */
type Files = Readonly<Record<string, string>>

interface Suite {
  readonly command: string
  readonly files: Files
  /** A function of this module, with its test. */
  readonly feature: (module: number, name: string, slow: boolean) => Files
  readonly module: (module: number) => Files
}

const BUN: Suite = {
  command: "bun test",
  files: {},
  module: (n) => ({
    [`test/m${n}.test.js`]: `import { expect, test } from "bun:test"\nimport * as m from "../src/m${n}.js"\n`,
  }),
  feature: (n, name, slow) => ({
    [`src/m${n}.js`]: `export const ${name} = (x) => x * ${name.length} + ${name.at(-1)}\n`,
    [`test/m${n}.test.js`]: `test("${name}", () => { Bun.sleepSync(${slow ? TEST_MS : 0}); expect(m.${name}(1)).toBe(${name.length} + ${name.at(-1)}) })\n`,
  }),
}

/** The lock keeps the suite's time the same on any number of cores. */
const CARGO: Suite = {
  command: "cargo test",
  files: {
    ".gitignore": "target\n",
    "Cargo.toml": '[package]\nname = "bench"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": `#[cfg(test)]
fn work(ms: u64) {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    std::thread::sleep(std::time::Duration::from_millis(ms));
}\n`,
  },
  module: (n) => ({ "src/lib.rs": `pub mod m${n};\n` }),
  feature: (n, name, slow) => ({
    [`src/m${n}.rs`]: `pub fn ${name}(x: u32) -> u32 { x * ${name.length} + ${name.at(-1)} }
#[test]
fn ${name}_works() { crate::work(${slow ? TEST_MS : 0}); assert_eq!(${name}(1), ${name.length} + ${name.at(-1)}); }\n`,
  }),
}

const add = (cwd: string, files: Files): void => {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true })
    appendFileSync(join(cwd, path), text)
  }
}

const claim = ({ command, files, module, feature }: Suite): Figure => {
  ENV.RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(homedir(), ".rustup")
  const cwd = repository(1)
  const bare = (): number => timed(() => run(cwd, ["sh", "-c", command]))
  add(cwd, files)
  for (let n = 0; n < MODULES; n++) for (const some of [module(n), feature(n, `old${n}`, true)]) add(cwd, some)
  bare()
  run(cwd, ["sh", "-c", "git add -A && git commit -qm suite"])

  const claimed = (): number => {
    run(cwd, ["git", "checkout", "-qf", "main"])
    const id = init(cwd, "--verify", command)
    run(cwd, ["git", "checkout", "-qb", `loop/${id}`])
    for (let n = 0; n < NEW_FUNCTIONS; n++) add(cwd, feature(0, `added${n}`, false))
    return timed(() => {
      const said = run(cwd, [CLI, "step", id, "--action", "Added", "--verdict", "goal-met"])
      if (!said.includes("ATTENTION:0\nPROOF:proven")) throw new Error(`The claim was not proven:\n${said}`)
    })
  }
  return ratio(3, 3, claimed, bare)
}

export const CLAIM: Benchmarks = { claim: () => claim(BUN), "claim-cargo": () => claim(CARGO) }
