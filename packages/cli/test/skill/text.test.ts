import { describe, expect, setDefaultTimeout, test } from "bun:test"
import { existsSync } from "node:fs"
import { join } from "node:path"
import * as Result from "effect/Result"
import { argumentsOf, blocksOf, readInRepository as read, spansOf } from "../../../../test-support/markdown.ts"
import { GOAL, projects } from "../../../../test-support/project.ts"
import { parse } from "../../src/args/parse.ts"
import { AWKWARD, example, frontmatterOf, LANGS, putOnPath, skillText } from "./support.ts"

setDefaultTimeout(180_000)
const project = projects()
const CHECK = "grep -q 'width . box.height$' src/shapes.js"

/** Every command, and every flag that is named alone, as a call that the CLI must accept. */
const callsIn = (text: string): string[] =>
  [frontmatterOf(text).hooks.Stop[0].hooks[0].command, ...blocksOf(text, "sh"), ...spansOf(text)].flatMap((code) => {
    if (code.startsWith("hermes-loop ")) return [code]
    if (!code.startsWith("--")) return []
    const hosts = /^--(action|verdict|signal|test-changes|dispute|title|summary)/.test(code)
      ? ["step"]
      : ["init", "run"]
    return hosts.map(
      (host) => `hermes-loop ${host} ${code}${code.includes(" ") || code.startsWith("--no-") ? "" : " text"}`,
    )
  })

describe.each(LANGS)("the %s skill", (lang) => {
  test("names only commands, flags and values that the CLI has", async () => {
    const parsed = callsIn(await skillText(lang)).map((call) =>
      Result.getOrThrow(parse(argumentsOf(call.replace(/<(ID|N|AGENT)>/g, "7")))),
    )
    const names = new Set(parsed.map(({ name }) => name))
    expect([...names].sort()).toEqual([
      "approve",
      "hook",
      "init",
      "plan",
      "report",
      "resume",
      "run",
      "serve",
      "status",
      "step",
      "stop",
    ])
  })

  test("starts on plain requests in both languages, and pre-approves only status and step", async () => {
    const { name, description, "allowed-tools": allowed } = frontmatterOf(await skillText(lang))
    expect(name).toBe("hermes-loop")
    for (const phrase of ["run a hermes loop", "헤르메스 루프 하자", "헤르메스 루프 돌려줘", "목표 루프 작업하자"])
      expect(description).toContain(phrase)
    expect(description.length).toBeLessThanOrEqual(1024)
    expect(allowed).toBe("Bash(hermes-loop status *), Bash(hermes-loop step *)")
  })

  test("shows its own language's form first, and holds nothing that Claude Code would fill in or run", async () => {
    const text = await skillText(lang)
    const forms = [...text.matchAll(/^① (\S+)/gm)].map(([, word]) => word)
    expect(forms).toEqual(lang === "en" ? ["Goal", "목표"] : ["목표", "Goal"])
    expect(text).not.toMatch(/\$(ARGUMENTS|\d)|(^|\s)!`|\{\{|&quot;/)
  })

  test("its examples run a loop, and pass awkward text on as typed", async () => {
    const [p, text] = [putOnPath(project()), await skillText(lang)]
    const goal = `${AWKWARD}\n\n  EOF\n- a second line`
    const started = p.sh(example(text, "hermes-loop init", { goal, quoted: CHECK }))
    const id = /^LOOP_ID:(.+)$/m.exec(started)[1]
    p.sh(example(text, "git checkout", { id }))
    expect(p.sh(example(text, "hermes-loop step", { id, quoted: AWKWARD }))).toEndWith("DECISION:continue")

    p.id = id
    expect(await p.status()).toMatchObject({ goal, sources: [{ command: CHECK }], iterations: [{ action: AWKWARD }] })
    expect(existsSync(join(p.dir, "pwned"))).toBe(false)
    const overview = p.sh(example(text, "hermes-loop status", { id }))
    for (const needed of ["a second line", `${id}/GOAL.md`, CHECK, `loop/${id}`, `hermes-loop step ${id}`])
      expect(overview).toContain(needed)
  })

  test("its headless example returns with a running loop, whose prompt bears the mark that bars the skill", async () => {
    const [p, text] = [putOnPath(project()), await skillText(lang)]
    const agentCmd = p.agent("mend; claim")[1]
    p.write({ "hermes-loop.config.ts": `export default ${JSON.stringify({ agentCmd })}` })
    p.id = /^id=(\S+) pid=\d+ log=/m.exec(p.sh(example(text, "hermes-loop run", { goal: GOAL, quoted: CHECK })))[1]
    await p.cli("logs", p.id, "--follow")

    expect(await p.status()).toMatchObject({ finishReason: "goal-met", lang })
    for (const holder of [text, p.prompt(1)]) expect(holder).toContain("HERMES-LOOP ITERATION")
  })
})

test("both languages give the same commands", async () => {
  const shape = (text: string): string[] =>
    callsIn(text)
      .map((call) => call.replace(/<(?!<)[^<>]+>/g, "<>").replace(/ --lang (en|ko)/, ""))
      .filter((call) => !/^hermes-loop (init|run)$/.test(call))
      .sort()
  expect(shape(await skillText("ko"))).toEqual(shape(await skillText("en")))
})

test("the plugin's skill is the template's output (bun scripts/render-skill.ts), at the package's version", async () => {
  expect(read("skills/hermes-loop/SKILL.md")).toBe(await skillText("en"))
  expect(JSON.parse(read(".claude-plugin/plugin.json")).version).toBe(JSON.parse(read("package.json")).version)
})
