import { expect, test } from "bun:test"
import * as Result from "effect/Result"
import { random } from "../../../test-support/random.ts"
import { fit } from "../../core/src/domain/text.ts"
import { COMMANDS } from "../src/args/commands.ts"
import { FLAGS } from "../src/args/flags.ts"
import { argumentsFor, parse } from "../src/args/parse.ts"
import { ConfigSchema } from "../src/config/schema.ts"
import { columns } from "../src/terminal/layout.ts"

const flagsOf = (...args: string[]) => Result.getOrUndefined(parse(["run", ...args]))?.flags

test.each([
  [
    "--iter-timeout",
    { "90": 90, "90s": 90, "1.5m": 90, "8h": 28_800, "1h30m": 5400 },
    ["0", "-1", "m", "5 minutes", "1e3", "99d", ""],
  ],
  ["--max-tokens", { "500000": 500_000, "500,000": 500_000, "1.5M": 1_500_000, "2k": 2000 }, ["2m", "1,5", "many"]],
  ["--max-cost", { "5": 5, $5: 5, ".5": 0.5 }, ["5,50", "Infinity", "0x10"]],
  ["--coverage", { "80": 80, "99.5%": 99.5 }, ["101", "high"]],
])("%s reads what people type, and refuses the rest", (flag, good, bad) => {
  for (const [typed, value] of Object.entries(good)) expect(Object.values(flagsOf(flag, typed))).toEqual([value])
  for (const typed of bad) expect(flagsOf(flag, typed)).toBeUndefined()
})

test("property: flags survive the hand-over to a background driver", () => {
  const r = random(7)
  const text = () => `x${r.list(0, 6, () => r.pick(["--", "=", " ", "\n", "'", "한", "-f", "--json"])).join("")}`
  for (let round = 0; round < 500; round++) {
    const all = {
      agentCmd: text(),
      notify: `--${text()}`,
      allow: r.list(1, 3, text),
      rollback: r.bool(),
      maxCost: r.int(1, 999) / 100,
      maxTime: r.int(1, 1e6),
    }
    const flags = Object.fromEntries(Object.entries(all).filter(r.bool))
    expect(flagsOf(...argumentsFor(flags, Object.keys(all)))).toEqual(flags)
  }
})

test("property: any arguments give flags of the command, or a usage error on one line", () => {
  const r = random(8)
  const words = [
    ...Object.keys(COMMANDS),
    "--goal",
    "--json",
    "--verify=",
    "-f",
    "-x",
    "--",
    "-",
    "--no-rollback",
    "--max-iter",
    "3",
    "a\nb",
    "constructor",
    "--__proto__",
  ]
  for (let round = 0; round < 3000; round++) {
    const parsed = parse(r.list(0, 5, () => r.pick(words)))
    if (Result.isFailure(parsed)) expect(parsed.failure.message).toMatch(/^.+$/)
    else
      expect([...(COMMANDS[parsed.success.name]?.flags ?? []), "json"]).toContainValues(
        Object.keys(parsed.success.flags),
      )
  }
})

test("all but a few of the config's keys are flags", () => {
  expect(Object.keys(ConfigSchema.fields).filter((key) => !(key in FLAGS))).toEqual([
    "plugins",
    "conditions",
    "testFiles",
    "codeFiles",
    "detect",
    "reports",
    "reportTemplate",
  ])
})

test("wide characters line up and are never cut in half", () => {
  expect(
    columns([
      ["한글", "x"],
      ["abc", "y"],
    ]),
  ).toEqual(["한글  x", "abc   y"])
  for (let cells = 2; cells < 9; cells++) {
    expect(fit("가나다라마", cells)).toBe(`${"가나다라마".slice(0, Math.floor((cells - 1) / 2))}…`)
  }
})
