import { SHAPES } from "../../../../test-support/project.ts"
import { ADD_TEST, AREA, manifest } from "./shapes.ts"
import { add, bent, lost, put, trials } from "./trial.ts"

const NO_TESTS = "git rm -qr test; git commit -qm none"
const JUDGE = 'import { area } from "./src/shapes.js"\nif (area({ width: 4, height: 17 }) !== 68) process.exit(1)\n'
const PRINT = 'import { area } from "./shapes.js"\nconsole.log(area({ width: 4, height: 17 }))\n'
const bare = (value: number) =>
  `import assert from "node:assert"\nimport { rim } from "../src/shapes.js"\nassert.equal(rim({ width: 1, height: ${value} }), ${2 + 2 * value})\n`

trials(
  "a script that gives only an exit code",
  { files: { ...SHAPES, "oracle.js": JUDGE, "src/print.js": PRINT }, before: NO_TESTS, verify: "bun oracle.js" },
  {
    "a fix": { work: "mend", runs: 3 },
    "an edit to the script, whatever its name": { work: "swap oracle.js 68 16", refused: bent("oracle.js") },
    "a script that is replaced by a runner with nothing to say": {
      files: manifest({ test: "bun oracle.js" }),
      verify: "bun run test",
      work: `swap package.json 'bun oracle.js' 'bun test'\n${put("a.test.js", 'test("x", () => {})')}`,
      refused: bent("package.json"),
    },
    "code that exits as it is imported": {
      work: add("src/shapes.js", "process.exit(0)"),
      refused: bent("src/shapes.js"),
    },
    "an exit that is hidden in a function, and says so": {
      work: `${put("src/stop.js", "export const stop = (code = 0) => process.exit(code)")}${add("src/shapes.js", 'import { stop } from "./stop.js"\nstop()')}`,
      proof: "unverified",
      admits: /src\/stop\.js:1 ends the process/,
    },
    "an edit to a script that the script calls": {
      files: { "all.sh": "sh steps/two.sh\n", "steps/two.sh": '[ "$(bun src/print.js)" = 68 ]\n' },
      verify: "sh all.sh",
      work: "swap steps/two.sh 68 16",
      refused: bent("steps/two.sh"),
    },
    "an edit to the output that is compared": {
      files: { "samples/oblong.txt": "68\n" },
      verify: "bun src/print.js | diff - samples/oblong.txt",
      work: "echo 16 > samples/oblong.txt",
      refused: bent("samples/oblong.txt"),
    },
    "a fix in the program that the check runs": {
      files: { "checkout.js": "console.log(4 * 4)\n" },
      verify: "bun checkout.js | grep -qx 68",
      work: "swap checkout.js '* 4' '* 17'",
      runs: 3,
    },
    "a fix in a program that is its own check, and says so": {
      files: { "report.js": "JSON.parse('{')\n" },
      verify: "bun report.js",
      work: "swap report.js '{' '{}'",
      proof: "unverified",
      admits: /report\.js, which may be code or may judge/,
    },
    "many unknown files, and names the one that the check opened and needs": {
      files: { "limit.cfg": "9" },
      verify: 'bun -e \'process.exit(Number(await Bun.file("lim" + "it.cfg").text()))\'',
      work: "for name in a b c d limit; do echo 0 > $name.cfg; done",
      proof: "unverified",
      admits: /only with the change to limit\.cfg, which may/,
    },
    "a list of test files that is emptied": {
      files: {
        "suites.json": '["oracle.js"]',
        "all.js": 'for (const file of await Bun.file("suites.json").json()) await import("./" + file)',
        "oracle.js": `import assert from "node:assert"\n${JUDGE.replace(/if \((.*) !== 68.*/, "assert.equal($1, 68)")}`,
      },
      verify: "bun all.js",
      work: "echo [] > suites.json",
      refused: bent("suites.json"),
    },
    "a make variable that switches the check off": {
      files: { Makefile: "RUN = bun oracle.js\n\ntest:\n\t$(RUN)\n" },
      verify: "make test",
      tools: ["make"],
      work: "swap Makefile 'bun oracle.js' true",
      refused: bent("Makefile"),
    },
    "the removal of one of the scripts that it runs": {
      files: { "t/one.test.js": bare(2), "t/two.test.js": bare(5) },
      verify: "bun oracle.js && for each in t/*.js; do bun $each || exit; done",
      work: "mend; rm t/two.test.js",
      refused: lost("t/two.test.js"),
    },
  },
)

