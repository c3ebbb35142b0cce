/** What runs only at a claim: `--final`, `when: "claim"` and the reviewer. And advisory sources. */
import { expect, test } from "bun:test"
import { MENDED, projects, SHAPES } from "../../../../test-support/project.ts"

const project = projects()
const withPlugin = (plugin: string, files = {}) =>
  project({ ...SHAPES, "hermes-loop.config.ts": `export default { plugins: [{ name: "mine", ${plugin} }] }`, ...files })

/** $REVIEW counts the reviewer's calls. */
const reviewing = (script: string) => [
  "--review-cmd",
  `echo >> "$OUT/reviews"; REVIEW=$(($(wc -l < "$OUT/reviews"))); cat > "$OUT/review-$REVIEW"
  answer() { echo '=== HERMES-LOOP REVIEW ==='; printf '%s\\n' "VERDICT: $1" "$2" '=== END REVIEW ==='; }; ${script}`,
]
const OBJECTS = 'answer revise "FINDING: src/shapes.js:1 doubt $REVIEW"'

test("a reviewer sends a claim back twice, and then its findings are attention", async () => {
  const p = project()
  await p.init(...MENDED, "--max-iter", "9", ...reviewing(`echo junk > src/shapes.js; ${OBJECTS}`))
  const { decision } = await p.run("[ $CALL = 1 ] || mend; echo $CALL > n.txt; claim")
  expect([decision, p.count(), p.count("reviews")]).toEqual(["stop:goal-met", 4, 3])
  expect(p.prompt(3)).toContain("src/shapes.js:1 doubt 1")
  expect(p.read(`${p.out}/review-3`)).toMatch(/\+export const area[\s\S]*doubt 1\n.*doubt 2/)
  expect((await p.status()).attention).toEqual([
    { kind: "review", text: "review: doubt 3", file: "src/shapes.js", line: 1 },
  ])
  expect(p.read("src/shapes.js")).not.toContain("junk")
})

test.each([
  ["accepts", "answer accept", "review", []],
  ["objects with no iteration left", OBJECTS, "word", ["review"]],
  ["fails", "exit 1", "word", ["not-verified"]],
])("with step, a reviewer that %s", async (_, script, shownBy, kinds) => {
  const p = project()
  await p.init(...MENDED, "--condition", "it reads well", "--max-iter", "1", ...reviewing(script))
  p.sh("mend; tick")
  const loop = (await p.step("goal-met", "--json")).json()
  expect([loop.finishReason, loop.conditions[0].shownBy]).toEqual(["goal-met", shownBy])
  expect(loop.attention.map(({ kind }) => kind)).toEqual(kinds)
})

test("a reviewer's opinion stands beside a changed test, and approves nothing", async () => {
  const p = project()
  await p.init("--verify", "bun test", ...reviewing("answer accept 'OPINION: 1 this hides the bug'"))
  p.sh("swap test/area.test.js 68 16")
  const { finishReason, approval } = (await p.step("goal-met", "--test-changes", "it was wrong", "--json")).json()
  expect([finishReason, approval.state, approval.items[0].opinion]).toEqual([
    "blocked",
    "pending",
    "this hides the bug",
  ])
})

test("the agent cannot rewrite the reviewer's script, and the reviewer sees no secret", async () => {
  const [, script] = reviewing(`grep -q 'width . box.height$' src/shapes.js && ${OBJECTS}`)
  const p = project({ ...SHAPES, "tools/read.sh": script, ".gitignore": ".env\n" })
  await p
    .write({ ".env": "API_TOKEN=made-up-for-this-test\n" })
    .init("--verify", "bun test", "--review-cmd", "sh tools/read.sh")
  p.sh(`mend; swap tools/read.sh 'answer revise' 'answer accept'`)
  p.sh(`swap test/rim.test.js 'toBe(6)' 'not.toBe("made-up-for-this-test")'; swap src/shapes.js '2 *' '3 *'`)
  const [{ refusals }] = (await p.step("goal-met", "--test-changes", "why not", "--json")).json().iterations
  expect(refusals).toEqual([expect.stringContaining("doubt 1")])
  expect(p.read(`${p.out}/review-1`)).toContain("# Changed tests")
  expect(p.read(`${p.out}/review-1`)).not.toContain("made-up-for-this-test")
})

test("what a reviewer spends counts toward the budget", async () => {
  const p = withPlugin(`agents: [
    { name: "writer", measures: ["tokens"], async run(ctx) {
      await ctx.exec("perl -pi -e 's/[*] box.width/* box.height/' src/shapes.js; echo >> n.txt")
      ctx.spent({ tokens: 10 })
      return { claim: { action: "mended", verdict: "goal-met" } }
    } },
    { name: "reader", run(ctx) {
      ctx.spent({ tokens: 100 })
      return { message: \`=== HERMES-LOOP REVIEW ===\\nVERDICT: revise\\nFINDING: \${ctx.budget.tokens} left\\n=== END REVIEW ===\` }
    } },
  ]`)
  await p.init(...MENDED, "--review", "reader")
  await p.cli("run", p.id, "--agent", "writer", "--max-tokens", "115")
  const { tokens, iterations, attention } = await p.status()
  expect(iterations[0].refusals[0]).toContain("105 left")
  expect([tokens, attention.map(({ text }) => text)]).toEqual([120, [expect.stringContaining("budget is used up")]])
})

