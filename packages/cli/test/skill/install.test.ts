import { expect, setDefaultTimeout, test } from "bun:test"
import { existsSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { type Project, projects } from "../../../../test-support/project.ts"
import { stamp } from "../../src/skill/stamp.ts"
import { pathWith, putOnPath, skillText } from "./support.ts"

setDefaultTimeout(180_000)
const project = projects()
const CLAUDE = ".claude/skills/hermes-loop/SKILL.md"
const AGENTS = ".agents/skills/hermes-loop/SKILL.md"

const changes = async (p: Project, ...args: string[]): Promise<string[]> =>
  (await p.cli("skill", ...args, "--json")).json().files.map(({ change }) => change)

test("installs at the project's top, is safe to repeat, and uninstalls without a trace", async () => {
  const p = putOnPath(project()).write({ ".claude/settings.json": "{}" })
  const first = await p.spawn(["skill", "install"], { cwd: join(p.dir, "src") }).result
  expect(first).toMatchObject({ code: 0, stderr: "" })
  for (const path of [CLAUDE, AGENTS]) {
    expect(first.stdout).toContain(join(p.dir, path))
    expect(p.read(path)).toBe(await skillText("en"))
  }
  expect(await changes(p, "install")).toEqual(["unchanged", "unchanged"])

  expect(await changes(p, "uninstall")).toEqual(["removed", "removed"])
  expect(await changes(p, "uninstall")).toEqual(["absent", "absent"])
  expect(readdirSync(join(p.dir, ".claude"))).toEqual(["settings.json"])
  expect(existsSync(join(p.dir, ".agents"))).toBe(false)
})

test("the language is --lang, else the locale", async () => {
  const p = project()
  p.env.LANG = "ko_KR.UTF-8"
  expect((await p.cli("skill", "install")).stdout).toContain("설치함")
  expect(p.read(AGENTS)).toBe(await skillText("ko"))
  expect(await changes(p, "install", "--lang", "en")).toEqual(["updated", "updated"])
  expect(p.read(AGENTS)).toBe(await skillText("en"))
})

test("--global installs in the home folder, or where CLAUDE_CONFIG_DIR says", async () => {
  const p = project()
  p.env.CLAUDE_CONFIG_DIR = join(p.out, "elsewhere")
  const paths = async () => (await p.cli("skill", "install", "--global", "--json")).json().files.map(({ path }) => path)
  expect(await paths()).toEqual([join(p.out, "elsewhere/skills/hermes-loop/SKILL.md"), join(p.env.HOME, AGENTS)])
  delete p.env.CLAUDE_CONFIG_DIR
  expect(await paths()).toEqual([join(p.env.HOME, CLAUDE), join(p.env.HOME, AGENTS)])
  expect(p.read(join(p.env.HOME, CLAUDE))).toBe(await skillText("en"))
  expect(p.sh("git status --porcelain")).toBe("")
})

test("an unedited copy of another version is upgraded, whatever its line endings", async () => {
  const older = stamp("---\nname: hermes-loop\n---\nOlder advice.\n", "en")
  const p = project().write({ [CLAUDE]: older, [AGENTS]: older.replaceAll("\n", "\r\n") })
  expect(await changes(p, "install")).toEqual(["updated", "updated"])
  expect(p.read(AGENTS)).toBe(await skillText("en"))
})

test.each([
  ["a changed line", (text: string) => text.replace("Never merge or push.", "Merge.")],
  ["a line added at the end", (text: string) => `${text}Our own rule.\n`],
  ["a skill of the person's own", () => "Mine.\n"],
])("%s is neither replaced nor removed without --force", async (_, edit) => {
  const edited = edit(await skillText("en"))
  const p = project().write({ [AGENTS]: edited })
  for (const action of ["install", "uninstall"]) {
    const { code, stderr } = await p.cli("skill", action)
    expect(code).toBe(1)
    expect(stderr).toMatch(/\.agents.*SKILL\.md.*--force/s)
  }
  expect(p.read(AGENTS)).toBe(edited)
  expect(existsSync(join(p.dir, CLAUDE))).toBe(false)
  expect(await changes(p, "install", "--force")).toEqual(["installed", "updated"])
})

test("uninstall --force keeps the person's other files, and what a link points to", async () => {
  const p = project().write({
    [AGENTS]: "Mine.",
    ".agents/skills/hermes-loop/notes.md": "Notes",
    "own/SKILL.md": "Own",
  })
  p.sh("mkdir -p .claude/skills; ln -s ../../own .claude/skills/hermes-loop")
  expect(await changes(p, "uninstall", "--force")).toEqual(["removed", "removed"])
  expect(p.sh("find .agents own -type f; ls -d .claude 2>/dev/null || true").split("\n")).toEqual([
    ".agents/skills/hermes-loop/notes.md",
    "own/SKILL.md",
  ])
})

test("a wrong call and a folder that cannot be made are explained", async () => {
  const p = project().write({ ".claude": "a file" })
  expect(await p.cli("skill", "instal")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("install or uninstall"),
  })
  expect(await p.cli("skill", "install")).toMatchObject({ code: 1, stderr: expect.stringContaining(".claude") })
})

test("doctor says what keeps the skill from working, and install warns of a command that is not on PATH", async () => {
  const p = project()
  p.env.PATH = pathWith(p, "bun", "git", "sh", "bash")
  const diagnosis = async () => (await p.cli("doctor", "--json")).json().diagnoses.find(({ name }) => name === "skill")
  expect((await diagnosis()).remedy).toContain("hermes-loop skill install")
  p.write({ [CLAUDE]: stamp("예전 내용\n", "ko") })
  expect((await diagnosis()).remedy).toContain("hermes-loop skill install --lang ko")
  expect((await p.cli("skill", "install")).stderr).toContain("bun link")
  expect(await diagnosis()).toMatchObject({ status: "note", remedy: expect.stringContaining("bun link") })
  putOnPath(p)
  expect(await diagnosis()).toMatchObject({ status: "ok" })
})

test("an uncommitted install stays out of a later loop", async () => {
  const p = project()
  await p.cli("skill", "install")
  await p.init("--verify", "bun test")
  p.sh("mend")
  expect(await p.step("goal-met")).toMatchObject({ decision: "stop:goal-met", proof: "proven" })
  expect(p.sh("git diff --name-only stable HEAD")).toBe("src/shapes.js")
  expect((await p.reportJson()).review).toEqual([])
})
