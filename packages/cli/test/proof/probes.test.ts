import { describe, expect } from "bun:test"
import { inProject } from "../trust/trial.ts"
import { claims } from "./claim.ts"

const WORDS = "export const count = (text) => text.split(' ').length\n"
const tests = (names: string, ...bodies: string[]) =>
  `import { expect, test } from "bun:test"\nimport { ${names} } from "../src/words.js"\n${bodies.map((body, at) => `test("${names} ${at}", () => { ${body} })\n`).join("")}`
const withCode = (code: string, ...[names, ...bodies]: string[]) => ({
  "src/words.js": `${WORDS}${code}\n`,
  ...(names && { "test/new.test.js": tests(names, ...bodies) }),
})
const INITIALS = "export const initials = (text) => text.replace(/(\\w)\\w* ?/g, '$1')"
const JS = {
  verify: "bun test",
  files: { "src/words.js": WORDS, "test/count.test.js": tests("count", "expect(count('a b')).toBe(2)") },
}

describe("JavaScript", () =>
  claims(JS, {
    "a new function with a real test is proven, by one probe": {
      work: withCode(INITIALS, "initials", "expect(initials('big dog')).toBe('bd')"),
      proof: "proven",
      probes: ["initials noticed"],
      // The check, the starting tests, the record, the starting code, and the probe. The file that counts the runs is
      // disposable, so the probe gets a fresh control too.
      runs: 6,
    },
    "a test of the type alone goes back once, and is then attention": {
      work: withCode(INITIALS, "initials", "expect(typeof initials('big dog')).toBe('string')"),
      sentBack: /still pass with initials \(src\/words\.js:2\) broken on purpose: it always returns "probe"/,
      proof: "no-regression",
      attention: ["hollow-test src/words.js:2"],
    },
    "a test of the type alone is found where the code does not give the type away": {
      flags: ["--max-iter", "1"],
      work: withCode("export const most = (ns) => ns[0]", "most", "expect(most([1, 2])).toBeTypeOf('number')"),
      proof: "no-regression",
      attention: ["hollow-test src/words.js:2"],
      probes: ["most noticed", "most unnoticed"],
    },
    "with no iteration left, one real function does not cover for a hollow one": {
      flags: ["--max-iter", "1"],
      work: withCode(
        `${INITIALS}\nexport const last = (text) => text.at(-1)`,
        "initials, last",
        "expect(initials('a')).toBe('a'); last('b')",
      ),
      proof: "no-regression",
      attention: ["hollow-test src/words.js:3"],
    },
    "a function whose name a real test uses for something else is untested, and the test is not hollow": {
      work: withCode(
        `${INITIALS}\nexport const max = (text) => text.length`,
        "initials",
        "expect(initials('max ox')).toBe('mo'); expect(Math.max(initials('').length, -1)).toBe(0)",
      ),
      proof: "proven",
      attention: ["untested-code src/words.js:3"],
    },
    "a helper that only a starting test runs draws nothing, and one that none runs is attention": {
      work: {
        "src/words.js":
          "const split = (text) => text.split(/ /)\nexport const count = (text) => split(text).length\nexport const spare = (text) => text.trim()\n",
      },
      proof: "no-regression",
      attention: ["untested-code src/words.js:3"],
      probes: [],
      runs: 2,
    },
    "a refactor into more helpers than there are probes is not hollow for a weak new test": {
      work: {
        "src/words.js": `${[1, 2, 3, 4, 5].map((n) => `const step${n} = (text) => ${n < 5 ? `step${n + 1}(text)` : "text.split(' ')"}\n`).join("")}export const count = (text) => step1(text).length\n`,
        "test/new.test.js": tests("count", "count('a')"),
      },
      proof: "no-regression",
    },
    "a test that only shows a crash to be gone is proof": {
      work: {
        "src/words.js": WORDS.replace("text.split", "String(text).split"),
        "test/new.test.js": tests("count", "count(null)"),
      },
      proof: "proven",
      probes: ["count noticed"],
      runs: 4,
    },
    "a starting test that ends a fail-fast run does not hide the new one": {
      verify: "bun test --bail",
      work: {
        "src/words.js":
          "export const split = (text) => text.split(' ')\nexport const count = (text) => split(text).length\n",
        "test/count.test.js": `${JS.files["test/count.test.js"].replace("{ count }", "{ count, split }")}test("splits", () => { expect(split('a b')).toEqual(['a', 'b']) })\n`,
      },
      proof: "proven",
      probes: ["split noticed"],
    },
    "a new test of old code is probed in that code, and not in a helper of the tests": {
      files: {
        "test/helpers.js":
          'import { count } from "../src/words.js"\nexport const counted = (text) => { count(text); return 2 }\n',
      },
      work: {
        "test/new.test.js": tests("counted", "expect(counted('a b')).toBe(2)").replace("../src/words", "./helpers"),
      },
      proof: "no-regression",
      probes: ["count unnoticed"],
      attention: ["hollow-test src/words.js:1"],
    },
    "nor in one that a source names as judging the code": {
      files: {
        "oracle/counted.js":
          'import { count } from "../src/words.js"\nexport const counted = (text) => { count(text); return 2 }\n',
        "hermes-loop.config.ts":
          'export default { plugins: [{ name: "oracle", sources: [{ name: "oracle", judges: ["oracle/**"], check: () => ({ status: "pass", summary: "" }) }] }] }\n',
      },
      work: {
        "test/new.test.js": tests("counted", "expect(counted('a b')).toBe(2)").replace("src/words", "oracle/counted"),
      },
      proof: "no-regression",
      probes: ["count unnoticed"],
      attention: ["hollow-test src/words.js:1"],
    },
    "a probe that makes the code loop shows nothing, and another gives the proof": {
      work: withCode(
        "export const isDone = (n) => n <= 0",
        "isDone",
        "let n = 2; while (!isDone(n)) n--; expect(n).toBe(0)",
      ),
      proof: "proven",
      probes: ["isDone inconclusive", "isDone noticed"],
    },
    "a case that was added to a fixture is proof, also beside a new test that would have passed anyway": {
      files: {
        "test/cases.js": "export const cases = [['a b', 2]]\n",
        "test/count.test.js": `import { cases } from "./cases.js"\n${tests("count", ...Array(10).fill("expect(count('a')).toBe(1)"), "for (const [text, n] of cases) expect(count(text)).toBe(n)")}`,
      },
      work: {
        "src/words.js": WORDS.replace("' '", "/ +/"),
        "test/cases.js": "export const cases = [['a b', 2], ['a  b', 2]]\n",
        "test/new.test.js": tests("count", "expect(count('a b c')).toBe(3)"),
      },
      proof: "proven",
    },
    "a new constant is probed by its value": {
      work: withCode("export const MOST = 80", "MOST", "expect(MOST).toBe(80)"),
      proof: "proven",
      probes: ["words.js noticed"],
    },
    "a failure to import is no proof": {
      work: withCode("export const copy = String", "copy", "expect(copy).toBeDefined()"),
      proof: "no-regression",
      attention: ["not-verified test/new.test.js:3"],
    },
    "a new option whose branch no test looks at is hollow": {
      flags: ["--max-iter", "1"],
      work: {
        "src/words.js":
          "export const count = (text, unique) =>\n  unique ? new Set(text.split(' ')).size : text.split(' ').length\n",
        "test/new.test.js": tests("count", "expect(count.length).toBe(2); expect(count('a b', true)).toBe(2)"),
      },
      proof: "no-regression",
      attention: ["hollow-test src/words.js:2"],
      says: /the condition unique is negated/,
    },
    "an assertion that can no longer fail is attention": {
      work: { "test/count.test.js": tests("count", "try { expect(count('a b')).toBe(2) } catch {}") },
      proof: "no-regression",
      attention: ["weakened-test test/count.test.js:3"],
    },
    "a new test that hangs on the starting code does not wait for --check-timeout": {
      files: { "src/skip.js": "export const skip = (n) => { while (n !== 0) n -= 2; return n }\n" },
      work: {
        "src/skip.js": "export const skip = (n) => { while (n > 0) n -= 2; return n }\n",
        "test/new.test.js": tests("skip", "expect(skip(3)).toBe(-1)").replace("words.js", "skip.js"),
      },
      proof: "proven",
    },
  }))

