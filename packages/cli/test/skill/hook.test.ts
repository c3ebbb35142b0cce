import { expect, setDefaultTimeout, test } from "bun:test"
import { appendFileSync, existsSync, rmSync } from "node:fs"
import { join } from "node:path"
import { MENDED, type Project, projects } from "../../../../test-support/project.ts"
import { frontmatterOf, pathWith, skillText } from "./support.ts"

setDefaultTimeout(180_000)
const project = projects()

const transcriptOf = (p: Project): string => join(p.out, "transcript.jsonl")

const record = (p: Project, type: "user" | "assistant"): void =>
  appendFileSync(
    transcriptOf(p),
    `${JSON.stringify({ type, timestamp: new Date().toISOString(), message: { content: "words" } })}\n`,
  )

/** The person asks for a loop, and the agent of the conversation "first" starts it. */
const started = async (...flags: string[]): Promise<Project> => {
  const p = project()
  p.env.CLAUDE_CODE_SESSION_ID = "first"
  record(p, "user")
  record(p, "assistant")
  await p.init(...MENDED, "--condition", "oblongs are right", ...flags)
  return p
}

/** The reason that the agent is sent back with, or undefined if it may stop. */
const stop = async (p: Project, input: object | string = {}, env = {}): Promise<string | undefined> => {
  const stdin =
    typeof input === "string"
      ? input
      : JSON.stringify({ session_id: "first", transcript_path: transcriptOf(p), ...input })
  const result = await p.spawn(["hook"], { stdin, env }).result
  expect(result).toMatchObject({ code: 0, stderr: "" })
  if (result.stdout === "") return undefined
  expect(result.json().decision).toBe("block")
  return result.json().reason
}

test("sends the agent back with what is missing, three times for each step, until the loop stops", async () => {
  const p = await started()
  await p.cli("steer", p.id, "Keep the exports")
  const reason = await stop(p)
  for (const part of ["oblongs are right", "Still failing", "Keep the exports", p.goalFile, `step ${p.id}`])
    expect(reason).toContain(part)
  expect([await stop(p), await stop(p), await stop(p)]).toEqual([reason, reason, undefined])

  await p.step("continue")
  expect(await stop(p)).toContain("still open")
  p.sh("mend; tick")
  expect((await p.step("goal-met")).decision).toBe("stop:goal-met")
  expect(await stop(p)).toBeUndefined()
})

test("lets go once the person has spoken, until the next step, and speaks the loop's language", async () => {
  const p = await started("--lang", "ko")
  record(p, "user")
  record(p, "assistant")
  expect(await stop(p)).toBeUndefined()
  await p.step("continue")
  expect(await stop(p)).toContain("아직 열려 있습니다")
})

test("holds only the conversation that last called init or step", async () => {
  const p = await started()
  const second = { session_id: "second" }
  expect(await stop(p, second)).toBeUndefined()
  p.env.CLAUDE_CODE_SESSION_ID = "second"
  await p.step("continue")
  expect([await stop(p), await stop(p, second)]).toEqual([undefined, expect.any(String)])
  delete p.env.CLAUDE_CODE_SESSION_ID
  await p.step("continue")
  expect(await stop(p, second)).toBeUndefined()
})

test("leaves a headless loop and a headless loop's agent alone", async () => {
  const p = await started()
  expect(await stop(p, {}, { HERMES_ITERATION: "1" })).toBeUndefined()
  const driver = p.spawn(["run", p.id, ...p.agent("hang")])
  await p.pid()
  expect(await stop(p)).toBeUndefined()
  driver.child.kill("SIGINT")
  await driver.result
  expect(await stop(p)).toBeUndefined()
})

test("lets the agent wait for a step in the background, but not for anything else", async () => {
  const p = await started()
  const running = (command: string) => ({ background_tasks: [{ status: "running", command }] })
  expect(await stop(p, running(`hermes-loop step ${p.id} --verdict continue`))).toBeUndefined()
  expect(await stop(p, running("npm run dev"))).toContain("still open")
})

test("loads no config", async () => {
  const p = project().write({
    "hermes-loop.config.ts": 'require("node:fs").writeFileSync(process.env.OUT + "/loaded", "")\nexport default {}',
  })
  p.env.CLAUDE_CODE_SESSION_ID = "first"
  record(p, "assistant")
  await p.init(...MENDED)
  rmSync(join(p.out, "loaded"))
  expect(await stop(p)).toContain("still open")
  expect(existsSync(join(p.out, "loaded"))).toBe(false)
})

test("lets go on any error of its own", async () => {
  const p = await started()
  for (const input of ["", "{", "[]", { transcript_path: join(p.out, "gone") }])
    expect(await stop(p, input)).toBeUndefined()
  p.write({ [`.git/hermes-loop/${p.id}/conversation.json`]: '{"session":"first"}' })
  expect(await stop(p)).toBeUndefined()
  p.write({ ".git/hermes-loop/store.db": "damaged".repeat(999) })
  expect(await stop(p)).toBeUndefined()
})

test("the frontmatter's command lets go when hermes-loop is missing, or exits with the code that would block", async () => {
  const p = project()
  const { command } = frontmatterOf(await skillText("en")).hooks.Stop[0].hooks[0]
  const PATH = pathWith(p)
  const run = () => {
    const { exitCode, stdout, stderr } = Bun.spawnSync(["/bin/sh", "-c", command], { env: { PATH } })
    return `${exitCode}${stdout}${stderr}`
  }
  expect(run()).toBe("0")
  p.sh(`cd "${PATH}"; printf '#!/bin/sh\\necho Unknown command >&2; exit 2' > hermes-loop; chmod +x hermes-loop`)
  expect(run()).toBe("0")
})
