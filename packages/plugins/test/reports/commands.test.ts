/** The commands of a report, run in real repositories. */
import { afterAll, expect, test } from "bun:test"
import { existsSync, mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { ReportView } from "hermes-loop"
import { commands, waysOn } from "../../src/reports/commands.ts"
import { en } from "../../src/words/reports/en.ts"
import { awaiting, bare, blocked, goalMet, ID } from "./loops.ts"

const root = mkdtempSync(join(tmpdir(), "report-commands-"))
afterAll(() => rmSync(root, { recursive: true }))

const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: "1" }
const COMMIT = "git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m work"
const WORK = `echo new > work.txt && git add . && ${COMMIT}`
const BRANCH = `loop/${ID}`

const repository = (setup: string, view: (cwd: string) => Partial<ReportView>) => {
  const cwd = mkdtempSync(join(root, "it's a repo-"))
  const sh = (line: string, from = cwd): string => {
    const { exitCode, stdout, stderr } = Bun.spawnSync(["sh", "-c", line], { cwd: from, env })
    if (exitCode !== 0) throw new Error(`${line}: ${stderr}`)
    return stdout.toString().trim()
  }
  sh(`git init -q -b trunk && ${setup}`)
  const baseCommit = sh(`git rev-parse -q --verify ${BRANCH}^ || true`) || null
  const list = commands({ ...goalMet(), project: cwd, baseBranch: "trunk", baseCommit, ...view(cwd) }, en)
  const run = (label: string): string => {
    const command = list.find((one) => one.label === label)
    return sh(command ? command.enter + command.line : "false", root)
  }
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

test.each(STARTS)("review and merge, pasted in another folder, work from %s", (_, setup, view) => {
  const kept = repository(setup, view)
  expect(kept.run("Review")).toContain("+new")
  kept.run("Merge")
  expect(kept.sh("git branch --show-current")).toBe(view("").baseBranch ?? "trunk")
  expect(kept.hasWork()).toBe(true)
})

test("from a detached HEAD, merging comes with a warning", () => {
  const setup = `${COMMIT} && git switch --detach && git switch -c ${BRANCH} && ${WORK}`
  const { run } = repository(setup, () => ({ baseBranch: null }))
  expect(run("Review")).toContain("+new")
  expect(commands({ ...goalMet(), baseBranch: null }, en)[1]?.note).toContain("detached HEAD")
})

test("merging is offered only for a goal that is met, with commits", () => {
  const labels = (loop: ReportView): string[] => commands(loop, en).map((command) => command.label)
  expect(labels(goalMet())).toEqual(["Review", "Merge", "Prepare a pull request", "Discard"])
  for (const loop of [blocked(), awaiting()]) expect(labels(loop)).toEqual(["Review", "Discard"])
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

test("a question has a labelled command for each answer", () => {
  expect(waysOn(awaiting(), en)).toMatchObject([
    { label: expect.stringMatching(/^Yes/), enter: "cd /shop && ", line: `hermes-loop approve ${ID} --digest d1` },
    { label: expect.stringMatching(/^No/), line: expect.stringContaining("--note") },
  ])
  expect(waysOn(blocked(), en).map(({ label }) => label)).toEqual(["Resume"])
})
