import { expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { isAlive, projects, SHAPES } from "../../../../test-support/project.ts"
import { field, filesOn, NAMED, PLAN, plan, tasksOf, WRITE } from "./support.ts"

const project = projects()

test("tasks build on each other in one worktree, each told of the plan and of those before it", async () => {
  const p = project({ README: "" }).write({ "plan.md": PLAN })
  const script = `echo "call $CALL was here" > "$HERMES_NOTES_MD"; ${WRITE}`
  const done = await plan(
    p,
    script,
    "--worktree",
    "--setup",
    "echo >> $OUT/setups",
    "--notify",
    "echo $HERMES_LOOP_ID >> $OUT/told",
  )
  const id = field(done, "PLAN_ID")
  expect([done.code, done.decision, ...tasksOf(done)]).toEqual([
    0,
    "stop:goal-met",
    "1 goal-met",
    "2 goal-met",
    "3 goal-met",
  ])
  expect(filesOn(p, field(done, "BRANCH"))).toEqual(["README", "one", "three", "two"])
  expect([p.count("setups"), p.read(`${p.out}/told`), p.sh("git status --short --branch")]).toEqual([
    1,
    `${id}\n`,
    "## stable\n?? plan.md",
  ])
  for (const told of ["task 2 of 3", "Task 3: Write three", "Task 1: Write one: Wrote one", "call 1 was here"])
    expect(p.prompt(2)).toContain(told)

  const view = (await p.cli("status", id.slice(-6), "--json")).json()
  expect(view.tasks.map(({ done, loop }) => [done, existsSync(loop.report)])).toEqual(Array(3).fill([true, true]))
  expect((await p.cli("status")).stdout).toContain(id)

  expect((await p.cli("discard", view.tasks[1].loop.id)).stderr).toContain(`hermes-loop discard ${id}`)
  expect((await p.cli("discard", id)).code).toBe(0)
  expect([p.sh("git branch"), p.sh("git worktree list | wc -l")]).toEqual(["* stable", "1"])
})

test("after kill -9 the same command goes on, and an agent's ticks skip no task", async () => {
  const p = project({ "plan.md": PLAN })
  const args = ["plan", "plan.md", ...p.agent(`if [ $CALL = 2 ]; then swap plan.md '[ ]' '[x]'; hang; fi; ${WRITE}`)]
  const first = p.spawn(args)
  const child = await p.pid()
  expect((await p.cli(...args)).stderr).toContain("is running")
  first.child.kill("SIGKILL")
  const id = field(await first.result, "PLAN_ID")
  expect((await p.cli("status", id, "--json")).json().state).toBe("interrupted")

  const done = await p.cli(...args)
  expect([field(done, "PLAN_ID"), done.decision, ...tasksOf(done)]).toEqual([
    id,
    "stop:goal-met",
    "2 goal-met",
    "3 goal-met",
  ])
  expect(done.stderr).toContain("were ticked while an agent was at work")
  expect([p.count(), isAlive(child)]).toEqual([4, false])
})

test("a plan that was edited after a stop keeps what is finished, and builds on nothing that no gate passed", async () => {
  const p = project({ README: "" }).write({ "plan.md": PLAN })
  const script = `${NAMED}; if [ $NAME = two ]; then touch half; say blocked; else ${WRITE}; fi`
  const stopped = await plan(p, script)
  expect([stopped.code, ...tasksOf(stopped)]).toEqual([4, "1 goal-met", "2 blocked"])

  p.sh("git switch -q stable")
  p.write({
    "plan.md": "# Files\n## 1. Write four\n- [ ] a\n## 2. Write one\n- [ ] b\n## 3. Write two\n- [x] It is tidy\n",
  })
  const done = await p.cli("plan", "plan.md", "--note", "in capitals")
  expect([done.decision, ...tasksOf(done)]).toEqual(["stop:goal-met", "1 goal-met"])
  expect(filesOn(p, field(done, "BRANCH"))).toEqual(["README", "four", "one"])
  expect(p.prompt(3)).toContain("in capitals")
})

test("a plan does not go on with a changed config until --reload-config accepts it", async () => {
  const p = project({ "plan.md": PLAN, "hermes-loop.config.js": "export default {}" })
  expect(tasksOf(await plan(p, `if [ $CALL = 1 ]; then say blocked; else ${WRITE}; fi`))).toEqual(["1 blocked"])
  p.write({ "hermes-loop.config.js": "export default { maxIter: 9 }" })
  expect((await p.cli("plan", "plan.md")).stderr).toContain("hermes-loop.config.js has changed")
  expect((await p.cli("plan", "plan.md", "--reload-config")).decision).toBe("stop:goal-met")
})

test("a detached plan is stopped with its agent, and waited for", async () => {
  const p = project({ "plan.md": PLAN })
  const started = await plan(p, `if [ $CALL = 2 ]; then hang; fi; ${WRITE}`, "--detach")
  const [id, child] = [field(started, "PLAN_ID"), await p.pid()]
  const waiting = p.cli("wait", id)
  expect((await p.cli("stop", id)).decision).toBe("stop:user-stop")
  const waited = await waiting
  expect([waited.code, isAlive(child), ...tasksOf(waited)]).toEqual([5, false, "1 goal-met", "2 user-stop"])
})

test("a budget covers the whole plan, and every call of it", async () => {
  const spender = `export default { name: "spender", agents: [{ name: "spender", measures: ["costUsd"], async run(ctx) {
    await ctx.exec('touch one $HERMES_LOOP_ID; sed -i "s/\\\\[ ]/[x]/" "$HERMES_GOAL_MD"')
    ctx.spent({ costUsd: 1 })
    return { claim: { action: "spent", verdict: "goal-met" } }
  } }] }`
  const p = project({ "plan.md": PLAN, "spender.js": spender })
  const stopped = await p.cli("plan", "plan.md", "--plugin", "./spender.js", "--agent", "spender", "--max-cost", "1.5")
  expect([stopped.code, stopped.decision, ...tasksOf(stopped)]).toEqual([3, "stop:budget", "1 goal-met", "2 goal-met"])
  expect(tasksOf(await p.cli("plan", "plan.md"))).toEqual([])
  expect(tasksOf(await p.cli("plan", "plan.md", "--max-cost", "4"))).toEqual(["3 goal-met"])
})

test("in a folder, a goal that fails does not end the others, and only it runs again", async () => {
  const p = project({
    "goals/1.md": "Write one",
    "goals/2.md": "Write two",
    "goals/10.md": "Write ten",
    "goals/README.md": "No goal",
  })
  const args = [
    "plan",
    "goals",
    "--jobs",
    "2",
    ...p.agent(
      `if grep -q 'Write one' "$HERMES_GOAL_MD" && [ ! -e "$OUT/go" ]; then say blocked; else touch $$; claim; fi`,
    ),
  ]
  const first = await p.cli(...args)
  expect([first.decision, field(first, "BRANCH"), ...tasksOf(first).sort()]).toEqual([
    "stop:blocked",
    "",
    "1 blocked",
    "2 goal-met",
    "3 goal-met",
  ])
  p.write({ "goals/1.md": "Write one\n\nIn capitals." }).sh('touch "$OUT/go"')
  const second = await p.cli(...args)
  expect([second.decision, ...tasksOf(second)]).toEqual(["stop:goal-met", "1 goal-met"])
  expect(p.prompt(4)).toContain("In capitals.")
})

test("loops side by side sit out one usage limit together", async () => {
  const limited = `const calls = []
  export default { name: "limited", agents: [{ name: "limited", async run(ctx) {
    calls.push(Date.now())
    await Bun.write(process.env.OUT + "/times", JSON.stringify(calls))
    if (calls.length === 1) return { failure: { kind: "limit", message: "used up", resetsAt: calls[0] + 4000 } }
    await ctx.exec("touch $HERMES_LOOP_ID")
    return { claim: { action: "wrote", verdict: "goal-met" } }
  } }] }`
  const p = project({ "goals/1.md": "One", "goals/2.md": "Two", "limited.js": limited })
  // Whichever is set up second goes on only once the first has met the limit.
  const setup = 'mkdir "$OUT/first" || until [ -e "$OUT/times" ]; do sleep 0.1; done'
  const done = await p.cli(
    "plan",
    "goals",
    "--jobs",
    "2",
    "--setup",
    setup,
    "--plugin",
    "./limited.js",
    "--agent",
    "limited",
  )
  const [first, ...later] = JSON.parse(p.read(`${p.out}/times`))
  expect([done.decision, ...later.map((time) => time >= first + 4000)]).toEqual(["stop:goal-met", true, true])
})

test("an earlier task's tests guard it, a pending approval holds up nothing, and one approve settles it", async () => {
  const p = project({ ...SHAPES, "plan.md": "- [ ] Mend area\n- [ ] Halve the rim\n- [ ] Write three\n" })
  const script = `case $CALL in
    1) mend; claim ;;
    2) swap src/shapes.js '2 * (' '('; swap test/rim.test.js 'toBe(6)' 'toBe(3)'; tick
       printf '=== HERMES-LOOP REPORT ===\\nVERDICT: goal-met\\nACTION: Halved it\\nTEST-CHANGES: half is asked for\\n' ;;
    3) swap src/shapes.js 'box.width * box.height' 'box.width * box.width'; claim ;;
    4) mend; touch three; claim ;;
  esac`
  const night = await plan(p, script)
  const id = field(night, "PLAN_ID")
  expect([night.code, field(night, "APPROVAL"), p.count(), ...tasksOf(night)]).toEqual([
    4,
    "pending",
    4,
    "1 goal-met",
    "2 blocked",
    "3 goal-met",
  ])
  expect((await p.cli("propose", id)).stderr).toContain("awaits your approval")

  const approved = await p.cli("approve", id)
  expect([approved.code, approved.decision]).toEqual([0, "stop:goal-met"])
  expect(approved.stdout).toMatch(/Task 2: Halve the rim[\s\S]*half is asked for/)
  expect(p.read(field(await p.cli("propose", id), "PR_BODY"))).toMatch(/Approved by a person[\s\S]*half is asked for/)
})

test("a tick in the goal file counts as one in GOAL.md", async () => {
  const p = project({ "goal.md": "# Files\n- [ ] one\n- [ ] two\n" })
  const script = `touch $CALL; if [ $CALL = 1 ]; then swap goal.md '[ ] one' '[x] one'; else swap goal.md '[ ]' '[x]'; fi; say goal-met`
  const done = await p.cli("run", "--goal-file", "goal.md", "--worktree", ...p.agent(script))
  expect([done.decision, p.count()]).toEqual(["stop:goal-met", 2])
})

test("a task starts from the tests' run that the one before ended with, and a linter runs anew", async () => {
  const p = project({ "plan.md": PLAN })
  const counted = (name: string) =>
    `[ "$PWD" != '${p.dir}' ] || echo $(ls one two three 2>/dev/null) . >> ${p.out}/${name}`
  const tap = `${counted("tests")}; echo 1..1; echo ok 1 sees $(ls | wc -l) files`
  const done = await plan(p, WRITE, "--verify", tap, "--lint", counted("lints"))
  expect(done.decision).toBe("stop:goal-met")
  expect(p.read(`${p.out}/tests`)).toBe(".\none .\none two .\none three two .\n")
  expect(p.count("lints")).toBe(6)
})
