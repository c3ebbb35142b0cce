import { describe, expect, test } from "bun:test"
import * as fc from "fast-check"
import { parseShell } from "../../src/ecosystems/shell/parse.ts"
import { reachOf } from "../../src/toolchain/commands/follow.ts"
import { purposeOf, withoutLintSteps } from "../../src/toolchain/commands/purpose.ts"
import { type Files, project, scripts } from "./changes.ts"

describe("reading a shell script", () => {
  test("gives back the words of any commands, however they are quoted and joined", async () => {
    const word = fc.tuple(fc.constantFrom("a.js", "b c", "x;y", "p|q", "(r)", "#1", "한글"), fc.nat(2))
    const command = fc.tuple(
      fc.constantFrom("", "CI=1 ", "env A=b ", "timeout 5 ", "uv run ", "npx -y "),
      fc.array(word, { maxLength: 3 }),
    )
    const quoted = ([text, style]: [string, number]) =>
      [`'${text}'`, `"${text}"`, text.replace(/[ ;|()#]/g, "\\$&")][style]
    const property = fc.property(
      fc.array(command, { minLength: 1 }),
      fc.constantFrom(" && ", "; ", " || ", " # note\n"),
      (commands, joint) => {
        const script = commands
          .map(([wrapper, words]) => `${wrapper}tool ${words.map(quoted).join(" \\\n ")}`)
          .join(joint)
        expect(parseShell(script).plain).toBe(true)
        expect(reachOf(script, project({})).tools.map(({ words }) => words)).toEqual(
          commands.map(([, words]) => ["tool", ...words.map(([text]) => text)]),
        )
      },
    )
    await fc.assert(property, { seed: 1 })
  })

  test("never throws, whatever the text", async () => {
    const pieces =
      "sh -c make find -exec {} xargs cd ( ) $( ` \" ' \\ | && ; \n for f in do done $f * [ < > <<E npm test eval".split(
        " ",
      )
    const files = project({ ...scripts({ test: "npm test" }), Makefile: "a: a\n\t$(A)\nA = $(A) $(A)\n" })
    await fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...pieces), { maxLength: 14 }),
        (words) => void reachOf(words.join(" "), files),
      ),
      { seed: 2, numRuns: 300 },
    )
  })
})

describe("the files that judge the code", () => {
  const JUDGE = 'import { f } from "./src/f.js"\nif (f() !== 2) throw new Error()'
  const table: [string, Files, string[]][] = [
    ["./anything.sh", { "anything.sh": "" }, ["anything.sh"]],
    ["node zebra.js", { "zebra.js": JUDGE, "src/f.js": "" }, ["zebra.js"]],
    ["python -m tools.gauge", { "tools/gauge.py": "" }, ["tools/gauge.py"]],
    ["bash -ec 'cd web && sh ci.sh'", { "web/ci.sh": "" }, ["web/ci.sh"]],
    [
      "npm t",
      {
        ...scripts({ pretest: "sh a.sh", test: "run-s unit:*", "unit:x": "sh b.sh" }),
        "a.sh": "grep -q 2 out",
        "b.sh": "",
      },
      ["a.sh", "b.sh"],
    ],
    ["npm test", { ...scripts({ test: "NODE_OPTIONS='--import ./boot.js' node --test" }), "boot.js": "" }, ["boot.js"]],
    ["npm test", scripts({ test: "npm test" }), []],
    ["make", { Makefile: "S = sh\ncheck: unit\nunit:\n\t@$(S) a.sh\n", "a.sh": "" }, ["a.sh"]],
    ["sh a.sh", { "a.sh": ". ./b.env\nsh a.sh", "b.env": "" }, ["a.sh", "b.env"]],
    [
      "sh ci/all.sh",
      { "ci/all.sh": 'sh "$HERE/smoke.sh"', "ci/smoke.sh": "tool t/", "t/a.test.js": "" },
      ["ci/all.sh", "ci/smoke.sh"],
    ],
    ["node src/main.js | grep 2", { "src/main.js": JUDGE }, []],
    ["node latest.js", { "latest.js": "" }, []],
    ["node scripts/build.js && node --test", { "scripts/build.js": "" }, []],
    ["perl -pi -e 's/a/b/' tools/x.js", { "tools/x.js": "" }, []],
  ]
  for (const [command, files, judges] of table)
    test(`${command} has ${judges.join(" and ") || "none"}`, () => {
      expect([...reachOf(command, project(files)).scripts].sort()).toEqual(judges)
    })
})

describe("the purpose of a command", () => {
  const TESTED = { "test/a.test.js": "" }
  const table: [string, Files, string][] = [
    ["! grep -r TODO . && uv run ruff check", TESTED, "inspects"],
    ["npm run lint", { ...TESTED, ...scripts({ lint: "eslint . && tsc" }) }, "inspects"],
    ["eslint . && node --test", TESTED, "tests"],
    ["node --test test/new.test.js", TESTED, "awaits"],
    ["test -f test/new.test.js && node --test", TESTED, "tests"],
    ["npm test", scripts({ test: "echo none && exit 1" }), "untested"],
    ["npm test", scripts({ test: "node -e 'assert(false)'" }), "tests"],
  ]
  for (const [command, files, purpose] of table)
    test(`${command} ${purpose}`, () => {
      expect(purposeOf(command, project(files, { "test/new.test.js": "" }))).toBe(purpose)
    })
})

test.each([
  ["npx eslint . && tsc && jest", "true && tsc && jest"],
  ["ruff check\npytest", "true\npytest"],
  ["eslint . || jest", "eslint . || jest"],
  ["echo 'a && eslint .'", "echo 'a && eslint .'"],
])("without its lint steps, %p is %p", (script, rest) => {
  expect(withoutLintSteps(script, project({}))).toBe(rest)
})

const PACKAGES = {
  "a/package.json": scripts({ test: "jest" })["package.json"],
  "b/package.json": scripts({ test: "jest" })["package.json"],
}

test.each<[string, boolean, Files]>([
  ["jest", false, {}],
  ["eslint . && tsc && jest && prettier -c .", false, {}],
  ["npm test", false, scripts({ pretest: "npm run build", build: "webpack", test: "jest" })],
  ["pytest a; pytest b", false, {}],
  ["npm test --workspaces", false, PACKAGES],
  ["pnpm -r --no-bail test", false, PACKAGES],
  ["pytest a && pytest b", true, {}],
  ["npm test", true, scripts({ test: "npm run a && npm run b", a: "jest a", b: "jest b" })],
  ["sh ci.sh", true, { "ci.sh": "set -e\npytest a\npytest b\n" }],
  ["for p in a b; do pytest $p || exit; done", true, {}],
  ["make test", true, { Makefile: "test:\n\tpytest a\n\tpytest b\n" }],
  ["make test", true, { Makefile: "test: a b\na:\n\tpytest a\nb:\n\tpytest b\n" }],
  ["pnpm -r test", true, PACKAGES],
  ["turbo run test", true, PACKAGES],
])("%s stops at a first failure: %p", (command, stops, files) => {
  expect(reachOf(command, project(files)).stopsEarly).toBe(stops)
})
