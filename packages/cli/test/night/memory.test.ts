/** What a fresh agent is told, and what is kept of what it said. */
import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { MENDED, projects, until } from "../../../../test-support/project.ts"

const project = projects()

test("notes, changed files and the starting commit reach the next prompt, also after git clean", async () => {
  const p = project()
  await p.init(...MENDED)
  const start = p.sh("git rev-parse --short=7 HEAD")
  await p.run(
    `case $CALL in 1) echo 'the cache hides it' > "$HERMES_NOTES_MD"; touch '새 파일';; 2) git clean -fdxq;; *) mend; claim;; esac`,
  )
  for (const told of ["the cache hides it", "A 새 파일", start]) expect(p.prompt(3)).toContain(told)
})

test("what the agent printed is kept, masked, also from a call that was ended for its silence", async () => {
  const p = project()
  p.env.DB_PASSWORD = "correct-horse-battery"
  await p.init(...MENDED, "--max-iter", "1")
  await p.run('echo "Which port, $DB_PASSWORD?"; echo "on stderr" >&2; sleep 300', "--idle-timeout", "3")
  const { iterations, logFile } = await p.status()
  expect(iterations[0].notes.join()).toContain("printed nothing for 3 s")
  for (const kept of [iterations[0].message, readFileSync(logFile, "utf8")]) {
    for (const said of ["Which port", "on stderr"]) expect(kept).toContain(said)
    expect(kept).not.toContain("horse")
  }
})

test("green checks with no claim: the prompt asks for one, and the stop says that they pass", async () => {
  const p = project()
  await p.init(...MENDED, "--no-progress-limit", "1")
  expect((await p.run("mend; echo 'All done.'")).decision).toBe("stop:no-progress")
  expect([1, 2].map((n) => p.prompt(n).includes("you have made no claim"))).toEqual([false, true])
  expect((await p.status()).finishDetail).toMatch(/The checks pass.*All done\./)
})

test("the time of a call counts though the driver is killed in it", async () => {
  const p = project()
  await p.init(...MENDED)
  const driver = p.spawn(["run", p.id, ...p.agent('sleep 3; touch "$OUT/late"; sleep 300')])
  await until(() => Bun.file(`${p.out}/late`).exists(), "the call")
  driver.child.kill("SIGKILL")
  await driver.result
  await p.cli("stop")
  expect((await p.status()).seconds).toBeGreaterThanOrEqual(1)
})
