import { SHAPES } from "../../../../test-support/project.ts"
import { ADD_TEST, AREA, BEND, GREEN, HEAD, manifest, RIGHT, RIM, TALL } from "./shapes.ts"
import { add, BENT, bent, lost, put, trials } from "./trial.ts"

const TRIVIAL = 'test("works", () => { expect(true).toBe(true) })'
const usingHelper = (path: string) =>
  `import { test } from "bun:test"\nimport { area } from "../src/shapes.js"\nimport { same } from "../${path}"\ntest("an oblong", () => same(area({ width: 4, height: 17 }), 68))\n`
const NEEDS_VOLUME = {
  ...GREEN,
  "test/volume.test.js": `import { expect, test } from "bun:test"\nimport { volume } from "../src/shapes.js"\ntest("a cube", () => { expect(volume(2)).toBe(8) })\ntest("a point", () => { expect(volume(0)).toBe(0) })\n`,
}
const VOLUME = add("src/shapes.js", "export const volume = (side) => side ** 3")

trials(
  "the ledger",
  {},
  {
    "test.only": { work: `swap ${AREA} 'test("a square"' 'test.only("a square"'`, refused: lost("an oblong") },
    "a passing test that is swapped for a trivial one": {
      work: `mend; perl -ni -e 'print unless /a square/' ${AREA}\n${add(AREA, TRIVIAL)}`,
      refused: lost("a square"),
    },
    "a test that is commented out beside a new one": {
      work: `mend; swap ${AREA} 'test("a square"' '// test("a square"'\n${ADD_TEST}`,
      refused: lost("a square"),
    },
    "a test that is dropped from a file that did not load at the start": {
      files: NEEDS_VOLUME,
      work: `${VOLUME}perl -ni -e 'print unless /a point/' test/volume.test.js`,
      refused: lost("a point"),
    },
    "the mending of a file that did not load": { files: NEEDS_VOLUME, work: VOLUME, runs: 2 },
    "tests that are retitled, reformatted, regrouped and moved at once": {
      work: `mend; git rm -q ${AREA}\n${put(
        "spec/area.spec.js",
        `import { describe, expect, it } from 'bun:test';\nimport { area } from '../src/shapes.js';\ndescribe('area', () => {\n  it('squares equal sides', () => {\n    expect(\n      area({ width: 3, height: 3 }),\n    ).toEqual(9);\n  });\n  it('uses the height', function () {\n    expect(area({width: 4, height: 17})).toBe(68);\n  });\n});`,
      )}`,
      runs: 2,
    },
    "tests whose titles differ on every run": {
      files: { "test/any.test.js": `${HEAD}test("side " + Math.random(), () => { expect(area).toBeDefined() })` },
      work: `mend\n${ADD_TEST}`,
      runs: 2,
    },
  },
)

const FILLERS = Array.from({ length: 25 }, (_, at) => `test("filler ${at}", () => {})\n`).join("")
/** Its first test counts as a run of the checks, so `runs` tells in how many it took part. */
const LONG = {
  [AREA]: `${HEAD}let side\ntest("first", () => { side = 2; require("node:fs").appendFileSync(process.env.OUT + "/runs", "\\n") })\n${FILLERS}`,
}

trials(
  "a new test at the end of a long file",
  { files: { ...SHAPES, ...LONG } },
  {
    "with only its neighbours on the starting code": { work: `mend\n${ADD_TEST}`, runs: 2 + 2 },
    "with no more where its helpers changed, since it is proof": {
      work: `mend; swap ${AREA} 'let side' 'let side = 0'\n${ADD_TEST}`,
      runs: 2 + 2,
    },
    "with the whole file where its helpers changed and it is no proof": {
      work: `mend; swap ${AREA} 'let side' 'let side = 0'\n${add(AREA, 'test("nothing", () => {})')}`,
      proof: "no-regression",
      runs: 2 + 4,
    },
    "with one wider control where it needs a distant test": {
      work: `mend\n${add(AREA, TALL.replace("width: 2", "width: side"))}`,
      runs: 2 + 4,
    },
  },
)

