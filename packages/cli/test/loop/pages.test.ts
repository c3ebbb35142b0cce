/** The page that each operation leaves, in a real browser, against the commands that it offers. */
import { afterAll, expect } from "bun:test"
import { existsSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import type { Browser } from "playwright-core"
import { BIN, GOAL, MENDED, projects, until } from "../../../../test-support/project.ts"
import { needs } from "../../../../test-support/tools.ts"
import { launch } from "../../../plugins/test/reports/browser.ts"
import { field, NAMED, PLAN, plan, WRITE } from "../plan/support.ts"
import { serve } from "../serve/support.ts"

const test = needs("chromium")
const make = projects()
let browser: Browser | undefined
afterAll(() => browser?.close())

const PHONE = { width: 390, height: 844 }
const FEES = {
  "fees.js": `${"// A line that comes first.\n".repeat(80)}exports.fee = () => 5\n`,
  "fees.test.js": `require("node:test")("fee", () => require("node:assert").equal(require("./fees.js").fee(), 5))\n`,
}
const RAISE = `swap fees.js 5 6; swap fees.test.js 5 6; tick
printf '=== HERMES-LOOP REPORT ===\\nACTION: raised it\\nVERDICT: goal-met\\nTEST-CHANGES: the fee went up\\n=== END REPORT ===\\n'`
const YES = "Yes: accept these changes"
const NO = "No: say what to do instead"
const PROPOSE = "Prepare a pull request"

/** A project in whose shell the copied commands find `hermes-loop`. */
const project = (files?) => {
  const p = make(files)
  symlinkSync(BIN, join(p.env.HOME, "hermes-loop"))
  p.env.PATH = `${p.env.HOME}:${p.env.PATH}`
  return p
}

/** Opens the file as it lies there, and checks its headline and the labels of its commands. */
const open = async (p, id, headline, labels) => {
  browser ??= await launch()
  const page = await browser.newPage({ viewport: PHONE, offline: true })
  await page.goto(Bun.pathToFileURL(join(p.dir, ".hermes/loops", id, "report.html")).href)
  expect(await page.locator("#outcome").textContent()).toContain(headline)
  expect(await page.locator(".command > b").allTextContents()).toEqual(labels)
  expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true)
  const line = (name) => page.getByRole("group", { name, exact: true }).locator("code").textContent()
  return { page, line, run: async (name) => p.sh(await line(name)), text: await page.locator("main").textContent() }
}

const isInSight = async (locator) => {
  const { y } = await locator.boundingBox()
  return y >= 0 && y < PHONE.height
}

const awaitingApproval = async (...flags) => {
  const p = project(FEES)
  const held = `[ $CALL = 1 ] || hang; ${RAISE}`
  const { decision } = await p.cli("run", "Raise the fee", "--verify", "node --test", ...p.agent(held), ...flags)
  expect(decision).toBe("stop:blocked")
  return p
}

test("a loop has a page from its start, which an iteration leaves alone, and Stop and Resume work", async () => {
  const p = project()
  await p.init(...MENDED)
  const file = join(p.dir, ".hermes/loops", p.id, "report.html")
  const written = Bun.file(file).lastModified
  await p.step("continue")
  expect(Bun.file(file).lastModified).toBe(written)
  await (await open(p, p.id, "Still open", ["Stop"])).run("Stop")
  await p.cli("report", p.id, "--format", "markdown")
  await (await open(p, p.id, "Stopped on request", ["Resume", "Discard"])).run("Resume")
  await open(p, p.id, "Still open", ["Stop"])
  expect(existsSync(file.replace(/html$/, "md"))).toBe(false)
})

test("a no takes the question off the page, and an interruption is shown", async () => {
  const p = await awaitingApproval()
  const { child, result } = p.spawn(["resume", p.id, "--note", "Keep the fee"])
  await until(() => p.count("child.pid") > 0, "the agent to start")
  await open(p, p.id, "Still running", ["Follow", "Stop"])
  child.kill("SIGINT")
  await result
  await open(p, p.id, "Interrupted", ["Resume", "Stop"])
})

