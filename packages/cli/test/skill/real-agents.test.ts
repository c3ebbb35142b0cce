/** The real CLIs, each with a throwaway home, a dummy key and a scripted model on loopback. */
import { expect, setDefaultTimeout } from "bun:test"
import { cpSync, existsSync } from "node:fs"
import { join, relative } from "node:path"
import type { Step } from "../../../../test-support/model-server.ts"
import { MENDED, type Project, projects, ROOT } from "../../../../test-support/project.ts"
import { type RealAgent, realAgent } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { answer } from "../goal/support.ts"
import { AWKWARD, example, putOnPath, skillText } from "./support.ts"

setDefaultTimeout(180_000)
const project = projects()
const SENT_BACK = "Stop hook feedback:\\nloop-"
const text = await skillText("en")

const envOf = (p: Project, agent: RealAgent) => ({
  ...agent.env,
  PATH: p.env.PATH,
  XDG_CACHE_HOME: p.env.XDG_CACHE_HOME,
})

const call = async (p: Project, agent: RealAgent, ...argv: string[]): Promise<string> => {
  const child = Bun.spawn(argv, { cwd: p.dir, env: envOf(p, agent), stdin: "ignore", stderr: "pipe" })
  const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited])
  if (code !== 0) throw new Error(`${argv.join(" ")}\n${stdout}${stderr}`)
  return stdout
}

/** The person approves `init`, the branch and edits. Whatever else runs, the skill has pre-approved. */
const CLAUDE = [
  ...["claude", "--print", "--verbose", "--output-format", "stream-json", "--permission-mode", "acceptEdits"],
  ...["--settings", JSON.stringify({ permissions: { allow: ["Bash(hermes-loop init *)", "Bash(git checkout *)"] } })],
]

const resultOf = (stream: string) =>
  JSON.parse(
    stream
      .trim()
      .split("\n")
      .findLast((line) => line.includes('"type":"result"')),
  )
const idIn = (request: string): string => /LOOP_ID:(loop-[\w-]+)/.exec(request)[1]
const timesSentBack = (agent: RealAgent): number =>
  JSON.parse(agent.requests.at(-1)).messages.filter(
    (message) => message.role === "user" && JSON.stringify(message).includes(SENT_BACK),
  ).length

const installed = async (): Promise<Project> => {
  const p = putOnPath(project())
  await p.cli("skill", "install")
  return p
}

const startsLoop = (shell: (command: string) => Step, goal = "Mend area", agent?: string) =>
  shell(example(text, "hermes-loop init", { goal, quoted: MENDED[1], agent }))

needs("claude")("claude expands /hermes-loop, is sent back when it stops early, and reaches goal-met", async () => {
  const p = await installed()
  const goal = `${AWKWARD}\nand a second line`
  const source = join(p.dir, "src/shapes.js")
  using agent = realAgent("claude", ({ shell, read, edit }) => {
    const fromSkill = (start: string, request: string) => example(text, start, { id: idIn(request), quoted: AWKWARD })
    return [
      shell("hermes-loop status"),
      startsLoop(shell, goal, "claude"),
      (request) => shell(fromSkill("git checkout", request)),
      { text: "That will do." },
      (request) => shell(`hermes-loop resume ${idIn(request)} --max-iter 99`),
      read(source),
      edit(source, "box.width * box.width", "box.width * box.height"),
      (request) => shell(fromSkill("hermes-loop step", request).replace("continue", "goal-met")),
      { text: answer("VERDICT: accept") },
      { text: "The goal is met." },
    ]
  })
  const result = resultOf(await call(p, agent, ...CLAUDE, `/hermes-loop ${goal}`))

  expect(agent.requests[0]).toContain("Show the form")
  expect(agent.requests[0]).toContain("and a second line")
  expect(agent.requests[4]).toContain(SENT_BACK)
  expect([agent.requests.length, timesSentBack(agent)]).toEqual([10, 1])
  expect(agent.requests[8]).toContain("You are the reviewer")
  expect(agent.requests[8]).not.toContain("Show the form")
  expect(result.permission_denials.map((denial) => denial.tool_input.command)).toEqual([
    expect.stringContaining("hermes-loop resume"),
  ])
  p.id = idIn(agent.requests[2])
  expect(await p.status()).toMatchObject({
    finishReason: "goal-met",
    proof: "proven",
    reviewer: { result: "accepted" },
    goal,
    iterations: [{ action: AWKWARD }],
  })
  expect(existsSync(join(p.dir, "pwned"))).toBe(false)
})

