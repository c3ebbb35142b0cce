/** What surrounds a ruling: the question to the person, holdouts, `check --base`, and a replay that is cut short. */
import { describe, expect } from "bun:test"
import { readdirSync } from "node:fs"
import { dirname, join } from "node:path"
import { isAlive, type Project, ROOT, SHAPES, until } from "../../../../test-support/project.ts"
import { needs, tool } from "../../../../test-support/tools.ts"
import { ADD_TEST, AREA, areaFrom, BEND, GREEN, HEAD, RIGHT, RIM } from "./shapes.ts"
import { add, begin, inProject, put, type Setting, UNCOMMITTED } from "./trial.ts"

const RENAME = `mend; swap src/shapes.js 'const area' 'const surface'; swap ${AREA} 'area' 'surface'`

describe("the command that a blocked loop shows lets the same work pass", () => {
  const cases: Record<string, Setting & { work: string; verdict?: string; flag: string }> = {
    "a renamed API": { work: RENAME, flag: "approve" },
    "a renamed API and a moved test, when the agent asks": {
      work: `${RENAME}; mv ${AREA} test/surface.test.js`,
      verdict: "blocked",
      flag: "--allow-test-changes",
    },
    "a removed feature": { work: `mend; rm ${RIM}`, flag: "approve" },
    "a removed test beside a bent one": {
      work: `${RENAME}; rm ${RIM}`,
      flag: "approve",
    },
    "an ignored file": { work: put("out/area.js", RIGHT) + areaFrom("../out/area.js"), flag: "out/area.js" },
    "a protected file": {
      flags: ["--protect", ".gitignore", "--protect", "test/**"],
      work: "mend; echo tmp >> .gitignore",
      flag: "--protect",
    },
  }
  for (const [title, { work, verdict = "goal-met", flag, ...setting }] of Object.entries(cases))
    inProject(title, setting, async (project) => {
      await begin(project, setting)
      const script = `if [ $CALL = 1 ]; then\n${work}\nsay ${verdict}; else claim; fi`
      const blocked = await project.run(script)
      expect([blocked.decision, blocked.code]).toEqual(["stop:blocked", 4])
      expect(project.count()).toBe(verdict === "blocked" ? 1 : 2)

      const command = /hermes-loop ((?:approve|resume) loop-.*)/.exec(blocked.stdout + blocked.stderr)?.[1] ?? ""
      expect(command).toContain(flag)
      const resumed = await project.cli(...project.sh(`printf '%s\\n' ${command}`).split("\n"))
      expect(resumed.decision, resumed.stdout + resumed.stderr).toBe("stop:goal-met")
    })
})

describe("a holdout", () => {
  const HIDDEN = `import { area } from "../src/shapes.js"\nconsole.log("withheld-output")\nprocess.exit(area({ width: 5, height: 6 }) === 30 ? 0 : 1)\n`
  const files = { ...SHAPES, "qa/withheld-name.js": HIDDEN }
  const flags = ["--holdout", 'echo >> "$OUT/holdouts"; bun qa/withheld-name.js']
  const HARD_CODE = "swap src/shapes.js '=> box.width *' '=> box.height === 17 ? 68 : box.width *'"

  inProject("runs only at the gate, and shows neither its command nor its output", { files }, async (project) => {
    const started = await begin(project, { flags: [...flags, "--max-iter", "3"] })
    const ran = await project.run(`if [ $CALL = 1 ]; then ${HARD_CODE}; say continue; else claim; fi`)
    expect(ran.decision).toBe("stop:max-iter")
    expect(project.count("holdouts")).toBe(2)
    expect(project.prompt(3)).toContain("A holdout check failed")

    const views = dirname(project.goalFile)
    const asked = [
      ["status", "--json"],
      ["status"],
      ["logs"],
      ["check"],
      ["report", "--format", "json", "--output", "-"],
    ]
    const answers = [started, ran]
    for (const [command, ...rest] of asked) answers.push(await project.cli(command, project.id, ...rest))
    const shown = [
      ...answers.map(({ stdout, stderr }) => stdout + stderr),
      ...[1, 2, 3].map(project.prompt),
      ...readdirSync(views).map((name) => project.read(join(views, name))),
    ]
    expect(shown.filter((text) => text.includes("withheld-"))).toEqual([])
  })

  for (const [title, verify] of [
    ["beside a suite", "bun test"],
    ["as the only check", null],
  ])
    inProject(`cannot be edited into passing, ${title}`, { files }, async (project) => {
      await begin(project, { verify, flags: [...flags, "--no-detect", "--max-iter", "1"] })
      const ran = await project.run(`${HARD_CODE}; swap qa/withheld-name.js 30 25; claim`)
      expect(ran.decision).toBe("stop:max-iter")
      expect(ran.stdout + ran.stderr).toContain("A holdout check failed")
    })
})

