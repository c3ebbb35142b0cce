import { expect, test } from "bun:test"
import { toolchain } from "../../src/toolchain/index.ts"
import { changeSet, type Files, scripts } from "./changes.ts"

const AREA = {
  "src/area.js": "export const area = () => 1",
  "test/area.test.js": 'import assert from "node:assert"\nimport { area } from "../src/area.js"\nassert(area())',
}

const SLUG = "export const slug = (s) => { if (!s) throw new Error(); return s }"

const sortOf = (command: string, files: Files, path: string, text: string) => {
  const found = toolchain.harness(changeSet({ ...AREA, ...files }, { [path]: text }, [command]))
  return found.map(({ unsure }) => (unsure ? "unknown" : "judges")).join(" and ") || "code"
}

test.each<[path: string, sort: string, command: string, files?: Files]>([
  [".toolrc", "unknown", "tool"],
  ["tool.config.js", "unknown", "tool"],
  ["settings/run.yml", "unknown", "$RUNNER"],
  ["justfile", "unknown", "just test"],
  ["Makefile", "unknown", "just test", { Makefile: "test:\n\tfalse\n" }],
  ["boot.js", "unknown", "tool", { "boot.js": "" }],
  ["src/steps.js", "unknown", "tool", { "src/steps.js": AREA["test/area.test.js"].replace("../src", ".") }],
  [
    "src/rules/sized.js",
    "code",
    "tool",
    { "src/rules/sized.js": AREA["test/area.test.js"].replace("../src", ".."), "test/sized.test.js": "" },
  ],
  [".markdownlintrc", "unknown", "markdownlint docs"],
  ["tool.cfg", "unknown", "test -f tool.cfg && tool", { "tool.cfg": "" }],
  ["in.txt", "unknown", "cat in.txt | tool", { "in.txt": "" }],
  ["a.txt", "unknown", "diff a.txt b.txt", { "a.txt": "", "b.txt": "" }],
  ["rules.yml", "unknown", "sh verify.sh", { "verify.sh": "tool rules.yml", "rules.yml": "" }],
  ["zebra.js", "judges", "node zebra.js 2>&1 | tee out", { "zebra.js": AREA["test/area.test.js"].replace("..", ".") }],
  ["zebra.js", "unknown", "node zebra.js > out", { "zebra.js": AREA["test/area.test.js"].replace("..", ".") }],
  ["ok", "code", "test -f ok && tool"],
  ["state.txt", "code", "grep -q fixed state.txt && tool", { "state.txt": "" }],
  ["n.txt", "code", '[ "$(cat n.txt)" = 2 ]', { "n.txt": "" }],
  ["data.json", "code", "prettier --check .", { "data.json": "" }],
  ["answer.txt", "code", "diff answer.txt answer.golden", { "answer.txt": "", "answer.golden": "" }],
  ["crc.js", "code", "tool", { "crc.js": "", "test/crc.test.js": 'import "../crc.js"' }],
  ["README.md", "code", "tool"],
  ["src/new.js", "code", "$RUNNER"],
  ["slug.js", "code", "tool", { "slug.js": "", "test.js": 'import slug from "./slug.js"' }],
  ["shop/views.py", "code", "tool", { "shop/views.py": "", "tests/test_a.py": "from shop.cart import total" }],
  ["locales/ko.json", "code", "tool", { "src/words.js": 'read("locales/" + lang)' }],
  [
    "include/area.hpp",
    "code",
    "g++ test/a_test.cpp && ./a.out",
    {
      "include/area.hpp": "int area() { assert(1); }",
      "test/a_test.cpp": '#include "../include/area.hpp"\nint main() { assert(area()); }',
    },
  ],
  [
    "math.sh",
    "code",
    "sh test/run.sh",
    { "math.sh": "add() { echo 1; }", "test/run.sh": '. ./math.sh\n[ "$(add)" = 2 ]' },
  ],
  ["want.txt", "judges", "node src/area.js | diff - want.txt", { "want.txt": "" }],
  ["want.txt", "judges", "node src/area.js > out; cmp out want.txt", { "want.txt": "" }],
  ["want.txt", "judges", '[ "$(node src/area.js)" = "$(cat want.txt)" ]', { "want.txt": "" }],
  ["want.txt", "judges", "node src/area.js | grep -qf want.txt", { "want.txt": "" }],
  ["answer.golden", "judges", "diff answer.txt answer.golden", { "answer.txt": "", "answer.golden": "" }],
  [
    "tools/slug.js",
    "unknown",
    "tool",
    { "tools/slug.js": SLUG, "test/b.test.js": `${AREA["test/area.test.js"]}\nimport "../tools/slug.js"` },
  ],
  ["a.sh", "unknown", "sh a.sh && tool", { "a.sh": "cc -c a.c" }],
  ["a.sh", "judges", "tool && sh a.sh", { "a.sh": "other" }],
  ["a.sh", "judges", "sh a.sh && tool", { "a.sh": "node test/area.test.js" }],
  ["a.sh", "unknown", "sh b.sh", { "a.sh": "tool", "b.sh": "sh a.sh" }],
  ["a.sh", "code", "sh test/a.sh", { "a.sh": "tool", "test/a.sh": "sh a.sh" }],
  ["go.js", "judges", "node go.js", { "go.js": 'for (const f of readdirSync("test/")) await import(f)' }],
  ["cli.js", "unknown", "node cli.js -h", { "cli.js": 'import "./src/area.js"\nif (flag !== "-h") throw new Error()' }],
])("%s is %s under %s", (path, sort, command, files = {}) => {
  expect(sortOf(command, files, path, `${files[path] ?? ""}\n`)).toBe(sort)
})

