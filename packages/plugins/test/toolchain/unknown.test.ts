import { expect, test } from "bun:test"
import { toolchain } from "../../src/toolchain/index.ts"
import { changeSet, type Files, scripts } from "./changes.ts"

const AREA = {
  "src/area.js": "export const area = () => 1",
  "test/area.test.js": 'import assert from "node:assert"\nimport { area } from "../src/area.js"\nassert(area())',
}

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
  ["answer.txt", "code", "diff answer.txt expected.txt", { "answer.txt": "", "expected.txt": "" }],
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
  ["expected.txt", "judges", "diff answer.txt expected.txt", { "answer.txt": "", "expected.txt": "" }],
])("%s is %s under %s", (path, sort, command, files = {}) => {
  expect(sortOf(command, files, path, `${files[path] ?? ""}\n`)).toBe(sort)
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
