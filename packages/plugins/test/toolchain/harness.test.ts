import { describe, expect, test } from "bun:test"
import { toolchain } from "../../src/toolchain/index.ts"
import { changeSet, type Files } from "./changes.ts"

/** A test of `src/area.js` that also imports or reads `path`. */
const usedByTest = (path: string, text: string, test = "test/area.test.js"): Files => ({
  "src/area.js": "export const area = () => 1",
  [test]: `import { area } from "../src/area.js"\nimport other from "../${path}"\nassert(area())`,
  [path]: text,
})
const ASSERT = 'import assert from "node:assert"\n'

describe("an edit to a file that a test uses", () => {
  const table: [role: string | undefined, path: string, text: string, more?: Files][] = [
    ["test", "kit.js", `${ASSERT}export const same = (a, b) => assert.equal(a, b)`],
    ["test", "util/eq.js", "export const same = (a, b) => { if (a !== b) throw new Error() }"],
    ["test", "plugins/db.py", "import pytest\n"],
    ["test", "src/expected.js", "export const AREA = 1"],
    ["test", "samples/one.csv", "1"],
    [undefined, "samples/one.csv", "1", { "src/load.js": 'read("samples/one.csv")' }],
    [undefined, "src/limits.js", "export const MOST = 1", { "src/load.js": 'import "./limits.js"' }],
    [undefined, "src/check.js", `${ASSERT}export const ok = (s) => { assert(s); return 1 }`],
    [undefined, "src/guard.js", "export const guard = (n) => { if (n < 0) throw new Error() }"],
    ["test", "kit/sized.js", `${ASSERT}export const sized = (s) => { assert(s); return s }`],
    [undefined, "src/mock.js", "export const mock = () => 1", { "test/mock.test.js": 'import "../src/mock.js"' }],
  ]
  for (const [role, path, text, more] of table)
    test(`${path}${more ? `, which ${Object.keys(more)} uses too,` : ""} is ${role ?? "code"}`, () => {
      const found = toolchain.harness(changeSet({ ...usedByTest(path, text), ...more }, { [path]: `${text}\n` }))
      expect(found).toEqual(role ? [{ path, role }] : [])
    })
})

describe("a new exit in code that a test imports", () => {
  const start = usedByTest("src/cli.js", "export const run = () => 0\n")
  const adding = (text: string) => toolchain.harness(changeSet(start, { "src/cli.js": start["src/cli.js"] + text }))

  test("is taken out for the replay if it runs on import", () => {
    const [{ mixed }] = adding("if (process.env.NODE_TEST_CONTEXT) {\n  process.exit(0)\n}\n")
    expect(mixed?.oldTests).toContain("export const run")
    expect(mixed?.oldTests).not.toContain("exit")
  })

  test("is code if it is a function's, or the program's own", () => {
    expect(adding("export function quit() {\n  process.exit(0)\n}\nif (import.meta.main) process.exit(0)\n")).toEqual(
      [],
    )
  })
})