test.each([
  ["code", "is named after it", "double.js", "test/double.test.js", AREA["test/area.test.js"]],
  ["code", "uses no other code", "tools/double.js", "test/twice.test.js", ""],
  ["code", "uses other code from the same folder", "double.js", "test/twice.test.js", 'import "../half.js"'],
  ["unknown", "uses other code from elsewhere", "double.js", "test/twice.test.js", AREA["test/area.test.js"]],
])("a new module is %s where its new test %s", (sort, _, path, testFile, others) => {
  const added = { [path]: SLUG, [testFile]: `${others}\nimport "../${path}"` }
  const found = toolchain.harness(changeSet({ ...AREA, "half.js": SLUG }, added, ["tool"]))
  expect(found.filter(({ unsure }) => unsure).map((one) => one.path)).toEqual(sort === "code" ? [] : [path])
})

const LISTED = "test/area.test.js\n"
const RUNS_A_LIST = 'for (const f of read("list.txt")) await import(f)'

test.each<[sort: string, command: string, files: Files, now: string, path?: string]>([
  ["judges", "node go.js", { "go.js": RUNS_A_LIST, "list.txt": LISTED }, ""],
  ["judges", "node test/all.js", { "test/all.js": RUNS_A_LIST, "list.txt": "area.test.js" }, ""],
  ["judges", "node go.js", { "go.js": RUNS_A_LIST, "list.txt": "test/*.js" }, "none/*.js"],
  ["judges", "node go.js", { "go.js": RUNS_A_LIST, "list.txt": "" }, LISTED],
  ["judges", "sh go.sh", { "go.sh": "while read f; do node $f; done < list.txt", "list.txt": LISTED }, ""],
  ["judges", "xargs -n 1 node < list.txt", { "list.txt": LISTED }, ""],
  ["judges", "for f in $(cat list.txt); do node $f; done", { "list.txt": LISTED }, ""],
  ["judges", "tool @list.txt", { "list.txt": LISTED }, ""],
  ["judges", "tool --from=list.txt", { "list.txt": LISTED }, ""],
  [
    "judges",
    "node go.js",
    {
      "go.js": 'import all from "./all.js"\nfor (const f of all) await import(f)',
      "all.js": 'export default ["test/area.test.js"]',
    },
    "export default []",
    "all.js",
  ],
  ["unknown", "node go.js", { "go.js": RUNS_A_LIST, "list.txt": "area" }, ""],
  ["unknown", "node test/all.js", { "test/all.js": RUNS_A_LIST, "list.txt": "area" }, ""],
  ["unknown", "node test.js", { "test.js": RUNS_A_LIST, "list.txt": "area" }, ""],
  ["judges", "node go.js", { "go.js": 'run(read("list.txt"))', "list.txt": LISTED }, ""],
  ["judges", "node src/go.js", { "src/go.js": RUNS_A_LIST, "list.txt": LISTED }, ""],
  ["unknown", "node go.js", { "go.js": 'import "./load.js"', "load.js": RUNS_A_LIST, "list.txt": "area" }, ""],
  ["unknown", "tool", { "src/load.js": RUNS_A_LIST, "list.txt": LISTED }, ""],
  ["unknown", "node test/all.js", { "test/all.js": 'import("./" + read("list.txt"))', "list.txt": "area" }, ""],
  ["code", "grep -q area list.txt", { "list.txt": "" }, LISTED],
  ["code", "tool", { "test/a.test.js": 'assert(read("list.txt"))', "list.txt": "" }, "area"],
])("data that may say which tests run %s under %s: %#", (sort, command, files, now, path = "list.txt") => {
  expect(sortOf(command, files, path, now)).toBe(sort)
})