test("the page of a driver that was killed is put right by a wait", async () => {
  const p = project()
  await p.init(...MENDED)
  const { child, result } = p.spawn(["run", p.id, ...p.agent("hang")])
  await p.pid()
  child.kill("SIGKILL")
  await result
  expect((await p.cli("wait", p.id)).code).toBe(1)
  await open(p, p.id, "Interrupted", ["Resume", "Stop"])
})

test("a yes is a link away, is refused after a further commit, and leads to a merge once that is undone", async () => {
  const p = await awaitingApproval()
  const asking = await open(p, p.id, "Needs your approval", [YES, NO, "Review", "Discard"])
  await asking.page.getByRole("link", { name: "Go to your decision" }).click()
  expect(await isInSight(asking.page.getByRole("group", { name: YES }))).toBe(true)

  expect(await asking.line(YES)).toEndWith(`--digest ${(await p.status()).approval.digest}`)

  p.sh("echo more > more; git add more; git commit -qm 'Add more'")
  await expect(asking.run(YES)).rejects.toThrow("has changed since")
  expect((await open(p, p.id, "Cannot be approved", ["Resume", "Review", "Discard"])).text).toContain("Add more")

  p.sh("git reset -q --hard HEAD~")
  await asking.run(YES)
  const met = await open(p, p.id, "", ["Review", "Merge", PROPOSE, "Discard"])
  await met.page.getByRole("link", { name: "Changes that you approved" }).click()
  expect(await isInSight(met.page.locator("#approved > h2"))).toBe(true)
  expect(await met.run("Review")).toContain("+exports.fee = () => 6")
  expect(await met.page.locator("footer").textContent()).toContain(p.sh("git rev-parse --short=12 HEAD"))

  const file = join(p.dir, ".hermes/loops", p.id, "report.html")
  const written = Bun.file(file).lastModified
  await p.status()
  expect(Bun.file(file).lastModified).toBe(written)
  p.sh("swap fees.js 6 7; git commit -qam 'Raise it further'")
  await p.status()
  await open(p, p.id, "the branch has changed", ["Review", "Discard"])
  await met.run("Merge")
  expect(p.sh("git show stable:fees.js")).toContain("=> 6")
})

test("a discarded loop says so everywhere, and its page brings the work back", async () => {
  const p = await awaitingApproval("--worktree")
  await p.cli("report", p.id, "--format", "markdown")
  await (await open(p, p.id, "Needs your approval", [YES, NO, "Review", "Discard"])).run("Discard")
  const kept = `refs/hermes-loop/${p.id}/discarded`
  const discarded = await open(p, p.id, "Discarded", ["Bring the branch back"])
  const shown = [discarded.text, p.read(`.hermes/loops/${p.id}/report.md`), (await p.cli("status", p.id)).stdout]
  for (const text of shown) {
    expect(text).toContain(kept)
    expect(text).not.toContain("hermes-loop approve")
  }
  expect((await p.cli("status")).stdout).toMatch(/discarded/i)
  expect((await p.cli("approve", p.id)).stderr).toContain("not waiting for an approval")
  await discarded.run("Bring the branch back")
  expect(p.sh(`git show loop/${p.id}:fees.js`)).toContain("=> 6")
  expect((await p.status()).outcome.kind).toBe("approval")
})

test("a link to a flagged line lands on that line, which is marked", async () => {
  const p = project()
  const script = `mend; seq -f '// %g' 300 >> src/shapes.js; echo '// @ts-ignore' >> src/shapes.js; claim`
  await p.cli("run", GOAL, ...MENDED, ...p.agent(script))
  const { page } = await open(p, p.id, "Goal met", ["Review", "Merge", PROPOSE, "Discard"])
  await page.getByRole("link", { name: "src/shapes.js:303" }).first().click()
  const line = page.locator(":target")
  expect(await line.textContent()).toBe("+// @ts-ignore")
  expect(await isInSight(line)).toBe(true)
  expect(await line.evaluate((element) => getComputedStyle(element).boxShadow)).not.toBe("none")
})

