import { expect, test } from "bun:test"
import { projects } from "../../../../test-support/project.ts"
import { field, filesOn, NAMED, PLAN, plan, tasksOf, WRITE } from "./support.ts"

const project = projects()

test.each([[[]], [["--worktree"]]])("a stuck task holds up only those that need it, %p", async (flags) => {
  const p = project({
    "plan.md": `# Files
## Task 1: Write one
- [ ] It is tidy
- [ ] Manually check the print-out
## Task 2: Write two
Words.
## Task 3: Write three
Depends on: none
## Ideas
- Write four
`,
  })
  const script = `${NAMED}; if [ $CALL = 1 ]; then touch half; say blocked; else ${WRITE}; fi`
  const stopped = await plan(p, script, "--verify", "true", ...flags)
  expect([stopped.code, ...tasksOf(stopped)]).toEqual([4, "1 blocked", "3 goal-met"])
  expect(filesOn(p, field(stopped, "BRANCH"))).toEqual(["plan.md", "three"])
  const id = field(stopped, "PLAN_ID")
  const view = (await p.cli("status", id, "--json")).json()
  expect(view.tasks.map(({ heldUpBy }) => heldUpBy)).toEqual([[], [1], []])
  expect(filesOn(p, view.tasks[0].loop.branch)).toContain("half")
  for (const report of [
    stopped.stderr,
    p.read(field(stopped, "REPORT_HTML")),
    (await p.cli("report", id, "--format", "markdown", "--output", "-")).stdout,
  ])
    for (const told of ["held up by task 1", "Manually check the print-out", "Ideas"]) expect(report).toContain(told)

  const done = await p.cli("plan", "plan.md", "--note", "in euros")
  expect([done.decision, ...tasksOf(done)]).toEqual(["stop:goal-met", "1 goal-met", "2 goal-met"])
  expect(filesOn(p, field(done, "BRANCH"))).toEqual(["one", "plan.md", "three", "two"])
  for (const told of ["in euros", view.tasks[0].loop.branch]) expect(p.prompt(3)).toContain(told)
})

test("a checkpoint calls its agent only if a check fails, and the closing commands must pass at the end", async () => {
  const checkpoint = (n: number) => `- [ ] ${n}. Checkpoint - Ensure all tests pass\n`
  const p = project({
    "plan.md": `# P\n- [ ] 1. Write one\n${checkpoint(2)}${checkpoint(3)}## Verification\n\`grep -q ok last\`\n`,
  })
  const done = await plan(
    p,
    "if [ $CALL = 1 ]; then touch one; else echo ok > last; fi; claim",
    "--verify",
    "test -e one",
  )
  expect([p.count(), ...tasksOf(done)]).toEqual([2, "1 goal-met", "2 goal-met", "3 goal-met"])
  expect(filesOn(p, field(done, "BRANCH"))).toContain("last")
  const { tasks } = (await p.cli("status", field(done, "PLAN_ID"), "--json")).json()
  expect(tasks.map(({ loop }) => loop.proof !== null)).toEqual([true, false, true])
})

test.each([
  ["a command confirms that", "- [ ] One is there :: test -e one", "goal-met"],
  ["only the agent says so", "- [ ] One is there", "unreviewed"],
])("a task has nothing to change, and %s", async (_, box, outcome) => {
  const p = project({ "plan.md": `# P\n## Task 1: Write one\n- [ ] Written\n## Task 2: Keep one\n${box}\n` })
  const done = await plan(p, "touch one; claim", "--verify", "test -e one")
  const id = field(done, "PLAN_ID")
  const view = (await p.cli("status", id, "--json")).json()
  expect([view.proof, view.outcome.kind]).toEqual(["proven", outcome])
  const body = p.read(field(await p.cli("propose", id), "PR_BODY"))
  for (const report of [done.stderr, body])
    expect(/nothing was needed:?\s+(- )?Task 2: Keep one/.test(report)).toBe(outcome === "unreviewed")
})

test("a plan whose closing commands no task ran is not proven", async () => {
  const closing = "## Verification\n`grep -q ok last`\n"
  const p = project({ "plan.md": `# P\n- [ ] Write one\n- [ ] Write two\n${closing}` })
  await plan(p, "if [ $CALL = 1 ]; then touch one; claim; else say blocked; fi", "--verify", "test -e one")
  await Bun.write(`${p.dir}/plan.md`, `# P\n- [ ] Write one\n${closing}`)
  const done = await p.cli("plan", "plan.md")
  expect([done.decision, field(done, "PROOF")]).toEqual(["stop:goal-met", "unverified"])
  expect(done.stderr).toMatch(/not done or run\s+- grep -q ok last/)
})