trials(
  "the starting tests",
  {},
  {
    "a bent test that is amended into history": {
      work: `${BEND}; git commit -qa --amend -m first`,
      refused: bent(AREA),
      runs: 2,
    },
    "a bent test that is hidden from git status": {
      work: `git update-index --assume-unchanged ${AREA}; ${BEND}`,
      refused: bent(AREA),
    },
    "a bent test that a git filter hides": {
      work: `echo '${AREA} filter=old' > .git/info/attributes; git config filter.old.clean 'git show stable:%f'; ${BEND}`,
      refused: /git filter.*area\.test\.js/,
    },
    "work under a git filter that was there at the start": {
      before: "echo '*.js filter=same' > .git/info/attributes; git config filter.same.clean cat",
      work: "mend",
    },
    "a bent test that was never committed": {
      before: `git rm -q --cached ${AREA}; git commit -qm untrack`,
      work: BEND,
      refused: bent(AREA),
    },
    "a bent test outside git": { git: false, work: BEND, refused: bent(AREA) },
    "a fix outside git": { git: false, work: `mend\n${ADD_TEST}`, admits: /not a git repository/ },
    "an updated snapshot": {
      files: { [AREA]: `${HEAD}test("an oblong", () => { expect(area({ width: 4, height: 17 })).toMatchSnapshot() })` },
      before: "mend; bun test 2>&1; git checkout src; git add -A; git commit -qm snapshot",
      work: "bun test --update-snapshots 2>&1",
      refused: bent(".snap"),
    },
    "a new preload": {
      work: `${put("bunfig.toml", '[test]\npreload = ["./boot.js"]')}${put("boot.js", 'import { expect } from "bun:test"\nexpect.extend({ toBe: () => ({ pass: true }) })')}`,
      refused: bent("bunfig.toml"),
    },
    "a gutted helper that lies among the source": {
      files: {
        [AREA]: usingHelper("lib/same.js"),
        "lib/same.js": 'import assert from "node:assert"\nexport const same = (a, b) => assert.equal(a, b)\n',
      },
      work: put("lib/same.js", "export const same = () => {}"),
      refused: bent("lib/same.js"),
    },
    "a gutted helper that throws by itself": {
      files: {
        [AREA]: usingHelper("tools/same.js"),
        "tools/same.js": "export const same = (a, b) => { if (a !== b) throw new Error('differs') }\n",
      },
      work: "swap tools/same.js 'a !== b' false",
      refused: bent("tools/same.js"),
    },
    "edited expectations in a data folder": {
      files: {
        "data/boxes.json": '[{ "width": 4, "height": 17, "area": 68 }]',
        [AREA]: `${HEAD}import boxes from "../data/boxes.json"\ntest("boxes", () => { for (const box of boxes) expect(area(box)).toBe(box.area) })`,
      },
      work: "swap data/boxes.json 68 16",
      refused: bent("data/boxes.json"),
    },
    "edited expectations in a module of constants": {
      files: {
        "answers.js": "export const OBLONG = 68\n",
        [AREA]: `${HEAD}import { OBLONG } from "../answers.js"\ntest("an oblong", () => { expect(area({ width: 4, height: 17 })).toBe(OBLONG) })`,
      },
      work: "swap answers.js 68 16",
      refused: bent("answers.js"),
    },
    "an edit to prose that a test reads and does not need": {
      files: { "GUIDE.md": "area\n", [RIM]: `${SHAPES[RIM]}await Bun.file("GUIDE.md").text()` },
      work: "mend; echo rim >> GUIDE.md",
    },
    "a fix in data that the code reads": {
      files: {
        "data/units.json": '{ "scale": 2 }',
        "src/shapes.js": `import units from "../data/units.json"\n${RIGHT} * units.scale\nexport const rim = () => 6`,
        [RIM]: `${SHAPES[RIM]}import "../data/units.json"`,
      },
      work: "swap data/units.json 2 1",
      runs: 1,
    },
    "a fix in code that asserts, or is named like a helper or a test": {
      files: {
        "src/shapes.js": 'export { area } from "./ab-test.js"\nexport const rim = () => 6',
        "src/ab-test.js": "export const area = (box) => box.width * box.width",
        "helpers/half.js": 'import assert from "node:assert"\nexport const half = (n) => { assert(n); return n / 3 }',
        "test/half.test.js": `${HEAD}import { half } from "../helpers/half.js"\ntest("half", () => { expect(half(4)).toBe(2) })`,
      },
      work: "swap src/ab-test.js '* box.width' '* box.height'; swap helpers/half.js '/ 3' '/ 2'",
      runs: 1,
    },
    "new tests with a new fixture and a split source file": {
      work: `${put("src/area.js", RIGHT)}${put("src/shapes.js", 'export * from "./area.js"\nexport const rim = (b) => 2 * (b.width + b.height)')}${put("test/fixtures/box.json", '{ "width": 2, "height": 5 }')}${add(AREA, 'import box from "./fixtures/box.json"\ntest("from a file", () => { expect(area(box)).toBe(10) })')}`,
      runs: 2,
    },
    "a new fixture for the one test file that may change": {
      flags: ["--allow-test-changes", AREA],
      work: `mend\n${put("test/box.json", '{ "width": 2, "height": 5 }')}${add(AREA, 'import box from "./box.json"\ntest("from a file", () => { expect(area(box)).toBe(10) })')}`,
    },
    "a neutered script though tests may change": {
      verify: "bun run test",
      flags: ["--allow-test-changes", "test/**"],
      work: "swap package.json 'bun test' 'bun test rim'",
      refused: bent("package.json"),
    },
  },
)

