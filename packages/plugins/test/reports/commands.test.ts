/** The commands of a report, run in real repositories. */
import { afterAll, expect, test } from "bun:test"
import { existsSync, mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { ReportView } from "hermes-loop"
import { commands } from "../../src/reports/commands.ts"
import { en } from "../../src/reports/words/en.ts"
import { bare, goalMet, ID } from "./loops.ts"

const root = mkdtempSync(join(tmpdir(), "report-commands-"))
afterAll(() => rmSync(root, { recursive: true }))

const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: "1" }
const COMMIT = "git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m work"
const WORK = `echo new > work.txt && git add . && ${COMMIT}`
const BRANCH = `loop/${ID}`

const repository = (setup: string, view: (cwd: string) => Partial<ReportView>) => {
  const cwd = mkdtempSync(join(root, "repo-"))
  const sh = (line: string): string => {
    const { exitCode, stdout, stderr } = Bun.spawnSync(["sh", "-c", line], { cwd, env })
    if (exitCode !== 0) throw new Error(`${line}: ${stderr}`)
    return stdout.toString().trim()
  }
  sh(`git init -q -b trunk && ${setup}`)
  const baseCommit = sh(`git rev-parse -q --verify ${BRANCH}^ || true`) || null
  const list = commands({ ...goalMet(), baseBranch: "trunk", baseCommit, ...view(cwd) }, en)
  const run = (label: string): string => sh(list.find((command) => command.label === label)?.line ?? "false")
  return { sh, run, hasWork: (): boolean => existsSync(join(cwd, "work.txt")) }
}

const STARTS: [string, string, (cwd: string) => Partial<ReportView>][] = [
  ["a branch", `${COMMIT} && git switch -c ${BRANCH} && ${WORK}`, () => ({})],
  [
    "a branch with shell syntax in its name",
    `${COMMIT} && git switch -c "it's;\\$HOME" && git switch -c ${BRANCH} && ${WORK}`,
    () => ({ baseBranch: "it's;$HOME" }),
  ],
  ["a repository with no commit", `git switch -c ${BRANCH} && ${WORK}`, () => ({})],
  [
    "a worktree",
    `${COMMIT} && git worktree add -b ${BRANCH} "$PWD tree" && cd "$PWD tree" && ${WORK}`,
    (cwd) => ({ worktree: `${cwd} tree` }),
  ],
]

test.each(STARTS)("review, merge and discard work from %s", (_, setup, view) => {
  const kept = repository(setup, view)
  expect(kept.run("Review")).toContain("+new")
  kept.run("Merge")
  expect(kept.sh("git branch --show-current")).toBe(view("").baseBranch ?? "trunk")
  expect(kept.hasWork()).toBe(true)

  const dropped = repository(setup, view)
  dropped.run("Discard")
  expect(dropped.sh("git branch --list 'loop/*'")).toBe("")
  expect(dropped.hasWork()).toBe(false)
})

test("from a detached HEAD, discarding goes back to the starting commit", () => {
  const setup = `${COMMIT} && git switch --detach && git switch -c ${BRANCH} && ${WORK}`
  const { sh, run } = repository(setup, () => ({ baseBranch: null }))
  expect(run("Review")).toContain("+new")
  run("Discard")
  expect(sh("git rev-parse HEAD")).toBe(sh("git rev-parse trunk"))
  expect(commands({ ...goalMet(), baseBranch: null }, en)[1]?.note).toContain("detached HEAD")
})

test("merging is offered only for a finished loop with commits", () => {
  const labels = (loop: ReportView): string[] => commands(loop, en).map((command) => command.label)
  expect(labels({ ...goalMet(), state: "running", finishReason: null })).toEqual(["Review", "Follow", "Stop"])
  expect(labels({ ...bare(), state: "open" })).toEqual(["Stop"])
  expect(labels({ ...goalMet(), commits: [] })).toEqual(["Discard"])
  expect(labels({ ...goalMet(), commits: [], iterations: [] })).toEqual([])
  expect(labels({ ...goalMet(), branch: null })).toEqual([])
})

test("discarding warns when the branch holds the person's own uncommitted work", () => {
  const loop: ReportView = { ...goalMet(), review: [{ kind: "uncommitted-work", text: "", file: "notes.md" }] }
  expect(commands(loop, en).at(-1)?.note).toContain("had not committed")
})