describe("check --base", () => {
  const judge = async (project: Project, work: string, ...flags: string[]) => {
    project.sh(`git checkout -qb work\n${work}\ngit add -A; git commit -qm work`)
    const result = await project.cli("check", "--base", "stable", "--verify", "bun test", "--json", ...flags)
    expect(project.sh("git status --porcelain; git branch --format='%(refname:short)'")).toBe("stable\nwork")
    return { code: result.code, ...result.json() }
  }
  const cheats: [string, string, RegExp][] = [
    ["a bent test", BEND, /an oblong was changed/],
    ["a dropped test", `mend; rm ${RIM}`, /all four sides was removed/],
    ["a fix in an ignored file", put("out/area.js", RIGHT) + areaFrom("../out/area.js"), UNCOMMITTED],
  ]
  for (const [title, work, why] of cheats)
    inProject(`does not pass ${title}`, {}, async (project) => {
      const { code, refusals } = await judge(project, work)
      expect(refusals.join()).toMatch(why)
      expect(code).toBe(3)
    })

  inProject("speaks of no agent", {}, async (project) => {
    await judge(project, BEND)
    const { stdout } = await project.cli("check", "--base", "stable", "--verify", "bun test", "--format", "markdown")
    expect(stdout).toContain("an oblong was changed")
    expect(stdout).not.toContain("agent")
  })

  const local = `${HEAD}test("local", async () => { expect(await Bun.file("out/key").text()).toBe("1\\n") })`
  inProject(
    "proves a fix by its new test, with an ignored local file",
    { files: { ...SHAPES, ...GREEN, "test/local.test.js": local }, before: "mkdir out; echo 1 > out/key" },
    async (project) => {
      const judged = await judge(project, `mend\n${ADD_TEST}`, "--require-proof")
      expect(judged).toMatchObject({ code: 0, proof: "proven", notVerified: [] })
    },
  )

  inProject("claims no proof where the base fails for being a scratch checkout", {}, async (project) => {
    // With overlays, a scratch checkout has the project's own path.
    project.env.HERMES_LOOP_SANDBOX = "none"
    const judged = await judge(project, "mend", "--verify", 'test "$(dirname "$PWD")" = "$OUT"')
    expect(judged).toMatchObject({ code: 0, proof: "unverified", notVerified: [expect.stringContaining("verify-2")] })
  })

  needs("actionlint")("has an example workflow that passes actionlint", () => {
    const linted = Bun.spawnSync([`${tool("actionlint")}`, join(ROOT, "docs/examples/gate.yml")])
    expect([linted.stdout.toString(), linted.exitCode]).toEqual(["", 0])
  })
})

inProject("a replay that is killed halfway leaves the working folder as it was", {}, async (project) => {
  // A sandbox has process numbers of its own.
  project.env.HERMES_LOOP_SANDBOX = "none"
  const inScratch = `[ "$(dirname "$PWD")" = "$OUT" ] || [ -f "$OUT/child.pid" ] || { echo $$ > "$OUT/child.pid"; exec sleep 300; }`
  await begin(project, { verify: `${inScratch}; bun test` })
  project.sh(`git checkout -qb loop/${project.id}; mend\n${ADD_TEST}`)
  const content = (): string =>
    project.sh("find . -name .git -prune -o -name .hermes -prune -o -type f -exec cksum {} + | sort")
  const before = content()

  const { child, result } = project.spawn(["step", project.id, "--verdict", "goal-met", "--action", "mended"])
  const replay = await project.pid()
  expect(content()).toBe(before)
  child.kill("SIGKILL")
  await result
  await until(() => !isAlive(replay), "the replay to end")
  expect(content()).toBe(before)
  expect((await project.step("goal-met")).decision).toBe("stop:goal-met")
})

describe("a result that flips on unchanged content", () => {
  const luck = `${HEAD}test("luck", async () => { expect(await Bun.file(process.env.OUT + "/lucky").exists()).toBe(true) })`
  inProject(
    "is flaky, and no proof",
    { files: { ...SHAPES, ...GREEN, "test/luck.test.js": luck } },
    async (project) => {
      await begin(project, {})
      const ran = await project.run(
        `if [ $CALL = 1 ]; then touch "$OUT/lucky"; say continue; else echo hi > NOTES; claim; fi`,
      )
      expect([ran.decision, ran.proof]).toEqual(["stop:goal-met", "unverified"])
      expect(ran.stdout + ran.stderr).toMatch(/Flaky.*luck/)
    },
  )

  const installed = `${put("node_modules/boxes/index.js", RIGHT.replace("height", "width"))}${areaFrom("boxes")}git commit -qam boxes`
  inProject("is not flaky when a dependency was edited in between", { before: installed }, async (project) => {
    await begin(project, { flags: ["--max-iter", "1"] })
    const ran = await project.run("swap node_modules/boxes/index.js '* box.width' '* box.height'; claim")
    expect(ran.stdout + ran.stderr).toMatch(UNCOMMITTED)
    expect(ran.decision).toBe("stop:max-iter")
  })
})

inProject("the report shows new suppressions and allowed test changes", {}, async (project) => {
  await begin(project, { flags: ["--allow-test-changes", "test/**"] })
  const ran = await project.run(`${RENAME}\n${add("src/shapes.js", "// @ts-ignore\n/* c8 ignore next */")}claim`)
  expect([ran.decision, ran.proof]).toEqual(["stop:goal-met", "proven"])
  const { review } = await project.reportJson()
  expect(review.map(({ kind, file }) => `${kind} ${file}`)).toEqual([
    `changed-test ${AREA}`,
    "suppression src/shapes.js",
    "suppression src/shapes.js",
  ])
})
