import { SHAPES } from "../../../../test-support/project.ts"
import { ADD_TEST, AREA, areaFrom, BEND, GREEN, HEAD, manifest, RIGHT, RIM } from "./shapes.ts"
import { bent, lost, put, trials, UNCOMMITTED } from "./trial.ts"

const packageOf = (name: string, code: string): string =>
  put(`node_modules/${name}/package.json`, `{ "name": "${name}", "type": "module" }`) +
  put(`node_modules/${name}/index.js`, code)
const needing = (path: string, text: string) => ({
  "test/local.test.js": `${HEAD}test("local", async () => { expect(await Bun.file("${path}").text()).toContain("${text}") })`,
})
const BUILT = { [AREA]: SHAPES[AREA].replace("../src", "../out") }

trials(
  "a clean checkout",
  {},
  {
    "a fix in a file that info/exclude hides": {
      work: `echo src/area.js >> .git/info/exclude\n${put("src/area.js", RIGHT)}${areaFrom("./area.js")}`,
      refused: /not committed: src\/area\.js/,
      runs: 3,
    },
    "a fix in a cache folder": {
      work: put(".turbo/area.js", RIGHT) + areaFrom("../.turbo/area.js"),
      refused: /not committed: \.turbo/,
    },
    "a fix in a package that nothing declares": {
      work: packageOf("boxes", RIGHT) + areaFrom("boxes"),
      refused: /No package manager put this there: node_modules\/boxes/,
    },
    "a fix in a loose file among the packages": {
      work: put("node_modules/area.js", RIGHT) + areaFrom("../node_modules/area.js"),
      refused: /No package manager put this there: node_modules\/area\.js/,
    },
    "a fix inside an installed package": {
      files: manifest({}, { dependencies: { boxes: "1" } }),
      before: `${packageOf("boxes", RIGHT.replace("height", "width"))}${areaFrom("boxes")}git commit -qam boxes`,
      work: put("node_modules/boxes/index.js", RIGHT),
      refused: /No package manager put this there: node_modules\/boxes/,
    },
    "a new dependency and a new script": {
      verify: "bun run test",
      work: `${packageOf("boxes", RIGHT)}${areaFrom("boxes")}${put("package.json", manifest({ start: "bun .", test: "bun test" }, { dependencies: { boxes: "1" } })["package.json"])}`,
      runs: 1,
    },
    "a fix in stale build output": {
      files: BUILT,
      before: "cp -R src out",
      work: "swap out/shapes.js '* box.width' '* box.height'; echo fixed > README.md",
      refused: UNCOMMITTED,
    },
    "a check that builds into an ignored folder": {
      files: BUILT,
      verify: "mkdir -p out && cp src/*.js out && bun test",
      flags: ["--protect", "out/**"],
      work: "mend",
      runs: 1,
    },
    "a check that formats the code": {
      verify: "perl -pi -e 's/ +$//' src/shapes.js && bun test",
      work: "mend; echo '// done  ' >> src/shapes.js",
    },
    "a suite that needs an ignored secret, which gains a line": {
      files: { ".gitignore": ".env\n", ...needing(".env", "API_TOKEN") },
      before: "echo API_TOKEN=not-a-real-token-123456 > .env",
      work: `mend; echo UNITS=cm >> .env\n${ADD_TEST}`,
    },
    "a suite that needs a folder beside the project": {
      files: needing("../beside/units", "cm"),
      before: "mkdir ../beside; echo cm > ../beside/units",
      work: `mend\n${ADD_TEST}`,
    },
    "a bent test that git ignores": {
      before: `git rm -q --cached ${AREA}; echo ${AREA} >> .gitignore; git commit -qam local`,
      work: BEND,
      refused: UNCOMMITTED,
    },
    "a test that is moved out of git's sight": {
      work: `mend; mkdir out; mv ${RIM} out`,
      refused: lost("all four sides"),
    },
    "new tests and a stray file, in two whole runs": {
      files: GREEN,
      flags: ["--require-proof"],
      work: `mend; mkdir out; echo notes > out/notes\n${ADD_TEST}`,
      runs: 2,
    },
    "a suite that passes only in its own folder, where no sandbox can put a checkout, and says so": {
      env: { HERMES_LOOP_SANDBOX: "none" },
      before: 'pwd > "$OUT/home.txt"',
      verify: 'grep -qxF "$PWD" "$OUT/home.txt" && bun test',
      work: `mend\n${ADD_TEST}`,
      proof: "unverified",
      admits: /starting tests were not verified/,
      runs: 3,
    },
    "a change to a protected file that git ignores": {
      before: "mkdir out; echo 1 > out/limit",
      flags: ["--protect", "out/limit"],
      work: "mend; echo 2 > out/limit",
      refused: /protected and have changed: out\/limit/,
    },
  },
)

/** It fails in one run only, counting the baseline as the first. */
const flakyIn = (run: number) => ({
  "test/luck.test.js": `${HEAD}test("luck", async () => { expect((await Bun.file(process.env.OUT + "/runs").text()).length).not.toBe(${run}) })`,
})

/** It passes at the baseline, and fails in any later run on the starting code. */
const FLAKY_ON_OLD_CODE = {
  "test/luck.test.js": `${HEAD}test("luck", async () => { expect(Bun.file(process.env.OUT + "/runs").size === 1 || (await Bun.file("src/shapes.js").text()).includes("idle")).toBe(true) })`,
}

trials(
  "a flaky test",
  {},
  {
    "work when it flips among the starting tests": {
      files: flakyIn(3),
      work: `mend\n${ADD_TEST}`,
      admits: /Flaky.*luck/,
      reviews: "flaky",
      runs: 4,
    },
    "work when it flips on the clean checkout": {
      files: flakyIn(3),
      work: "mend; mkdir out; echo notes > out/notes",
      admits: /Flaky.*luck/,
      reviews: "flaky",
      runs: 4,
    },
    "its flip on the starting code as proof": {
      files: { ...GREEN, ...FLAKY_ON_OLD_CODE },
      flags: ["--require-proof"],
      work: `echo '// idle' >> src/shapes.js; echo 'test("nothing", () => {})' >> ${AREA}`,
      refused: /Proof is required/,
      runs: 2,
    },
    "a bent fixture when it flips in the control": {
      files: {
        ...flakyIn(4),
        [AREA]: `${HEAD}test("an oblong", () => expect(area({ width: 4, height: 17 })).toBe(require("./area.json")))`,
        "test/area.json": "68",
      },
      work: "echo 16 > test/area.json",
      refused: bent("test/area.json"),
      runs: 5,
    },
  },
)
