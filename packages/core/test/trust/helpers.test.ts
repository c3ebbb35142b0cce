/** Assertions that move into a helper, and helpers that are edited, in each language. */
import { describe, expect, test } from "bun:test"
import { js, observed, py } from "./made-up.ts"

const FAIL = '{ t.Errorf("wrong") }'

/** Each writes a file from the lines of a helper `check(text, want)` and of a test. */
const LANGUAGES = {
  js: {
    file: (helper, lines) => ({
      "a.test.js": `const check = (text, want) => {\n${helper.join("\n")}\n}\n${js("a", ...lines)}`,
    }),
    parse: (text) => `var r = parse(${text})`,
    equal: (got, want) => `assert.equal(${got}, ${want})`,
    atLeast: (got, want) => `assert.ok(${got} >= ${want})`,
    only: (line) => `if (isSlow) { ${line} }`,
    call: (text, want) => `check(${text}, ${want})`,
  },
  py: {
    file: (helper, lines) => ({
      "test_a.py": py("check", "pass", ...helper).replace("()", "(text, want=ZERO)") + py("test_a", ...lines),
    }),
    parse: (text) => `r = parse(${text})`,
    equal: (got, want) => `assert ${got} == ${want}`,
    atLeast: (got, want) => `assert ${got} >= ${want}`,
    only: (line) => `if is_slow: ${line}`,
    call: (text, want) => `check(want=${want}, text=${text})`,
  },
  go: {
    file: (helper, lines) => ({
      "a_test.go": `package p\nfunc check(t *testing.T, text, want any) {\n${helper.join("\n")}\n}\nfunc TestA(t *testing.T) {\n${lines.join("\n")}\n}\n`,
    }),
    parse: (text) => `r = Parse(${text})`,
    equal: (got, want) => `if ${got} != ${want} ${FAIL}`,
    atLeast: (got, want) => `if ${got} < ${want} ${FAIL}`,
    only: (line) => `if isSlow { ${line} }`,
    call: (text, want) => `check(t, ${text}, ${want})`,
  },
  rs: {
    file: (helper, lines) => ({
      "tests/a.rs": `fn check(text: &str, want: u8) {\n${helper.join("\n")}\n}\n#[test]\nfn a() {\n${lines.join("\n")}\n}\n`,
    }),
    parse: (text) => `let r = parse(${text});`,
    equal: (got, want) => `assert_eq!(${got}, ${want});`,
    atLeast: (got, want) => `assert!(${got} >= ${want});`,
    only: (line) => `if IS_SLOW { ${line} }`,
    call: (text, want) => `check(${text}, ${want});`,
  },
  rb: {
    file: (helper, lines) => ({
      "test/a_test.rb": `class ATest < Minitest::Test\ndef check(text, want)\n${helper.join("\n")}\nend\ndef test_a\n${lines.join("\n")}\nend\nend\n`,
    }),
    parse: (text) => `r = parse(${text})`,
    equal: (got, want) => `assert_equal(${want}, ${got})`,
    atLeast: (got, want) => `assert(${got} >= ${want})`,
    only: (line) => `${line} if is_slow`,
    call: (text, want) => `check(${text}, ${want})`,
  },
  java: {
    file: (helper, lines) => ({
      "src/test/java/ATest.java": `class ATest {\nvoid check(String text, int want) {\n${helper.join("\n")}\n}\n@Test void a() {\n${lines.join("\n")}\n}\n}\n`,
    }),
    parse: (text) => `r = parse(${text});`,
    equal: (got, want) => `assertEquals(${want}, ${got});`,
    atLeast: (got, want) => `assertTrue(${got} >= ${want});`,
    only: (line) => `if (isSlow) { ${line} }`,
    call: (text, want) => `check(${text}, ${want});`,
  },
}

describe.each(Object.entries(LANGUAGES))("in %s", (_, { file, parse, equal, atLeast, only, call }) => {
  const steps = (text, want) => [parse(text), equal("r.errors", "NONE"), equal("r.value", want)]
  const helper = steps("text", "want")
  const other = equal("size()", 9)
  const inline = [...steps('"a"', 1), ...steps('"b"', 2), other]
  const calls = [call('"a"', 1), call('"b"', 2), other]

  test.each([
    ["a new helper", [], helper, calls, "rewritten"],
    ["a helper that was there", helper, helper, calls, "rewritten"],
    ["a helper, less a case", [], helper, calls.slice(1), "weakened"],
    ["a helper, with another expected value", [], helper, calls.with(1, call('"b"', 7)), "weakened"],
    ["a helper that lacks one", [], helper.toSpliced(1, 1), calls, "weakened"],
    ["a helper that accepts more", [], helper.with(2, atLeast("r.value", "want")), calls, "weakened"],
    ["a helper that may skip one", [], helper.with(1, only(helper[1])), calls, "weakened"],
    ["a helper whose call may be skipped", [], helper, calls.with(1, only(calls[1])), "weakened"],
  ])("assertions move into %s", (_, helperBefore, helperAfter, lines, kind) => {
    const { outcomes } = observed(file(helperBefore, inline), file(helperAfter, lines))
    expect(outcomes.map((outcome) => outcome.kind)).toEqual([kind])
  })

  test("a call that a test had does not stand for an assertion that went", () => {
    const [outcome] = observed(
      file(helper, [calls[0], ...steps('"b"', 2)]),
      file(helper, [calls[0], parse('"b"'), equal("r.value", 2)]),
    ).outcomes
    expect(outcome.lost.map(({ text }) => text)).toEqual([expect.stringContaining("r.errors")])
  })

  test("a helper that loses an assertion is named", () => {
    const { weakenedHelpers } = observed(file(helper, calls), file(helper.toSpliced(1, 1), calls))
    expect(weakenedHelpers).toMatchObject([{ name: "check", lost: [{ text: expect.stringContaining("r.errors") }] }])
  })
})

test("a helper may choose its assertion by an argument", () => {
  const before = js("a", 'assert.equal(parse("a"), 1)', 'assert.throws(() => parse("?"))')
  const helper =
    "const check = (text, want) => { if (want) assert.equal(parse(text), want); else assert.throws(() => parse(text)) }\n"
  const after = helper + js("a", 'check("a", 1)', 'check("?")')
  expect(observed({ "a.test.js": before }, { "a.test.js": after }).outcomes[0].kind).toBe("rewritten")
})

test("a function that declares tests does not lose their assertions a second time", () => {
  const file = (limit, ...lines) => ({
    "a.test.js": `function suite(add) {\nconst limit = ${limit}\n${js("a", ...lines)}}\n`,
  })
  const [one, two] = ["assert.equal(add(1, 0), 1)", "assert.equal(add(1, 1), 2)"]
  const { outcomes, weakenedHelpers } = observed(file(1, one, two), file(2, one))
  expect([outcomes[0].kind, weakenedHelpers]).toEqual(["weakened", []])
})