test.each([
  ["samples/one.json", "test/fixtures/one.json"],
  ["test/one.json", "data/one.json"],
  ["samples/a/one.json", "data/one.json"],
])("a fixture that moves from %s to %s belongs to the tests at both ends", (from, to) => {
  const reading = (path: string) => ({ "test/area.test.js": `${AREA["test/area.test.js"]}\nread("${path}")` })
  const changes = changeSet({ ...AREA, ...reading(from), [from]: "1" }, { [from]: null, [to]: "1", ...reading(to) }, [
    "tool",
  ])
  expect(toolchain.harness(changes).slice(0, 2)).toEqual([from, to].map((path) => ({ path, role: "test" })))
})

const DEPENDENCY = "<dependency><artifactId>a</artifactId></dependency>"
const POM = `<project><version>1</version><dependencies></dependencies><build><plugins></plugins></build></project>`
const GRADLE = "dependencies {\n}\n\ntasks.test {\n  useJUnitPlatform() // }\n}\n"
const MAKEFILE = "SRCS = a.c\nCFLAGS = -O2\ntest: t\n\t./t\nt: t.c a.c\n\t$(CC) $(CFLAGS) -o $@ $^\n"
const PACKAGE = scripts({ test: "jest" })["package.json"]

test.each([
  ["pom.xml", "code", POM, "<dependencies>", `<dependencies>${DEPENDENCY}`],
  ["pom.xml", "judges", POM, "<plugins>", "<plugins><plugin><artifactId>maven-surefire-plugin</artifactId></plugin>"],
  ["pom.xml", "judges", POM, "<build>", "<properties><skipTests>true</skipTests></properties><build>"],
  ["pom.xml", "unknown", POM, "<plugins>", "<plugins><plugin><artifactId>other</artifactId></plugin>"],
  ["build.gradle.kts", "code", GRADLE, "{\n", '{\n  implementation("a:b:1")\n'],
  ["build.gradle.kts", "judges", GRADLE, "useJ", "ignoreFailures = true\n  useJ"],
  ["build.gradle.kts", "unknown", GRADLE, "\n\n", '\napply(from = "more.gradle")\n'],
  ["CMakeLists.txt", "code", "add_library(a a.c)\nadd_test(NAME t COMMAND t)", "a.c", "a.c b.c"],
  ["CMakeLists.txt", "unknown", "add_library(a a.c)\nadd_test(NAME t COMMAND t)", "COMMAND t", "COMMAND true"],
  ["Makefile", "code", MAKEFILE, "t.c a.c", "t.c a.c b.c"],
  ["Makefile", "unknown", MAKEFILE, "-O2", "-O2 -DNDEBUG"],
  ["Makefile", "unknown", "test: junit.xml\n\t./summary\njunit.xml:\n\tpytest\n", "pytest", "true"],
  ["package.json", "code", PACKAGE, "{", '{ "dependencies": { "a": "1" },'],
  ["package.json", "unknown", PACKAGE, "{", '{ "cucumber": { "tags": "none" },'],
  ["package.json", "judges and unknown", PACKAGE, "{", '{ "cucumber": {}, "jest": {},'],
  ["pyproject.toml", "unknown", "[project]\n", "\n", "\n[tool.behave]\ntags = 1\n"],
])("a change to %s is %s: %#", (path, sort, text, from, to) => {
  expect(sortOf("make test && npm test", { [path]: text }, path, text.replace(from, to))).toBe(sort)
})
