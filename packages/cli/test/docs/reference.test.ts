import { expect, test } from "bun:test"
import * as Result from "effect/Result"
import { REFERENCE_FILE, reference } from "../../../../scripts/reference.ts"
import { COMMANDS } from "../../src/args/commands.ts"
import { FLAGS, spelled } from "../../src/args/flags.ts"
import { helpFor } from "../../src/args/help.ts"
import { flagsOf, parse } from "../../src/args/parse.ts"
import { HELP_PAGES, TOPICS } from "../../src/args/topics.ts"
import { ConfigSchema } from "../../src/config/schema.ts"

const SHOWN = Object.keys(COMMANDS).filter((name) => !COMMANDS[name].hidden)

test("docs/reference.md is current, and has every config key: run `bun scripts/reference.ts`", async () => {
  const text = await Bun.file(REFERENCE_FILE).text()
  expect(text).toBe(reference())
  expect(Object.keys(ConfigSchema.fields).filter((key) => !text.includes(`\`${key}\``))).toEqual([])
})

test("each command and each flag is in exactly one topic", () => {
  const topics = Object.values(TOPICS)
  expect(topics.flatMap(({ commands }): readonly string[] => commands).sort()).toEqual(SHOWN.toSorted())
  expect(topics.flatMap(({ flags }): readonly string[] => flags).sort()).toEqual(Object.keys(FLAGS).sort())
})

test("the first help is short and names every command, and a command's help names all its flags", () => {
  expect(helpFor(undefined).split("\n").length).toBeLessThan(40)
  expect(SHOWN.filter((name) => !helpFor(undefined).includes(name))).toEqual([])
  for (const name of SHOWN) {
    const words = helpFor(name).replaceAll("[no-]", "").split(/\s+/)
    expect(flagsOf(COMMANDS[name]).filter((flag) => !words.includes(`--${spelled(flag)}`))).toEqual([])
  }
})

test("a topic follows `help`, and is no command", () => {
  for (const topic of HELP_PAGES) {
    expect(Result.getOrThrow(parse(["help", topic]))).toMatchObject({ name: topic, flags: { help: true } })
    expect(Result.isFailure(parse([topic]))).toBe(true)
  }
  expect(helpFor("limits")).toContain("--max-tokens N")
  expect(helpFor("limits")).not.toContain("--verify")
})
