/** What installed dependencies add to a claim. With overlays they are not copied, so their number must not matter. */
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { CLI, init, repository, run } from "../scratch.ts"
import { type Benchmarks, ratio, timed } from "./measure.ts"

const FILES_IN_A_PACKAGE = 100

/** Gives a function that times one claim in a project with this many installed files. */
const claimBeside = (files: number): (() => number) => {
  const cwd = repository(1)
  for (let n = 0; n < files; n++) {
    const folder = join(cwd, `node_modules/package${Math.floor(n / FILES_IN_A_PACKAGE)}`)
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, n % FILES_IN_A_PACKAGE === 0 ? "index.js" : `${n}.js`), `export const n = ${n}\n`)
  }
  writeFileSync(join(cwd, ".gitignore"), "node_modules\n")
  writeFileSync(join(cwd, "lib.js"), 'export { n } from "package1"\n')
  const head = 'import { expect, test } from "bun:test"\nimport * as lib from "./lib.js"\n'
  writeFileSync(join(cwd, "lib.test.js"), `${head}test("loads", () => expect(lib.n).toBe(100))\n`)
  run(cwd, ["sh", "-c", "git add -A && git commit -qm suite"])

  return () => {
    run(cwd, ["git", "checkout", "-qf", "main"])
    const id = init(cwd, "--verify", "bun test")
    run(cwd, ["git", "checkout", "-qb", `loop/${id}`])
    appendFileSync(join(cwd, "lib.js"), "export const triple = (x) => x * 3\n")
    appendFileSync(join(cwd, "lib.test.js"), 'test("triples", () => expect(lib.triple(2)).toBe(6))\n')
    return timed(() => {
      const said = run(cwd, [CLI, "step", id, "--action", "Added", "--verdict", "goal-met"])
      if (!said.includes("PROOF:proven")) throw new Error(`The claim was not proven:\n${said}`)
    })
  }
}

export const DEPENDENCIES: Benchmarks = { dependencies: () => ratio(3, 1.5, claimBeside(100_000), claimBeside(1000)) }
