import { expect, test } from "bun:test"
import { measuringFiles } from "../../src/toolchain/sorting/measuring.ts"
import { type Files, project } from "./changes.ts"

const loading = (...paths: string[]): string => paths.map((path) => `import "${path}"\n`).join("")
const TESTED = {
  "test/sort.test.js": loading("../src/sort.js"),
  "src/sort.js": loading("./swap.js"),
  "src/swap.js": "",
}

const CASES: [string, Files, string[]][] = [
  [
    "helpers beside tested code, wherever they lie",
    {
      ...TESTED,
      "perf.js": loading("./src/sort.js", "./src/size.js", "./timer.js"),
      "src/size.js": 'read("rows.json")',
      "src/rows.json": "[]",
      "timer.js": loading("./src/clock.js"),
      "src/clock.js": "",
    },
    ["perf.js", "src/size.js", "src/rows.json", "timer.js", "src/clock.js"],
  ],
  [
    "the one untested module that it loads",
    { ...TESTED, "perf.js": loading("./src/rank.js"), "src/rank.js": loading("./sort.js") },
    ["perf.js"],
  ],
  [
    "a module that only wraps the product",
    { ...TESTED, "perf.js": loading("./drive.js"), "drive.js": loading("./src/sort.js") },
    ["perf.js", "drive.js?"],
  ],
  [
    "two that nothing tells apart",
    { "perf.js": loading("./a.js", "./b.js"), "a.js": "", "b.js": "" },
    ["perf.js", "a.js?", "b.js?"],
  ],
  [
    "data that the product reads too",
    {
      ...TESTED,
      "perf.js": `${loading("./src/sort.js")}read("keys.json")`,
      "src/swap.js": 'read("keys.json")',
      "keys.json": "[]",
    },
    ["perf.js"],
  ],
  ["a file whose size is the figure", { "perf.js": 'size("app.css")', "app.css": "" }, ["perf.js"]],
]

test.each(CASES)("what measures: %s", (_, start, expected) => {
  const found = measuringFiles("node perf.js", project(start, start, ["node perf.js"]))
  expect(found.map(({ path, unsure }) => (unsure ? `${path}?` : path))).toEqual(expected)
})