test("a plan's page has its tasks' flags and the only Merge, and follows its branch", async () => {
  const p = project({ "plan.md": PLAN })
  // The driver rests between two writes of the page, so the second task waits for it.
  const caughtUp = `until [ $CALL != 2 ] || grep -q "1 of 3" .hermes/loops/plan-*/report.html; do sleep 0.1; done`
  const copy = `${caughtUp}; cp .hermes/loops/plan-*/report.html "$OUT/during-$CALL.html"`
  const id = field(await plan(p, `${copy}; ${NAMED}; echo '/* eslint-disable */' > "$NAME.js"; ${WRITE}`), "PLAN_ID")
  expect(p.read(join(p.out, "during-2.html"))).toContain("1 of 3 tasks done")
  const ready = await open(p, id, "", ["Review", "Merge", PROPOSE, "Discard"])
  expect(ready.text).toMatch(/New suppressions.*Task 2 .*two\.js:1/s)
  expect(ready.text).not.toContain("Nothing was flagged")
  const server = await serve(p)
  const live = await (await fetch(server.url + id)).text()
  server.child.kill()
  for (const part of ["two.js:1", `git merge ${p.sh("git rev-parse --short=12 HEAD")}`]) expect(live).toContain(part)
  expect((await p.cli("status", id)).stdout).toContain("git merge loop/")

  const second = (await p.cli("status", id, "--json")).json().tasks[1].loop.id
  const task = await open(p, second, "", ["Review"])
  expect(await task.run("Review")).toContain("b/two.js")
  await task.page.getByRole("link", { name: "Plan", exact: true }).click()
  await task.page.waitForURL(`**/${id}/report.html`)

  p.sh("echo more > more; git add more; git commit -qm 'Add more'")
  await p.cli("status", id)
  expect((await open(p, id, "the branch has changed", ["Review", "Discard"])).text).toContain("Add more")
  p.sh("git reset -q --hard HEAD~")
  await ready.run("Merge")
  expect(p.sh("git ls-tree --name-only stable")).toMatch(/one.*three.*two/s)
  await p.cli("report", id)
  expect((await open(p, id, "", [])).text).toContain("merged into stable")
  expect((await open(p, second, "", [])).text).toContain("merged into stable")
  expect((await p.cli("status", second, "--json")).json().branchState).toMatchObject({
    state: "merged",
    name: "stable",
  })
})

test("a yes on a task's page reaches its plan's, and discarding the plan reaches its tasks'", async () => {
  const tasks = "# Fees\n\n- [ ] Raise the fee\n- [ ] Write notes\n"
  const p = project({ ...FEES, "plan.md": tasks })
  const script = `if [ $CALL = 1 ]; then ${RAISE}; else echo notes > notes; claim; fi`
  const id = field(await plan(p, script, "--verify", "node --test"), "PLAN_ID")
  await open(p, id, "Needs your approval", [NO, "Yes: accept the changes of every task", "Review", "Discard"])
  const first = (await p.cli("status", id, "--json")).json().tasks[0].loop.id
  const task = await open(p, first, "Needs your approval", [YES, NO, "Review"])
  expect(await task.line(NO)).toContain(`git switch loop/${first} && hermes-loop resume`)
  await task.run(YES)
  await (await open(p, id, "", ["Review", "Merge", PROPOSE, "Discard"])).run("Discard")
  await open(p, first, "Discarded", ["Bring the branch back"])
  await (await open(p, id, "Discarded", ["Bring the branch back"])).run("Bring the branch back")
  expect(p.sh("git ls-tree --name-only $(git branch --list 'loop/*')")).toContain("notes")
})