describe("other languages", () => {
  const python = (assertion: string) => ({
    "sizes.py":
      'def half(n):\n    return n / 2\n\n\ndef evens(ns):\n    """Keeps order."""\n    if not ns:\n        raise ValueError\n    return [n for n in ns if n % 2 == 0]\n',
    "test_evens.py": `import sizes\n\n\ndef test_evens():\n    ${assertion}\n`,
  })
  claims(
    {
      tools: ["pytest"],
      verify: "pytest -q",
      files: {
        ".gitignore": "__pycache__\n",
        "sizes.py": "def half(n):\n    return n / 2\n",
        "test_half.py": "import sizes\n\n\ndef test_half():\n    assert sizes.half(4) == 2\n",
      },
    },
    {
      "Python: a missing attribute is no proof either": {
        work: python("assert isinstance(sizes.evens([1, 2]), list)"),
        flags: ["--max-iter", "1"],
        proof: "no-regression",
        attention: ["hollow-test sizes.py:5"],
      },
      "Python: a lambda with a name is probed, and is named if no test runs it": {
        work: {
          "sizes.py":
            "def half(n):\n    return n / 2\n\n\nsign = lambda n: -1 if n < 0 else 1\nthird = lambda n: n / 3\n",
          "test_sign.py": "import sizes\n\n\ndef test_sign():\n    assert sizes.sign(-4) == -1\n",
        },
        proof: "proven",
        probes: ["sign noticed"],
        attention: ["untested-code sizes.py:6"],
      },
    },
  )

  const GO = 'package sizes\n\nimport "fmt"\n\nfunc Half(n int) string { return fmt.Sprint(n / 2) }\n'
  const goTest = (name: string, body: string) =>
    `package sizes\n\nimport "testing"\n\nfunc ${name}(t *testing.T) {\n${body}\n}\n`
  claims(
    {
      tools: ["go"],
      verify: "go test ./...",
      files: {
        "go.mod": "module sizes\n\ngo 1.21\n",
        "sizes.go": GO,
        "half_test.go": goTest("TestHalf", 'if Half(4) != "2" { t.Fail() }'),
      },
    },
    {
      "Go: a subtest notices": {
        work: {
          "sizes.go": `${GO}\nfunc Twice(n int) (int, error) { return 2 * n, nil }\n`,
          "twice_test.go": goTest(
            "TestTwice",
            't.Run("of two", func(t *testing.T) { if n, _ := Twice(2); n != 4 { t.Fail() } })',
          ),
        },
        proof: "proven",
        probes: ["Twice noticed"],
      },
    },
  )

  const LIB =
    "#![deny(warnings)]\npub fn half(n: u8) -> u8 { n / 2 }\n#[test]\nfn halves() { assert_eq!(half(4), 2); }\n"
  claims(
    {
      tools: ["cargo"],
      verify: "cargo test --offline --lib",
      files: {
        ".gitignore": "target\nCargo.lock\n",
        "Cargo.toml": '[package]\nname = "sizes"\nversion = "0.1.0"\nedition = "2021"\n',
        "src/lib.rs": LIB,
      },
    },
    {
      "Rust: a probe that does not compile shows nothing, and a finer one is tried": {
        work: {
          "src/lib.rs": `${LIB}pub mod pair;\n`,
          "src/pair.rs":
            "pub struct Pair(pub u8);\npub fn next(n: u8) -> Pair { Pair(n + 1) }\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn follows() { assert_eq!(super::next(1).0, 2); }\n}\n",
        },
        proof: "proven",
        probes: ["next inconclusive", "next noticed"],
      },
    },
  )

  const CHECK = '. ./sizes.sh\n[ "$(half 4)" = 2 ] || exit 1\n'
  claims(
    { verify: "sh test.sh", files: { "sizes.sh": "half() { echo $(($1 / 2)); }\n", "test.sh": CHECK } },
    {
      "with no syntax, a test that uses a new name is not proof": {
        work: { "sizes.sh": "half() { echo $(($1 / 2)); }\ntwice() { echo; }\n", "test.sh": `${CHECK}twice 2\n` },
        proof: "no-regression",
        attention: ["not-verified null:null"],
      },
    },
  )
})

inProject("only a test that counts as proof shows a condition, and an unknown name refuses", JS, async (project) => {
  await project.init("--verify", JS.verify, "--condition", "initials", "--condition", "counting")
  project.sh(`git checkout -qb loop/${project.id}; tick`)
  project.write(withCode(INITIALS, "initials", "expect(initials('big dog')).toBe('bd')"))
  project.sh(`swap "$GOAL_FILE" '] initials' $'] initials\\n  - test: new.test.js › initials 1'`)
  project.sh(`swap "$GOAL_FILE" '] counting' $'] counting\\n  - test: count 0'`)
  const refused = await project.step("goal-met")
  expect((refused.stdout + refused.stderr).replace(/\s+/g, " ")).toMatch(
    /No passing test is named .*nearest are: test\/new\.test\.js › initials 0/,
  )
  project.sh(`swap "$GOAL_FILE" 'initials 1' 'initials 0'`)
  expect((await project.step("goal-met")).proof).toBe("proven")
  expect((await project.status()).conditions.map(({ shownBy }) => shownBy)).toEqual(["test", "word"])
})
