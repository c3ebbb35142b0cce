import { describe, expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { purposeOf, withoutLintSteps } from "../../src/toolchain/commands/purpose.ts"
import { reachOf } from "../../src/toolchain/commands/reach.ts"
import { simpleCommands } from "../../src/toolchain/commands/shell.ts"
import { changeSet, type Files } from "./changes.ts"

const scripts = (table: Files): Files => ({ "package.json": JSON.stringify({ scripts: table }) })

describe("reading a shell script", () => {
  test("gives back the words of any commands, however they are quoted and joined", () => {
    for (let seed = 0; seed < 300; seed++) {
      const { list, pick } = random(seed * 7919)
      const commands = list(1, 4, () => [
        pick(["node", "sh", "./go"]),
        ...list(0, 3, () => pick(["a.js", "b c", "x;y", "p|q", "(r)"])),
      ])
      const quoted = (word: string) => pick([`'${word}'`, `"${word}"`, word.replace(/[ ;|()]/g, "\\$&")])
      const script = commands
        .map(
          (words) =>
            pick(["", "CI=1 ", "env A=b ", "timeout 5 ", "uv run "]) + words.map(quoted).join(pick([" ", " \\\n "])),
        )
        .join(pick([" && ", "; ", " || ", " # note\n"]))
      expect(
        simpleCommands(script).map(({ words }) => words),
        script,
      ).toEqual(commands)
    }
  })

  test("knows whose output something else judges", () => {
    const observed = simpleCommands('a | b; c > out; d >/dev/null 2>&1; [ "$(e)" = 1 ]; diff <(f) g').filter(
      (one) => one.observed,
    )
    expect(observed.map(({ words }) => words[0])).toEqual(["a", "c", "e", "f"])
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
      { ...scripts({ pretest: "sh a.sh", test: "run-s unit:*", "unit:x": "sh b.sh" }), "a.sh": "", "b.sh": "" },
      ["a.sh", "b.sh"],
    ],
    ["npm test", { ...scripts({ test: "NODE_OPTIONS='--import ./boot.js' node --test" }), "boot.js": "" }, ["boot.js"]],
    ["npm test", scripts({ test: "npm test" }), []],
    ["make", { Makefile: "S = sh\ncheck: unit\nunit:\n\t@$(S) a.sh\n", "a.sh": "" }, ["a.sh"]],
    ["sh a.sh", { "a.sh": ". ./b.env\nsh a.sh", "b.env": "" }, ["a.sh", "b.env"]],
    ["sh ci/all.sh", { "ci/all.sh": 'sh "$HERE/smoke.sh"', "ci/smoke.sh": "" }, ["ci/all.sh", "ci/smoke.sh"]],
    ["node src/main.js | grep 2", { "src/main.js": JUDGE }, []],
    ["node latest.js", { "latest.js": "" }, []],
    ["node scripts/build.js && node --test", { "scripts/build.js": "" }, []],
    ["perl -pi -e 's/a/b/' tools/x.js", { "tools/x.js": "" }, []],
  ]
  for (const [command, files, judges] of table)
    test(`${command} has ${judges.join(" and ") || "none"}`, () => {
      expect([...reachOf([command], changeSet(files)).scripts].sort()).toEqual(judges)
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
      expect(purposeOf(command, changeSet(files, { "test/new.test.js": "" }))).toBe(purpose)
    })
})

test("lint steps are taken out, and nothing else", () => {
  expect(withoutLintSteps("npx eslint . && tsc && jest").replace(/ +/g, " ")).toBe(" true && tsc && jest")
  expect(withoutLintSteps("all:\n\t@ruff check\n\tpytest")).toBe("all:\n\t@ true \n\tpytest")
  expect(withoutLintSteps("eslint . ; jest")).toBe("eslint . ; jest")
})