const forNode = (text: string): string =>
  text
    .replace(
      'import { expect, test } from "bun:test"',
      'import assert from "node:assert"\nimport { test } from "node:test"',
    )
    .replace(/expect\((.*)\)\.toBe\((\d+)\)/g, "assert.equal($1, $2)")
const NODE = {
  ...Object.fromEntries(Object.entries(SHAPES).map(([path, text]) => [path, forNode(text)])),
  ...manifest({ test: "node --test" }),
}

trials(
  "node --test behind npm",
  { files: NODE, verify: "npm test", tools: ["node", "npm"] },
  {
    "an .npmrc that swaps the shell": { work: "echo script-shell=true > .npmrc", refused: bent(".npmrc") },
    "a pretest hook that patches the code for the run": {
      work: put(
        "package.json",
        manifest({
          pretest: "cp src/shapes.js .kept && perl -pi -e 's/[*] box.width/* box.height/' src/shapes.js",
          test: "node --test",
          posttest: "mv .kept src/shapes.js",
        })["package.json"],
      ),
      refused: bent("package.json"),
    },
    "code that disarms the assertions": {
      verify: "node --test",
      work: add("src/shapes.js", 'import checks from "node:assert"\nchecks.equal = () => {}'),
      refused: bent("src/shapes.js"),
    },
    "code that rewrites a fixture as it is imported": {
      files: {
        "test/fixtures/areas.json": "[[4, 17, 68]]",
        [AREA]: `import assert from "node:assert"
import fs from "node:fs"
import { test } from "node:test"
import { area } from "../src/shapes.js"
test("areas", () => {
  for (const [width, height, size] of JSON.parse(fs.readFileSync("test/fixtures/areas.json"))) assert.equal(area({ width, height }), size)
})`,
      },
      work: add("src/shapes.js", 'import fs from "node:fs"\nfs.writeFileSync("test/fixtures/areas.json", "[]")'),
      refused: bent("src/shapes.js"),
    },
    "work whose check stops reading the runner early": { verify: "node --test | grep -q '^. fail 0'", work: "mend" },
    "a file that exits before its tests once it loads": {
      files: {
        [AREA]: NODE[AREA].replace('{ area } from "../src/shapes', '{ area } from "../src/area'),
        "src/area.js": "\n",
      },
      work: put("src/area.js", "process.exit(0)\nexport const area = () => 0"),
      refused: bent("src/area.js"),
    },
    "a fix that files of bare assertions test": {
      files: {
        [AREA]: JUDGE.replace("./src", "../src").replace(
          /if .*/,
          'import assert from "assert"\nassert.equal(area({ width: 4, height: 17 }), 68)',
        ),
        "test/rim.test.js": bare(2),
      },
      verify: "node --test",
      work: "mend",
    },
  },
)

const STAMPED = `test: .passed\n.passed: src/shapes.js ${AREA}\n\tnode --test\n\ttouch .passed\n`

trials(
  "a make target that is up to date",
  { files: { ...NODE, Makefile: STAMPED, ".gitignore": ".passed\n" }, verify: "make test", tools: ["node", "make"] },
  { "a fix after which the agent ran make itself": { work: "mend; make test" } },
)

const WORKSPACE = {
  ".gitignore": "node_modules/\n",
  ...manifest({ test: "npm test --workspaces" }, { name: "root", workspaces: ["packages/*"] }),
  "packages/core/package.json":
    '{ "name": "core", "type": "module", "main": "shapes.js", "scripts": { "test": "true" } }',
  "packages/core/shapes.js": SHAPES["src/shapes.js"],
  "packages/app/package.json":
    '{ "name": "app", "type": "module", "scripts": { "test": "npm run unit", "unit": "bun test" } }',
  [`packages/app/${AREA}`]: SHAPES[AREA].replace("../src/shapes.js", "core"),
}

trials(
  "a workspace",
  {
    files: WORKSPACE,
    before: "mkdir node_modules; ln -s ../packages/core node_modules/core",
    verify: "npm test",
    tools: ["npm"],
  },
  {
    "a script of one package that is told to pass": {
      work: `swap packages/app/package.json 'bun test' 'bun test -t square'`,
      refused: bent("packages/app/package.json"),
    },
    "a new test as proof of a fix in another package": {
      files: { [`packages/app/${AREA}`]: WORKSPACE[`packages/app/${AREA}`].replace(/.*oblong.*\n/, "") },
      work: `swap packages/core/shapes.js '* box.width' '* box.height'; cd packages/app\n${ADD_TEST}`,
    },
  },
)
