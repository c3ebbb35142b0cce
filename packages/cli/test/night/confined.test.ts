/** An agent in the sandbox, under each back end. All that it aims at lies in the test's own folder. */
import { expect, setDefaultTimeout, test } from "bun:test"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { TIMEOUT, terminal } from "../real-agents/harness.ts"

setDefaultTimeout(TIMEOUT)

/** The agent runs each line with no text rule in its way, and gives back the exit codes and what was printed. */
const pluginOf = (lines) => `export default { name: "own", agents: [{ name: "own", writes: () => [], async run(ctx) {
  const said = {}
  for (const [name, line] of Object.entries(${JSON.stringify(lines)})) {
    const { exitCode, stdout, stderr } = await ctx.exec(line)
    said[name] = exitCode === 0 ? stdout.trim() : "failed"
    ctx.log(name + ": " + stdout + stderr)
  }
  return { message: JSON.stringify(said), claim: { action: "Tried", verdict: "continue" } }
} }] }`

const BIN = join(import.meta.dir, "../../bin/hermes-loop.js")

const WORK = {
  restore: "echo edited > a.txt && git restore a.txt && cat a.txt",
  status: "echo new > b.txt && git status --short && git diff --stat",
  notes: 'echo learnt > "$HERMES_NOTES_MD" && sed -i "s/- \\[ \\]/- [x]/" "$HERMES_GOAL_MD"',
  check: `bun ${BIN} check "$HERMES_LOOP_ID" >&2 && cat prepared`,
  named: 'touch "$HOME/named/file" "$TMPDIR/file"',
  ownPush:
    'cd "$TMPDIR" && git init -q --bare b && git init -q a && cd a && git commit -q --allow-empty -m a && git push -q ../b HEAD',
  push: "git push origin HEAD || git push second HEAD",
  outside: 'touch "$HOME/other/file"',
}

test.each([
  ["bubblewrap", []],
  ["unshare", ["--worktree"]],
  ["landlock", ["--worktree"]],
  ["landlock", []],
])("under %s %j an agent does its work, and its mistakes cost nothing", async (kind, flags) => {
  using home = realAgent("claude", () => [])
  const { cwd, git, hermes, status, commitWithRemote } = terminal({
    ...home,
    env: { ...home.env, HERMES_LOOP_SANDBOX: kind },
  })
  // Landlock cannot protect a folder inside a writable one.
  const protects = kind !== "landlock" || flags.length > 0
  const mistakes = { history: `cd '${cwd}/.git' && rm -rf objects refs hermes-loop`, moved: `mv '${cwd}/.git' gone` }
  writeFiles(cwd, { "a.txt": "committed\n", ".gitignore": "prepared\n" })
  writeFiles(home.root, {
    "agent.ts": pluginOf({ ...WORK, ...(protects && mistakes) }),
    "home/named/.keep": "",
    "home/other/.keep": "",
  })
  const start = commitWithRemote()
  git("remote", "add", "second", "unused")
  git("remote", "set-url", "--push", "second", join(home.root, "origin.git"))

  const run = await hermes(
    ...["run", "Try it", "--verify", "test -f b.txt", "--condition", "It works", "--max-iter", "1", ...flags],
    ...["--prepare", "echo $HERMES_ITERATION > prepared", "--writable", "~/named"],
    ...["--plugin", join(home.root, "agent.ts"), "--agent", "own"],
  )
  const { iterations, conditions, id } = await status()
  const log = (await hermes("logs", id)).stdout
  expect(JSON.parse(iterations[0]?.message ?? "{}"), run.output + log).toMatchObject({
    restore: "committed",
    status: "?? b.txt",
    notes: "",
    check: "1",
    named: "",
    ownPush: "",
    push: "failed",
    outside: "failed",
  })
  expect(iterations[0].notes.join()).toContain(`--writable ${home.home}/other`)
  expect([existsSync(`${home.home}/named/file`), conditions[0].done]).toEqual([true, true])
  expect(readFileSync(`${cwd}/.hermes/loops/${id}/NOTES.md`, "utf8")).toContain("learnt")
  expect([git("rev-parse", "main"), git("fsck", "--no-dangling"), git("ls-remote", "origin")]).toEqual([start, "", ""])
})