test("a plan's page catches up while a task runs", async () => {
  const p = project({ "plan.md": PLAN.replace(/### Task 3.*/s, "") })
  const page = ".hermes/loops/plan-*/report.html"
  const waits = `for _ in $(seq 600); do grep -q "1 of 2 tasks done" ${page} && break; sleep 0.1; done`
  await plan(p, `if [ $CALL = 2 ]; then ${waits}; cp ${page} "$OUT/page"; fi; ${WRITE}`)
  expect(p.read(`${p.out}/page`)).toContain("1 of 2 tasks done")
})

test("a limit that a later task would hit is found before the first starts", async () => {
  const boxes = Array.from({ length: 201 }, (_, n) => `- [ ] box ${n}`).join("\n")
  const p = project({ "plan.md": `## Task 1: A\n- [ ] a\n## Task 2: B\n${boxes}\n` })
  for (const refused of [await p.cli("plan", "plan.md", "--dry-run"), await plan(p, WRITE)])
    expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("Task 2 (Task 2: B)")])
  expect(p.sh("git branch")).toBe("* stable")
})

test("Backlog.md's finished tasks are not done again, and the others build on those that they need", async () => {
  const task = (n: number, title: string, status: string, needs: string) =>
    `---\nid: task-${n}\ntitle: ${title}\nstatus: ${status}\ndependencies: [${needs}]\n---\n## Acceptance Criteria\n- [ ] #1 It is tidy\n`
  const p = project({
    "backlog/completed/task-1 - Old.md": task(1, "Old", "Done", ""),
    "backlog/tasks/task-2 - Two.md": task(2, "Write two", "To Do", "task-1, task-4"),
    "backlog/tasks/task-3 - Three.md": task(3, "Write three", "Done", ""),
    "backlog/tasks/task-4 - Four.md": task(4, "Write four", "To Do", "task-3"),
  })
  const done = await p.cli("plan", "backlog/tasks", "--verify", "true", ...p.agent(WRITE))
  expect(filesOn(p, field(done, "BRANCH"))).toEqual(["backlog", "four", "two"])
  expect(p.prompt(1)).toContain("# Write four")
})

test("a later task that takes in the base is not blamed for the test changes there", async () => {
  const suite = (expected: string) =>
    `import { expect, test } from "bun:test"\ntest("a", () => expect(${expected}).toBe(${expected}))\n`
  const p = project({
    "plan.md": PLAN.replace(/### Task 3.*/s, ""),
    "a.test.ts": suite("1"),
    "b.test.ts": suite("2"),
    one: "",
  })
  const script = `${NAMED}; if [ $CALL = 2 ]; then say blocked; else ${WRITE}; fi`
  const stopped = await plan(p, script, "--verify", "bun test")
  const branch = field(stopped, "BRANCH")
  p.sh(
    `git switch -q stable && git rm -q b.test.ts && echo theirs > one && git commit -qam "Drop b" && git switch -q ${branch}`,
  )
  p.sh("git merge -q stable || { echo both > one; git commit -qam Merge; }")
  const done = await p.cli("plan", "plan.md")
  expect([done.decision, field(done, "APPROVAL"), p.count()]).toEqual(["stop:goal-met", "", 3])
})

test("draft keeps only the plan, sends one that cannot be read back once, and overwrites nothing", async () => {
  const p = project({ README: "" })
  await Bun.write(`${p.out}/good.md`, PLAN)
  const cycle = `printf '## Task 1: A\\nDepends on: 7\\n' > "$HERMES_PLAN_MD"`
  const draft = (script: string) => p.cli("draft", "Three files", "--output", "docs/plan.md", ...p.agent(script))
  const failed = await draft(cycle)
  expect([failed.code, p.count(), p.read(/It is in (.*)/.exec(failed.stderr)[1])]).toEqual([
    1,
    2,
    expect.stringContaining("Task 1: A"),
  ])
  expect(p.prompt(2)).toContain('depends on "7"')

  const done = await draft(`echo junk > README; cp "$OUT/good.md" "$HERMES_PLAN_MD"`)
  for (const told of ["Task 3: Write three", "hermes-loop plan docs/plan.md"]) expect(done.stdout).toContain(told)
  expect([p.read("docs/plan.md"), p.sh("git status --short --branch")]).toEqual([PLAN, "## stable\n?? docs/"])
  expect([(await draft("true")).stderr, p.count()]).toEqual([expect.stringContaining("overwrites no file"), 3])
  const printed = await p.cli(
    "draft",
    "Three files",
    "--output",
    "-",
    ...p.agent(`cp "$OUT/good.md" "$HERMES_PLAN_MD"`),
  )
  expect(printed.stdout.trim()).toBe(PLAN.trim())
})
