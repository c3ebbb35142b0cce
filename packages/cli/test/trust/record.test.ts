/** The record as the gate makes it: in a scratch checkout, in the sandbox. */
import { expect, test } from "bun:test"
import { projectFunctions, record } from "@hermes-loop/core/gate/observe/record.ts"
import * as Effect from "effect/Effect"
import { judged } from "./test-layer.ts"

const testFile = (call: string) => `const shop = require("./shop.js"), test = require("node:test")
test("adds", () => { shop.${call}() })
test("starts", () => { require("node:child_process").execFileSync(process.execPath, ["cli.js"], { env: {} }) })`

test("tells what the new and the starting tests run, and which files a script reads", async () => {
  const seen = []
  const judge = (claim) =>
    Effect.gen(function* () {
      const functions = yield* projectFunctions(claim)
      const sources = claim.candidate.sources.filter(({ command }) => command)
      for (const tests of ["new", "start"] as const) {
        const { reach, checks } = yield* record(claim, { functions, tests, sources, files: ["list.txt", "notes.txt"] })
        const [{ loaded, read, tests: each }] = checks
        seen.push({
          reach: Object.fromEntries(functions.map(({ id, name }) => [name, reach(id)])),
          adds: functions.flatMap(({ id, name }) => (each[0].own.has(id) ? name : [])),
          files: [[...loaded].sort(), [...read]],
        })
      }
      return { findings: [] }
    })
  await judged(
    { name: "record", apply: judge },
    {
      files: {
        "shop.js": "exports.add = () => {}\nexports.sum = () => {}\nexports.cli = () => {}",
        "shop.test.js": testFile("add"),
        "cli.js": 'require("./shop.js").cli()',
        "list.txt": "shop.test.js",
        "notes.txt": "",
      },
      work: { "shop.test.js": testFile("sum") },
      terms: { verify: ["node --test $(cat list.txt)"] },
    },
  )
  const files = [["cli.js", "shop.js", "shop.test.js"], ["list.txt"]]
  expect(seen).toEqual([
    { reach: { add: "not-run", sum: "run", cli: "run" }, adds: ["sum"], files },
    { reach: { add: "run", sum: "not-run", cli: "run" }, adds: ["add"], files },
  ])
})