test("a final check runs at a claim whose other checks pass, before any reviewer, and the agent sees its output", async () => {
  const p = project()
  await p.init(...MENDED, "--final", 'echo >> "$OUT/finals"; cat done.txt', ...reviewing("answer accept"))
  const { decision } = await p.run(
    "case $CALL in 1) claim;; 2) mend; say continue;; 3) claim;; *) touch done.txt; claim;; esac",
  )
  expect([decision, p.count(), p.count("finals"), p.count("reviews")]).toEqual(["stop:goal-met", 4, 2, 1])
  expect(p.prompt(4)).toContain("No such file")
  const { checks, attention } = await p.status()
  expect([checks.map(({ name }) => name), attention]).toEqual([["verify", "final-1", "review"], []])
})

test.each([
  ["the script of a final check", "e2e.sh", ["--final", "sh e2e.sh"]],
  ["what a source names as its judge", "wanted.txt", []],
])("bending %s is refused, and then needs approval", async (_, path, flags) => {
  const p = withPlugin(
    `sources: [{ name: "late", when: "claim", judges: ["wanted.txt"], async check(ctx) {
      return { status: (await ctx.exec("grep -qf wanted.txt src/shapes.js")).exitCode ? "fail" : "pass", summary: "" }
    } }]`,
    { "e2e.sh": "grep -q volume src/shapes.js\n", "wanted.txt": flags.length ? "area\n" : "volume\n" },
  )
  await p.init(...MENDED, ...flags)
  p.sh(`mend; echo ${flags.length ? "true" : "area"} > ${path}`)
  const first = (await p.step("goal-met", "--json")).json()
  expect([first.finishReason, first.iterations[0].refusals]).toEqual([null, [expect.stringContaining(path)]])
  const { approval } = (await p.step("goal-met", "--json")).json()
  expect(approval).toMatchObject({ state: "pending", items: [{ file: path }] })
})

test("a final check may use what the other checks build, and not an ignored file made by hand", async () => {
  const p = project()
  await p.init("--verify", "mkdir -p out; cp src/shapes.js out", "--final", "grep -rq 'width . box.height$' out")
  p.sh("echo 'width * box.height' > out/planted")
  const [{ refusals }] = (await p.step("goal-met", "--json")).json().iterations
  expect(refusals).toEqual([expect.stringMatching(/final-1.*out\/planted/)])
  p.sh("mend")
  expect((await p.step("goal-met", "--json")).json()).toMatchObject({ finishReason: "goal-met", attention: [] })
})

test("a source at a claim knows the work, and an advisory one blocks nothing", async () => {
  const p = withPlugin(`sources: [
    { name: "tip", advisory: true, check: () => ({ status: "fail", summary: "", findings: [{ message: "name it", file: "a.js" }] }) },
    { name: "late", when: "claim", async check(ctx) {
      const seen = [ctx.goal, ctx.baseCommit, ctx.baseline, await ctx.before("./src/shapes.js"), await ctx.before("no"), await ctx.diff(), ctx.attention]
      await Bun.write(process.env.OUT + "/seen", JSON.stringify(seen))
      return { status: "pass", summary: "", caveats: ["half blind"] }
    } },
  ]`)
  await p.init(...MENDED, "--goal", "Mend it")
  const { decision, proof } = await p.run("mend; claim")
  expect([decision, proof, p.prompt(1).includes("name it")]).toEqual(["stop:goal-met", "proven", true])
  const advice = [{ kind: "advice", text: "tip: name it", file: "a.js", line: null }]
  const diff = [{ path: "src/shapes.js", role: "code", patch: expect.stringContaining("box.height") }]
  const known = ["Mend it", p.sh("git rev-parse stable"), null, SHAPES["src/shapes.js"], null, diff, advice]
  expect(JSON.parse(p.read(`${p.out}/seen`))).toMatchObject(known)
  expect(await p.reportJson()).toMatchObject({
    attention: [...advice, { text: "late: half blind" }],
    touched: [{ iteration: 1, files: ["src/shapes.js"] }],
  })
})

test("a plugin that throws is shown with its file and line", async () => {
  const p = project({
    "tools/scan.ts": `const read = (text: string) => {
      return { ...JSON.parse(text) } }
    export default { name: "scan", sources: [{ name: "scan", check: async (ctx) => ({ ...read((await ctx.exec("true")).stdout) }) }] }`,
  })
  const [{ summary }] = (await p.cli("check", "--plugin", "./tools/scan.ts", "--json")).json().checks
  expect(summary).toMatch(/JSON.* \(tools\/scan\.ts:2\)$/)
})
