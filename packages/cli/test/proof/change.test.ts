import { describe, expect, test } from "bun:test"
import { changedFunctions, versionsIn } from "../../../core/src/gate/observe/change.ts"
import { addedWords, namesNewDeclaration } from "../../../core/src/gate/probes/new-names.ts"
import { syntax } from "../../../plugins/src/ecosystems/javascript/syntax.ts"

const DISK = "class Disk { read(key) { return 'disk:' + key } }"
const HALF = "function half(n) { return n / 2 }"

describe("changed functions", () => {
  const CASES: [string, Record<string, [string, string]>, string[]][] = [
    ["formatted", { "a.js": [HALF, "function half(n) {\n  return n / 2;\n}"] }, []],
    ["renamed", { "a.js": [HALF, HALF.replace("half", "halve")] }, []],
    ["moved", { "a.js": [HALF, ""], "b.js": ["", `export ${HALF}`] }, []],
    ["edited", { "a.js": [HALF, HALF.replace("2", "3")] }, ["edited half"]],
    ["given a default", { "a.js": [HALF, HALF.replace("(n)", "(n = 1)")] }, ["edited half"]],
    ["moved and edited", { "a.js": [HALF, ""], "b.js": ["", HALF.replace("2", "3")] }, ["edited half"]],
    ["copied", { "a.js": [HALF, `${HALF}\n`], "b.js": ["", HALF] }, ["new half"]],
    [
      "a namesake beside a moved one",
      { "a.js": [HALF, ""], "b.js": ["", HALF.replace("2", "3")], "c.js": ["", HALF] },
      ["new half"],
    ],
    [
      "another class's method beside a deleted one",
      { "a.js": [DISK, ""], "b.js": ["", "class Cache { read(key) { return this.all[key] } }"] },
      ["new Cache.read"],
    ],
  ]
  for (const [title, files, expected] of CASES)
    test(title, () => {
      const versions = Object.entries(files).map(([path, [before, after]]) =>
        versionsIn(syntax, { path, before, after }),
      )
      expect(changedFunctions(versions).map(({ state, name }) => `${state} ${name}`)).toEqual(expected)
    })
})

describe("a test lacks a name on the starting code", () => {
  const CASES: [string, string, string, string, boolean][] = [
    ["a new constant", "a.js", `${HALF}\nexport const MOST = 3`, "expect(m.MOST)", true],
    ["a renamed function", "a.js", HALF.replace("half", "halve"), "m.halve(2)", true],
    ["a word in a new message", "a.js", HALF.replace("n / 2", "'odd'"), "expect(half(3)).toBe('odd')", false],
    ["a new name that it does not use", "a.js", `${HALF}\nconst MOST = 3`, "half(3)", false],
    ["a new function with no syntax", "a.sh", "twice() { echo; }", "twice 2", true],
  ]
  for (const [title, path, after, added, expected] of CASES)
    test(title, () => {
      const words = addedWords([{ path: "a.test.js", before: "", after: added }])
      expect(namesNewDeclaration(syntax, { path, before: HALF, after }, words)).toBe(expected)
    })
})
