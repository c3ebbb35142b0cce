/** A reviewer's findings, and the tests behind them. Opinions are in plugins/claim.test.ts. */
import { expect, test } from "bun:test"
import { MENDED, projects, SHAPES, until } from "../../../../test-support/project.ts"
import { answer, CLAMP, counted, HEAD, NEGATIVE, STRIP, writing } from "./support.ts"

const project = projects()
const saying = (...lines: string[]) => writing("/dev/stdout", `${answer(...lines)}\n`).replace(" > /dev/stdout", "")
const states = ({ reviewer }) => Object.fromEntries(reviewer.findings.map(({ text, state }) => [text, state]))

test("a finding is shown, dropped or an opinion, by what its test does", async () => {
  const p = project()
  const tests = { shown: HEAD + NEGATIVE, dropped: HEAD + STRIP, broken: "import ) (\n" }
  const findings = [...Object.keys(tests), "missing"].flatMap((name) => [
    `FINDING: ${name}`,
    `TEST: test/${name}.test.js`,
  ])
  const script = `[ $N = 1 ] || { ${saying("VERDICT: accept")}exit; }
${Object.entries(tests)
  .map(([name, text]) => writing(`test/${name}.test.js`, text))
  .join("")}
${saying("VERDICT: revise", ...findings, "FINDING: outside", "TEST: ../outside.test.js")}`
  await p.init("--verify", "bun test", "--review-cmd", counted("reviews", script))
  p.sh("mend")
  const first = (await p.step("goal-met", "--json")).json()
  expect(states(first)).toEqual({
    shown: "shown",
    dropped: "dropped",
    broken: "opinion",
    missing: "opinion",
    outside: "opinion",
  })

  p.sh("echo 1 > other.txt")
  expect([(await p.step("goal-met")).decision, p.count("reviews")]).toEqual(["continue", 1])
  for (const format of ["html", "markdown", "junit"])
    expect((await p.cli("report", p.id, "--format", format, "--output", "-")).stdout).toMatch(
      /Shown by a failing test[\s\S]*width: -1/,
    )

  p.sh(CLAMP)
  const { stdout } = await p.step("goal-met")
  expect(stdout).toMatch(/Fixed: shown[\s\S]*REVIEW:accepted\nATTENTION:0/)
})

test("--review-cmd keeps to --max-time", async () => {
  const p = project()
  await p.init(...MENDED, "--review-cmd", "sleep 170")
  await p.run("mend; claim", "--max-time", "4")
  const { reviewer, seconds } = await p.status()
  expect([reviewer.result === "accepted", seconds < 120]).toEqual([false, true])
})

const withReader = (body: string) =>
  project({
    ...SHAPES,
    "hermes-loop.config.ts": `export default { plugins: [{ name: "mine", agents: [{ name: "reader", async run(ctx) {
      const out = process.env.OUT, fs = require("node:fs")
      fs.appendFileSync(out + "/reviews", process.pid + "\\n")
      ${body}
      return { message: ${JSON.stringify(answer("VERDICT: accept"))} }
    } }] }] }`,
  })

test("a review goes on when step is killed, the same step waits for it, and another is told so", async () => {
  const p = project()
  const waiting = `echo $PPID > "$OUT/job"; echo >> "$OUT/reviews"; until [ -e "$OUT/go" ]; do sleep 0.05; done`
  await p.init(...MENDED, "--review-cmd", `${waiting}; ${saying("VERDICT: accept")}`)
  p.sh("mend")
  const first = p.step("goal-met")
  await until(() => p.count("reviews") > 0, "the review")
  process.kill(Number(p.read(`${p.out}/job`)), "SIGKILL")
  expect(await first).toMatchObject({ code: 1, stderr: expect.stringMatching(/was killed.*\n.*same command again/) })

  const { child, result } = p.spawn(["step", p.id, "--verdict", "goal-met", "--action", "did some work"])
  await until(() => p.count("reviews") > 1, "the second review")
  process.kill(-child.pid, "SIGKILL")
  await result
  expect((await p.step("blocked")).stderr).toMatch(/still being judged[\s\S]*goal-met --action 'did some work'/)
  const again = p.step("goal-met")
  p.sh('touch "$OUT/go"')
  expect((await again).stdout).toContain("REVIEW:accepted")
  expect([p.count("reviews"), (await p.status()).iterations.length]).toEqual([2, 1])
})

test("a reviewer waits out a usage limit, and one that cannot start says how to try again", async () => {
  const p = withReader(`const calls = fs.readFileSync(out + "/reviews", "utf8").trim().split("\\n").length
    if (calls === 1) return { failure: { kind: "fatal", message: "no network" } }
    if (calls === 2) return { failure: { kind: "limit", message: "wait", resetsAt: Date.now() + 500 } }`)
  await p.init(...MENDED, "--review", "reader")
  p.sh("mend")
  expect((await p.step("goal-met")).stdout).toMatch(/no network\. To try again.*--review reader[\s\S]*REVIEW:failed/)
  await p.cli("resume", p.id, "--review", "reader")
  expect([(await p.step("goal-met")).stdout.includes("REVIEW:accepted"), p.count("reviews")]).toEqual([true, 3])
})
