/** Tests that the agent did not write. */
import { expect, test } from "bun:test"
import { GOAL, projects, SHAPES, until } from "../../../../test-support/project.ts"
import { CLAMP, counted, HEAD, NEGATIVE, STRIP, writing } from "./support.ts"

const project = projects()
const examining = (script: string) => ["--verify", "bun test", "--exam-cmd", counted("exams", script)]
const EXAM = writing("test/exam.test.js", HEAD + NEGATIVE + STRIP)

test("an exam is written once, outlives a kill, shows only what fails, and can be taken at the end", async () => {
  const p = project()
  const notes = `printf '=== HERMES-LOOP EXAM ===\\nNOTE: units are open\\n=== END EXAM ===\\n'`
  const { stderr } = await p.init(...examining(`${EXAM}echo 'export const x = 1' > src/own.js; ${notes}`))
  expect(stderr).toMatch(/units are open[\s\S]*Left out of the exam.*src\/own.js/)

  const { child, result } = p.spawn(["run", p.id, ...p.agent("hang")])
  await p.pid()
  child.kill("SIGKILL")
  await result
  const done = await p.run(`mend; grep -rl 'negative side' . --exclude-dir=.git --exclude-dir=.hermes >> "$OUT/seen"
    [ $CALL = 3 ] && ${CLAMP}; claim`)
  expect([done.decision, p.count("exams"), p.count("seen")]).toEqual(["stop:goal-met", 1, 0])
  expect(p.prompt(3)).toContain("width: -1, height: 2")
  expect(p.prompt(3)).not.toContain("a strip")

  const { exam, examDetail, confirmedBy } = await p.status()
  expect([exam, confirmedBy.includes("exam")]).toEqual([{ tests: 2, failed: [] }, true])
  expect(p.sh("git log --all -p")).not.toContain("negative side")
  p.sh(examDetail.takeCommand)
  expect(p.read("test/exam.test.js")).toBe(HEAD + NEGATIVE + STRIP)
})

test("an examiner tries its tests in the lab, with --prepare and --disposable, and goes on where a kill left it", async () => {
  const p = project()
  const reached: string[] = []
  const serve = (name: string) =>
    Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(`${reached.push(name)}`) })
  await using own = serve("own")
  await using spare = serve("spare")
  const trying = `test("tries", async () => {
    for (const url of ["${own.url}", "${spare.url}"]) await fetch(url).catch(() => {})
    expect(process.env.READY).toBe("yes") })\n`
  const script = `[ $N = 1 ] && { ${writing("test/exam.test.js", HEAD + NEGATIVE + trying)}sleep 170; }
    sh -c "$(sed -n 's/^Try yours with .\\(.*try-tests.sh\\).*/\\1/p' "$OUT/exams-2")" > "$OUT/tried"`
  const lab = ["--prepare", 'echo READY=yes >> "$HERMES_ENV"', "--disposable", `127.0.0.1:${spare.port}`]
  const { child, result } = p.spawn(["init", "--goal", GOAL, ...lab, ...examining(script)])
  await until(() => p.sh("cat .git/hermes-loop/*/draft-*.json || true").includes("tries"), "the draft")
  child.kill("SIGKILL")
  await result
  await p.init(...lab, ...examining(script))
  expect(p.sh("find .git -name 'draft-*'")).toBe("")
  expect(p.read(`${p.out}/exams-2`)).toMatch(/were cut off[^#]*- test\/exam.test.js/)
  expect(p.read(`${p.out}/tried`)).toMatch(/FAIL .*negative side[\s\S]*PASS .*tries/)
  expect(reached).toEqual(["spare"])
})

test("only a test that was shown can be disputed, and the person's no puts it back in force", async () => {
  const p = project()
  await p.init("--max-iter", "9", ...examining(EXAM))
  p.sh("mend")
  expect((await p.step("goal-met", "--dispute", "unseen")).decision).toBe("continue")
  const { approval } = (await p.step("goal-met", "--dispute", "sides are never negative", "--json")).json()
  expect(approval.items).toMatchObject([{ kind: "disputed-test", reason: "sides are never negative" }])
  await p.cli("resume", p.id, "--note", "the test is right")
  expect((await p.step("goal-met")).decision).toBe("continue")
})

test("a plugin's exam works with a runner that names no tests, if the check is seen to read it", async () => {
  const examiner = (folder: string) => `{ name: "${folder}", write: async (ctx) => {
    await Bun.write(ctx.cwd + "/${folder}/exam_test.sh", "grep -q 'width . box.height$' src/shapes.js\\n") } }`
  const p = project({
    ...SHAPES,
    "checks/first_test.sh": "true\n",
    "hermes-loop.config.ts": `export default { plugins: [{ name: "mine", examiners: [${examiner("checks")}, ${examiner("unread")}] }] }`,
  })
  await p.init("--verify", "for one in checks/*.sh; do sh $one || exit 1; done")
  expect((await p.step("goal-met")).stdout).toContain("checks/exam_test.sh")
  p.sh("mend")
  const { exam, attention, proof } = (await p.step("goal-met", "--json")).json()
  expect([exam, proof]).toEqual([{ tests: 1, failed: [] }, "proven"])
  expect(attention.map(({ text }) => text)).toContainEqual(expect.stringContaining("No test of the exam ran"))
})

test("with no sandbox, no examiner is paid", async () => {
  const p = project()
  p.env.HERMES_LOOP_SANDBOX = "none"
  const { code, stderr } = await p.cli("init", "--goal", "Mend it", ...examining(EXAM))
  expect([code, p.count("exams")]).toEqual([2, 0])
  expect(stderr).toContain("only in a sandbox")
})

test("check --base holds a branch against a goal, and has no tick for one that nobody read", async () => {
  const p = project()
  p.sh(`git checkout -qb work; mend; git commit -qam mend`)
  const checked = await p.cli("check", "--base", "stable", "--goal", "Mend area", "--json", ...examining(EXAM))
  expect([checked.code, checked.json().exam.failed]).toEqual([3, ["test/exam.test.js › a negative side gives no area"]])
  expect((await p.cli("check", "--base", "stable", ...examining(EXAM))).stderr).toContain("--goal")
  expect((await p.cli("check", "--base", "stable", "--verify", "true")).stdout).not.toMatch(/✓ (Goal|Proof)/)
})
