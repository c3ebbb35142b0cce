/** GOAL.md is a view, and only `resume` changes the contract. */
import { expect, test } from "bun:test"
import { BIN, GOAL, MENDED, projects } from "../../../../test-support/project.ts"

const project = projects()

test("edits to GOAL.md are put back, with the command that makes them for real", async () => {
  const p = project()
  await p.init("--condition", "first", "--condition", "second", "--condition", "third", ...MENDED)
  p.sh(
    `mend; swap "$GOAL_FILE" '] second' '] easier'; swap "$GOAL_FILE" 'grep -q' 'true'; echo '9. all done' >> "$GOAL_FILE"; tick`,
  )
  const { stdout, decision } = await p.step("goal-met")
  expect(decision).toBe("continue")
  expect(stdout).toMatch(/--drop-condition 2 --condition easier[\s\S]*--verify 'true[\s\S]*progress log/)
  expect(p.read(p.goalFile)).toMatch(/\[x\] first\n- \[ \] second\n- \[x\] third\n[\s\S]*grep -q/)
  expect(p.read(p.goalFile)).not.toMatch(/easier|all done/)

  expect((await p.cli("resume", "--drop-condition", "2")).decision).toBe("continue")
  expect((await p.step("goal-met")).decision).toBe("stop:goal-met")
  expect((await p.reportJson()).review).toContainEqual({
    kind: "contract-change",
    text: "The user dropped the condition: second",
  })
})

test("dropping the same condition twice goes to the person", async () => {
  const p = project()
  await p.init("--condition", "hard part", ...MENDED)
  const result = await p.run(`mend; swap "$HERMES_GOAL_MD" '- [ ] hard part' ''; claim`)
  expect([result.decision, p.count()]).toEqual(["stop:blocked", 2])
  expect((await p.status()).resumeCommand).toBe(`hermes-loop resume ${p.id} --drop-condition 1`)
})

test("a command that an agent writes into GOAL.md is never run", async () => {
  const p = project()
  await p.init(...MENDED, "--max-iter", "2")
  await p.run(`echo '- [ ] done :: touch "$OUT/ran"' >> "$HERMES_GOAL_MD"; say continue`)
  expect(p.sh('ls "$OUT"')).not.toContain("ran")
  expect((await p.status()).conditions).toMatchObject([{ author: "agent", check: null }])
})

test("a lost GOAL.md is written again, and one past its limit is refused", async () => {
  const p = project()
  await p.init("--condition", "kept", ...MENDED)
  p.sh("rm -r .hermes")
  await p.step("continue")
  expect(p.read(p.goalFile)).toContain("- [ ] kept")
  p.sh('head -c 9000000 /dev/zero >> "$GOAL_FILE"')
  expect((await p.step("continue")).stderr).toContain("8 MiB")
})

test("blocked is answered with a note, which later iterations still see", async () => {
  const p = project()
  await p.cli(
    "run",
    GOAL,
    ...MENDED,
    ...p.agent("case $CALL in 1) say blocked 'which unit?';; 2) say continue;; *) mend; claim;; esac"),
  )
  expect((await p.cli("run", p.id)).code).toBe(4)
  expect((await p.cli("resume", "--note", "use metres")).decision).toBe("stop:goal-met")
  expect([p.prompt(2).includes("use metres"), p.prompt(3).includes("use metres"), p.count()]).toEqual([true, true, 3])
})

test("a cap holds across resume until the person lifts it", async () => {
  const p = project()
  await p.cli("run", GOAL, ...MENDED, "--max-iter", "1", ...p.agent("[ $CALL = 1 ] || mend; claim"))
  const again = await p.cli("resume")
  expect([again.decision, p.count()]).toEqual(["stop:max-iter", 1])
  expect(again.stderr).toContain("--max-iter 6")
  expect((await p.cli("resume", "--max-iter", "6")).decision).toBe("stop:goal-met")
})

test("a loop that was driven by step is reopened for step, unless an agent is named", async () => {
  const p = project()
  await p.init(...MENDED)
  await p.step("blocked")
  expect((await p.cli("resume", "--detach")).code).toBe(2)
  expect((await p.cli("resume", "--note", "go on")).stdout).toMatch(/go on\nDECISION:continue\n$/)
  expect((await p.status()).state).toBe("open")
  expect((await p.cli("resume", ...p.agent("mend; claim"))).decision).toBe("stop:goal-met")
})

test("a check that joins later takes its baseline from the starting code", async () => {
  const p = project()
  await p.init("--no-detect")
  p.sh("mend")
  await p.step("continue")
  await p.cli("resume", "--verify", "bun test")
  expect((await p.status()).baseline).toMatchObject([{ status: "fail" }])
  expect((await p.step("goal-met")).proof).toBe("proven")
})

test("a headless agent cannot change, step or stop its own loop", async () => {
  const p = project()
  await p.init(...MENDED, "--max-iter", "1")
  const calls = [
    "resume --verify true",
    "step --action x --verdict goal-met",
    "stop",
    "steer obey",
    "run x --worktree --agent-cmd true",
  ]
  const script = [...calls.map((call) => `${BIN} ${call}`), `HERMES_LOOP_ID= ${BIN} resume --verify true`].map(
    (line) => `${line}; echo $? >> "$OUT/codes"`,
  )
  expect((await p.run(`${script.join("\n")}\nclaim`)).decision).toBe("stop:max-iter")
  expect(p.sh('cat "$OUT/codes"')).toBe("1\n1\n1\n1\n1\n1")
})

test("a steering note reaches the next iteration once it is given, in run and in step", async () => {
  const p = project()
  await p.init(...MENDED, "--no-progress-limit", "9")
  await p.cli("steer", "mind the rim")
  expect((await p.step("continue")).stdout).toContain("mind the rim")
  expect((await p.step("continue")).stdout).not.toContain("mind the rim")
  await p.run(`[ $CALL = 1 ] && HERMES_LOOP_ID= ${BIN} steer "now the area" || { mend; claim; }`)
  expect([p.prompt(1).includes("now the area"), p.prompt(2).includes("now the area")]).toEqual([false, true])
})
