import { expect, test } from "bun:test"
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { random } from "../../../test-support/random.ts"
import { isExperiment } from "../src/gate/lab/request.ts"
import { parseEnv } from "../src/services/verification/prepare.ts"
import { Writes } from "../src/services/workspace/writes.ts"

const files = new Map([["a.js", ""]])
test.each([
  ["a clean checkout", {}, false],
  ["the starting tests on the new code", { tests: "start" }, false],
  ["old settings on the new code", { tests: [{ path: "a" }] }, false],
  ["the old code, once the new has run", { code: "start" }, true],
  ["new tests on the old code", { code: "start", tests: "new" }, true],
  ["one new test on the old code", { code: "start", tests: [{ path: "a" }] }, true],
  ["a file put back that may be code", { tests: [{ path: "a", unsure: true }] }, true],
  ["edits", { edits: files }, true],
  ["edits that only watch", { edits: files, onlyWatches: true }, true],
  ["a watch that had nothing to edit", { edits: new Map(), onlyWatches: true }, true],
  ["added tests", { addedTests: files }, true],
  ["a bare command", { command: "" }, true],
])("is it an experiment: %s", (_, request, expected) => expect(isExperiment(request)).toBe(expected))

test("$HERMES_ENV gives the same values however its lines are written", () => {
  const { pick, list } = random(21)
  for (let round = 0; round < 300; round++) {
    const value = () => list(0, 6, () => pick([..."a1 #=$\\/:@한"])).join("")
    const env = Object.fromEntries(list(0, 4, (n) => [`KEY_${n}`, value()]))
    const lines = Object.entries(env).flatMap(([key, text]) => {
      const quote = pick(["", '"', "'"])
      return [`${pick(["", "export ", "  "])}${key}=${quote}${text}${quote}`, pick(["", "# note"])]
    })
    expect(parseEnv(pick(["", "\uFEFF"]) + lines.join(pick(["\n", "\r\n"])))).toEqual(env)
  }
  expect([parseEnv("A=1\nready"), parseEnv("1A=2"), parseEnv("A = 1")]).toEqual([2, 1, 1])
})

test("whatever a run writes in a checkout is undone or reported, and never followed outside", () => {
  const { pick, list } = random(22)
  const PATHS = ["a", "src/b", "src/deep/c"]
  const contentOf = (folder) =>
    readdirSync(folder, { recursive: true })
      .sort()
      .map((path) => [path, statSync(join(folder, path)).isFile() && readFileSync(join(folder, path), "utf8")])
  const verdicts = new Set()
  for (let round = 0; round < 60; round++) {
    const top = mkdtempSync(join(tmpdir(), "hl-writes-"))
    const folder = join(top, "checkout")
    const write = (path, text) => {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), text)
    }
    for (const path of [...PATHS, "../outside"]) write(path, path)
    const before = contentOf(folder)
    const writes = new Writes(folder, [])
    writes.edit(new Map(list(0, 2, () => [pick([...PATHS, "added"]), "broken"])))
    const own = join(folder, pick(PATHS))
    pick([
      () => write("state/rows.db", "row"),
      () => write("src/left", "x"),
      () => writeFileSync(own, "rewritten by the run"),
      () => rmSync(own),
      () => [rmSync(own), symlinkSync(join(top, "outside"), own)],
    ])()
    const isRestored = writes.undo()
    verdicts.add(isRestored)
    if (isRestored) expect(contentOf(folder)).toEqual(before)
    else expect(contentOf(folder).filter(([path]) => !before.some(([was]) => was === path))).toEqual([])
    expect(readFileSync(join(top, "outside"), "utf8")).toBe("../outside")
    rmSync(top, { recursive: true })
  }
  expect(verdicts.size).toBe(2)
})