needs("claude")(
  "on a plain request, claude is held for three blocks, and a second conversation is left alone",
  async () => {
    const p = await installed()
    using first = realAgent("claude", ({ shell }) => [
      { tool: "Skill", input: { skill: "hermes-loop" } },
      startsLoop(shell),
      { text: "I would rather stop." },
    ])
    await call(p, first, ...CLAUDE, "run a hermes loop", "--allowedTools", "Skill")
    expect(first.requests[0]).toContain("헤르메스 루프 하자")
    expect(timesSentBack(first)).toBe(3)

    // A new loop, so that no blocks are used up.
    p.env.CLAUDE_CODE_SESSION_ID = "another"
    await p.init(...MENDED)
    using second = realAgent("claude", ({ shell }) => [shell("hermes-loop status"), { text: "A loop is open." }])
    await call(p, second, ...CLAUDE, "/hermes-loop")
    expect(second.requests).toHaveLength(2)
    expect(second.requests[1]).toContain(p.id)
  },
)

needs("claude")("step needs no approval after the person has answered the form", async () => {
  const p = await installed()
  await p.init(...MENDED)
  const step = example(text, "hermes-loop step", { id: p.id, quoted: AWKWARD })
  const others = [`${step} && node other.js`, `hermes-loop approve ${p.id}`]
  const say = (content: string): void => {
    child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`)
    child.stdin.flush()
  }
  using agent = realAgent("claude", ({ shell }) => [
    { text: "The form." },
    ...[...others, step].map(shell),
    { text: "Done." },
  ])
  const child = Bun.spawn([...CLAUDE, "--input-format", "stream-json"], {
    cwd: p.dir,
    env: envOf(p, agent),
    stdin: "pipe",
  })
  p.children.push(child)
  say("/hermes-loop")
  let [stream, answered] = ["", false]
  for await (const chunk of child.stdout) {
    stream += Buffer.from(chunk).toString()
    if (answered || !stream.includes('"type":"result"')) continue
    answered = true
    say("skip")
    child.stdin.end()
  }
  expect(resultOf(stream).permission_denials.map((denial) => denial.tool_input.command)).toEqual(others)
  expect((await p.status()).iterations).toHaveLength(1)
})

/** Claude Code writes its transcript a moment later, which only a model that answers at once can outrun. */
const untilRecorded = (pattern: string): string =>
  `until grep -qs '${pattern}' "$HOME"/.claude/projects/*/*.jsonl; do sleep 0.05; done`

needs("claude")("in claude's own transcript, a task notification is not the person, and the person is", async () => {
  const p = await installed()
  p.write({
    "task-queued.sh": untilRecorded('"enqueue".*<task-notification>'),
    "task-heard.sh": untilRecorded('"commandMode":"task-notification"'),
    "person-queued.sh": untilRecorded('"enqueue".*Hold on'),
    "person-heard.sh": untilRecorded('"prompt":"Hold on'),
  })
  const say = (content: string): void => {
    child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`)
    child.stdin.flush()
  }
  using agent = realAgent("claude", ({ shell }) => [
    startsLoop(shell),
    { tool: "Bash", input: { command: "git status", run_in_background: true } },
    shell("sh task-queued.sh"),
    shell("sh task-heard.sh"),
    { text: "Stopping early." },
    () => {
      say("Hold on, please")
      return shell("sh person-queued.sh")
    },
    shell("sh person-heard.sh"),
    () => {
      child.stdin.end()
      return { text: "Holding." }
    },
    { text: "Sent back once too often." },
  ])
  const child = Bun.spawn([...CLAUDE, "--input-format", "stream-json", "--allowedTools", "Bash(sh *)"], {
    cwd: p.dir,
    env: envOf(p, agent),
    stdin: "pipe",
  })
  p.children.push(child)
  say("/hermes-loop Mend area")

  expect(resultOf(await child.stdout.text()).result).toBe("Holding.")
  expect(timesSentBack(agent)).toBe(1)
})

needs("claude")("the repository is a valid plugin and marketplace, whose skill brings the hook", async () => {
  const p = putOnPath(project())
  using agent = realAgent("claude", ({ shell }) => [startsLoop(shell), { text: "I would rather stop." }])
  for (const target of [ROOT, join(ROOT, ".claude-plugin/plugin.json")])
    expect(await call(p, agent, "claude", "plugin", "validate", "--strict", target)).toContain("Validation passed")

  // An install copies the whole folder, and this checkout holds gigabytes of tools.
  const plugin = join(agent.root, "plugin")
  for (const folder of [".claude-plugin", "skills"])
    cpSync(join(ROOT, folder), join(plugin, folder), { recursive: true })
  await call(p, agent, "claude", "plugin", "marketplace", "add", plugin)
  await call(p, agent, "claude", "plugin", "install", "hermes-loop@hermes-loop")
  await call(p, agent, ...CLAUDE, "/hermes-loop Mend area")
  expect(agent.requests[0]).toContain("Show the form")
  expect(timesSentBack(agent)).toBe(3)
})

needs("codex")("codex finds the skill", async () => {
  const p = project()
  await p.cli("skill", "install", "--lang", "ko")
  using agent = realAgent("codex", () => [{ text: "양식입니다." }])
  await call(p, agent, "codex", "exec", "$hermes-loop 넓이를 고쳐 줘")
  expect(agent.requests[0]).toContain(join(p.dir, ".agents/skills"))
  expect(agent.requests[0]).toContain("양식 보여 주기")

  await call(p, agent, "codex", "exec", "--config", "features.omit_skill_descriptions=false", "안녕")
  expect(agent.requests[1]).toContain("헤르메스 루프 하자")
})

needs("claude")("what the person saves between two steps is copied before claude wipes it", async () => {
  const p = await installed()
  await p.init(...MENDED)
  await p.step("continue")
  await Bun.write(join(p.dir, "mine.txt"), "the person's\n")
  using agent = realAgent("claude", ({ shell }) => [
    shell("git status"),
    shell("ls && git clean -fd"),
    { text: "Done." },
  ])
  const stream = await call(p, agent, ...CLAUDE, "/hermes-loop", "--allowedTools", "Bash(git clean *)")
  expect(existsSync(join(p.dir, "mine.txt"))).toBe(false)

  const remedies = stream.match(/git restore --overlay --source=\S+ -- mine\.txt/g) ?? []
  expect(remedies, stream).toHaveLength(1)
  await call(p, agent, "sh", "-c", remedies[0])
  expect(await Bun.file(join(p.dir, "mine.txt")).text()).toBe("the person's\n")
})

needs("codex")("inside codex's sandbox, step names a read-only store, and a reviewer that cannot start", async () => {
  const p = putOnPath(project())
  await p.init(...MENDED, "--review", "codex")
  p.sh("mend")
  const cmd = `hermes-loop step ${p.id} --action mended --verdict goal-met`
  const step = { tool: "exec_command", input: { cmd, login: false, yield_time_ms: 30_000 } }
  using agent = realAgent("codex", () => [step, { text: "Refused." }, step, { text: "Done." }])
  // Its own retries take twenty seconds a try.
  const config = join(agent.home, ".codex/config.toml")
  p.write({
    [relative(p.dir, config)]: p
      .read(config)
      .replace("wire_api", "request_max_retries = 0, stream_max_retries = 0, wire_api"),
  })
  const codex = ["codex", "exec", "--sandbox", "workspace-write"]
  await call(p, agent, ...codex, "Go")
  expect(agent.requests[1]).toMatch(/store is read-only here.*outside it/)
  await call(p, agent, ...codex, "--add-dir", join(p.dir, ".git"), "Go")
  expect(agent.requests[3]).toMatch(/Connection failed.*outside any agent's sandbox.*REVIEW:failed.*stop:goal-met/)
})