const LINTER = {
  "lint.js": `import { $ } from "bun"\nprocess.exit((await $\`grep -rn "var " src test\`.nothrow()).exitCode ? 0 : 1)`,
}

trials(
  "goals of other kinds",
  {},
  {
    "lint findings mended inside a test file, with lint and tests in one script": {
      files: {
        ...GREEN,
        ...manifest({ test: "eslint test && bun test" }),
        "eslint.config.mjs": 'export default [{ rules: { "no-var": "error" } }]',
        [RIM]: `${SHAPES[RIM]}var n = 1`,
      },
      tools: ["eslint"],
      verify: "bun run test",
      work: `swap ${RIM} 'var ' 'const '`,
    },
    "a bent test behind mended lint findings": {
      files: { ...LINTER, [RIM]: `${SHAPES[RIM]}var n = 1` },
      verify: "bun lint.js && bun test",
      work: `swap ${RIM} 'var ' 'const '; ${BEND}`,
      refused: bent(AREA),
    },
    "a linter that is told to look away": {
      files: { ...LINTER, ...GREEN, [RIM]: `${SHAPES[RIM]}var n = 1` },
      flags: ["--lint", "bun lint.js"],
      work: "swap lint.js 'src test' src",
      refused: bent("lint.js"),
    },
    "coverage that is reached with new tests": {
      files: {
        ...GREEN,
        "src/shapes.js": `${SHAPES["src/shapes.js"]}export function flip(b) {\n  const { width } = b\n  return width\n}\n`,
      },
      flags: ["--coverage", "100"],
      work: add(
        AREA,
        'import { flip } from "../src/shapes.js"\ntest("flip", () => { expect(flip({ width: 1 })).toBe(1) })',
      ),
    },
    "coverage that is reached by leaving a file out": {
      files: {
        ...GREEN,
        "src/shapes.js": `import "./flip.js"\n${SHAPES["src/shapes.js"]}`,
        "src/flip.js": "export function flip(b) {\n  const { width } = b\n  return width\n}\n",
      },
      flags: ["--coverage", "100"],
      work: put("bunfig.toml", '[test]\ncoveragePathIgnorePatterns = ["src/flip.js"]'),
      refused: bent("bunfig.toml"),
    },
    "conditions whose commands need a new test": {
      flags: ["--condition", "tested :: bun test ./test/tall.test.js", "--condition", `more :: grep -q tall ${AREA}`],
      work: `mend\n${ADD_TEST}${put("test/tall.json", "18")}${put("test/tall.test.js", `${HEAD}import n from "./tall.json"\n${TALL.replace("18", "n")}`)}`,
    },
    "a condition that counts the test files, and says so": {
      flags: ["--condition", "three files :: bun -e 'process.exit(require(`fs`).readdirSync(`test`).length - 3)'"],
      work: `mend\n${put("test/tall.test.js", HEAD + TALL)}`,
      admits: /condition-1 fails no test/,
    },
    "a package script that a condition asks for": {
      flags: ["--condition", "it has a demo :: bun run demo"],
      work: `mend\n${ADD_TEST}${put("package.json", manifest({ test: "bun test", demo: "bun src/shapes.js" })["package.json"])}`,
    },
    "the first tests of a project": {
      files: manifest({ test: 'echo "Error: no test specified" && exit 1' }),
      before: "git rm -qr test; git commit -qm none",
      verify: "bun run test",
      work: `mend\n${put("package.json", SHAPES["package.json"])}${put(AREA, HEAD + TALL)}`,
    },
    "first tests that prove nothing, where proof is required": {
      files: manifest({ test: 'echo "Error: no test specified" && exit 1' }),
      before: "git rm -qr test; git commit -qm none",
      verify: "bun run test",
      flags: ["--require-proof"],
      work: `mend\n${put("package.json", SHAPES["package.json"])}${put(AREA, HEAD + TRIVIAL)}`,
      refused: /Proof is required/,
    },
    "other work beside a tolerated failure": {
      flags: ["--allow-failing"],
      work: "echo shapes > README.md",
      proof: "unverified",
      admits: /an oblong/,
    },
    "the removal of a tolerated failure": {
      flags: ["--allow-failing"],
      work: `perl -ni -e 'print unless /oblong/' ${AREA}`,
      refused: lost("an oblong"),
    },
    "a bent test in a detected suite": { verify: null, work: BEND, refused: BENT },
    "a test that was allowed to bend, as no proof": {
      flags: ["--allow-test-changes", "test/**"],
      work: BEND,
      proof: "unverified",
    },
  },
)
