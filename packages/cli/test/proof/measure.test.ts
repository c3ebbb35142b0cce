import { expect, test } from "bun:test"
import { projects } from "../../../../test-support/project.ts"

const project = projects()
const FILES = {
  "src/work.js": "export const cost = 8\n",
  "bench/items.json": "100\n",
  "bench/run.js": `import { cost } from "../src/work.js"
console.log("took", cost * JSON.parse(await Bun.file("bench/items.json").text()), "ms")
`,
}
const MEASURE = ["--measure", "bun bench/run.js", "--target", "0.5x"]

test("only a gain in the code meets the target, and both figures are reported", async () => {
  const p = project(FILES)
  expect((await p.init(...MEASURE)).stderr).toContain("800 ms")
  const done = await p.run(
    `case $CALL in
    1) swap bench/run.js 'cost *' '0.1 * cost *'; echo 10 > bench/items.json;;
    2) git checkout stable -- bench; swap src/work.js 8 3;;
  esac; claim`,
    "--condition",
    "It is faster",
  )
  expect(p.prompt(2)).toMatch(/800 ms → 800 ms.*bench\/items.json, bench\/run.js/)
  expect([done.decision, done.proof, p.count()]).toEqual(["stop:goal-met", "proven", 2])
  const status = await p.status()
  expect(status.checks).toMatchObject([{ name: "measure", metrics: { start: 800, value: 300 } }])
  expect(status.outcome.kind).toBe("goal-met")
  expect(done.stdout + done.stderr).toContain("800 ms → 300 ms")
  for (const format of ["markdown", "html"])
    expect((await p.cli("report", p.id, "--format", format, "--output", "-")).stdout).toContain("800 ms → 300 ms")
})

test.each([
  [["--measure", "echo done", "--target", "0.5x"], "printed no number"],
  [["--measure", "echo 0", "--target", "2x"], "absolute target"],
  [["--measure", "echo 3 kB", "--target", "<2ms"], "units cannot be compared"],
  [["--measure", "echo 3", "--target", "200"], "does not say what to reach"],
  [["--measure", "echo 3"], "go together"],
])("%j starts no loop", async (flags, words) => {
  const { code, stderr } = await project(FILES).cli("init", "--goal", "Faster", ...flags)
  expect(code).not.toBe(0)
  expect(stderr).toContain(words)
})

test("a script among the product's files cannot be bent either, and the product that it runs stays", async () => {
  const script = 'import { cost } from "./work.js"\nconsole.log(cost)\n'
  const p = project({ ...FILES, "src/count.js": script, "src/text.js": 'console.log("x".repeat(99))\n' })
  p.sh("git checkout -qb next; swap src/count.js '(cost)' '(1)'; swap src/text.js 99 9; git commit -qam less")
  const check = (command) => p.cli("check", "--base", "stable", "--measure", command, "--target", "0.5x")
  expect(await check("bun src/count.js")).toMatchObject({ code: 3, stdout: expect.stringContaining("8 → 8") })
  expect(await check("bun src/text.js | wc -c")).toMatchObject({ code: 0, stdout: expect.stringContaining("100 → 10") })
})

test("a helper that only the script loads cannot move the figure, and one that may be product code is doubted", async () => {
  const p = project({
    "src/work.js": "export const cost = () => 8\n",
    "src/size.js": "export const size = () => 100\n",
    "tools/timer.js": "export const timed = (work) => work()\n",
    "perf.js": `import { cost } from "./src/work.js"
import { size } from "./src/size.js"
import { timed } from "./tools/timer.js"
console.log(timed(() => cost() * size()))\n`,
  })
  const after = (edit) => {
    p.sh(`git checkout -qB next stable; ${edit}; git commit -qam less`)
    return p.cli("check", "--base", "stable", "--measure", "bun perf.js", "--target", "0.5x")
  }
  expect(await after("swap tools/timer.js 'work()' 'work() / 9'")).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/800 → 800.*tools\/timer.js/),
  })
  expect((await after("swap src/size.js 100 10")).stdout).toMatch(/Proof: unverified.*src\/size.js.*codeFiles/s)
})
