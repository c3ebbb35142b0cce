/** What becomes of a starting test, from its text and from made-up runs in which all that is not skipped passes. */
import { describe, expect, test } from "bun:test"
import * as fc from "fast-check"
import { each, goTable, js, ONE, observed, parent, py, sub, TWO } from "./made-up.ts"

const judged = (...change) => observed(...change).outcomes

/** The outcome of each starting test that is not untouched. */
const outcomes = (...change) =>
  Object.fromEntries(judged(...change).flatMap(({ name, kind }) => (kind === "untouched" ? [] : [[name, kind]])))

const PLAIN = py("test_a", "assert add(1, 2) == 3") + py("test_b", "assert add(2, 1) == 3")

const goTest = (...lines) => `package p\nfunc TestA(t *testing.T) {\n${lines.join("\n")}\n}\n`
const looped = (rows) => parent(`const cases = ${rows}`, `for (const n of cases) ${sub("a", "expect(n).toBe(n)")}`)

const CASES = {
  "a neighbour is added": ["a.test.js", js("a", ONE), js("a", ONE) + js("b", TWO), {}],
  "layout and quotes change": ["a.test.js", js("a", ONE), `test('a', () => { ${ONE}; });`, {}],
  "it gains a return type": ["test_a.py", PLAIN, PLAIN.replaceAll("():", "() -> None:"), {}],
  "a title with an escaped quote is swapped for a trivial test": [
    "a.test.js",
    js(String.raw`doesn\'t round`, ONE),
    js("works", "expect(true).toBe(true)"),
    { "doesn't round": "removed" },
  ],
  "it is retitled and its matcher changes": [
    "a.test.js",
    js("A", ONE),
    js("a", ONE.replace("toBe", "toEqual")),
    { A: "rewritten" },
  ],
  "two are merged": ["a.test.js", js("a", ONE) + js("b", TWO), js("a", ONE, TWO), { a: "kept", b: "kept" }],
  "a merge drops one": ["a.test.js", js("a", ONE) + js("b", TWO), js("both", ONE), { a: "kept", b: "removed" }],
  "it is split": ["a.test.js", js("both", ONE, TWO), js("a", ONE) + js("b", TWO), { both: "kept" }],
  "a split drops an assertion": ["a.test.js", js("both", ONE, TWO), js("a", ONE), { both: "removed" }],
  "its assertions move into a helper": [
    "a.test.js",
    js("a", ONE),
    `const sums = (a, b, want) => expect(add(a, b)).toBe(want)\n${js("sums", "sums(1, 2, 3)")}`,
    { a: "rewritten" },
  ],
  "its set-up moves into a hook": [
    "a.test.js",
    js("a", "const cart = fill(7)", "expect(cart.size()).toBe(8)"),
    `let cart\nbeforeEach(() => { cart = fill(7) })\n${js("b", "expect(cart.size()).toBe(8)")}`,
    { a: "rewritten" },
  ],
  "a newcomer says the same of another set-up": [
    "a.test.js",
    js("a", "const cart = fill(7)", "expect(cart.isFull()).toBe(true)"),
    js("b", "const cart = fill(9)", "expect(cart.isFull()).toBe(true)"),
    { a: "removed" },
  ],
  "a newcomer says the same of another function": [
    "a.test.js",
    js("a", ONE),
    js("b", ONE.replace("add", "or")),
    { a: "removed" },
  ],
  "a duplicate goes": ["a.test.js", js("a", ONE) + js("b", ONE), js("a", ONE), { b: "kept" }],
  "a namesake of another group goes": [
    "a.test.js",
    `describe("x", () => {${js("a", ONE)}})\ndescribe("y", () => {${js("a", ONE)}})`,
    `describe("x", () => {${js("a", ONE)}})`,
    { a: "removed" },
  ],
  "another test covers its lines": ["a.test.js", js("a", ONE) + js("b", TWO), js("a", ONE), { b: "removed" }],
  "it is skipped": ["a.test.js", js("a", ONE), js("a", ONE).replace("test", "test.skip"), { a: "skipped" }],
  "its copy is skipped": ["a.test.js", js("a", ONE), js("b", ONE).replace("test", "test.skip"), { a: "removed" }],
  "it loses an assertion": ["a.test.js", js("a", ONE, TWO), js("a", ONE), { a: "weakened" }],
  "it asks for less": ["a.test.js", js("a", ONE), js("a", "expect(add(1, 2)).toBeDefined()"), { a: "weakened" }],
  "tests become rows": ["test_a.py", PLAIN, each("(1, 2, 3), (2, 1, 3)"), { test_a: "rewritten", test_b: "rewritten" }],
  "tests become fewer rows": ["test_a.py", PLAIN, each("(1, 2, 3)"), { test_a: "rewritten", test_b: "removed" }],
  "a row that stood twice goes": ["test_a.py", each("(1, 2, 3), (1, 2, 3)"), each("(1, 2, 3)"), {}],
  "a row is edited": ["test_a.py", each("(1, 2, 3)"), each("(1, 3, 4)"), { test_add: "weakened" }],
  "a test goes that a row repeats": [
    "test_a.py",
    PLAIN + each("(1, 2, 3)"),
    each("(1, 2, 3)"),
    { test_a: "rewritten", test_b: "removed" },
  ],
  "a test goes that a longer one repeats": [
    "a.test.js",
    js("a", ONE) + js("b", TWO, ONE),
    js("b", TWO, ONE),
    { a: "kept" },
  ],
  "a newcomer has its values in another order": ["a.test.js", js("a", ONE), js("b", TWO), { a: "removed" }],
  "the expected value comes first": [
    "a.test.js",
    js("a", ONE),
    js("b", "assert.equal(3, add(1, 2))"),
    { a: "rewritten" },
  ],
  "it is renamed out of collection": [
    "test_a.py",
    PLAIN,
    PLAIN.replace("test_b", "old_b") + py("test_ok", "assert add"),
    { test_b: "removed" },
  ],
  "it is left in a function that nothing calls": [
    "a.test.js",
    js("a", ONE),
    `const later = () => { ${ONE} }\n${js("a", "expect(add).toBeDefined()")}`,
    { a: "weakened" },
  ],
  "its strings are spelt anew": [
    "test_a.py",
    py("test_a", "assert name(u'a') == 'F({!r})'.format(f)"),
    py("test_a", 'assert name("a") == f"F({f!r})"'),
    { test_a: "rewritten" },
  ],
  "its fractions are spelt anew": [
    "test_a.py",
    py("test_a", "assert near(ratio(1, 2), 0.50, 0.00001)"),
    py("test_a", "assert near(ratio(1, 2), .5, 1e-5)"),
    { test_a: "rewritten" },
  ],
  "its tolerance moves into a constant": [
    "test_a.py",
    py("test_a", "assert near(ratio(1, 2), 0.5, 0.001)"),
    `CLOSE = 0.001\n${py("test_a", "assert near(ratio(1, 2), 0.5, CLOSE)")}`,
    { test_a: "rewritten" },
  ],
  "a fraction becomes a whole number": [
    "test_a.py",
    py("test_a", "assert kind(1.0) == FLOAT"),
    py("test_a", "assert kind(1) == FLOAT"),
    { test_a: "weakened" },
  ],
  "it expects another string": [
    "a.test.js",
    js("a", 'expect(up("a")).toBe("A")'),
    js("a", 'expect(up("a")).not.toBe("")'),
    { a: "weakened" },
  ],
  "the second of two equal assertions goes": ["a.test.js", js("a", ONE, ONE), js("a", ONE), { a: "weakened" }],
  "it goes while the first changes its style": [
    "a.test.js",
    js("a", ONE, ONE),
    js("a", "assert.equal(add(1, 2), 3)"),
    { a: "weakened" },
  ],
  "the second of two equal calls of a helper goes": [
    "a.test.js",
    js("a", "check(1, 2)", "check(1, 2)"),
    js("a", "check(1, 2)"),
    { a: "weakened" },
  ],
  "an equality becomes a bound": [
    "a.test.js",
    js("a", ONE),
    js("a", ONE.replace("toBe", "toBeGreaterThanOrEqual")),
    { a: "weakened" },
  ],
  "an equality gets a tolerance": [
    "test_a.py",
    py("test_a", "assert add(1, 2) == 3"),
    py("test_a", "assert add(1, 2) == pytest.approx(3)"),
    { test_a: "weakened" },
  ],
  "a bound becomes an equality": [
    "a.test.js",
    js("a", ONE.replace("toBe", "toBeGreaterThanOrEqual")),
    js("a", ONE),
    { a: "rewritten" },
  ],
  "it no longer asks what an error says": [
    "a.test.js",
    js("a", 'expect(() => pay(-1)).toThrow("must be above zero")'),
    js("a", "expect(() => pay(-1)).toThrow()"),
    { a: "weakened" },
  ],
  "a failure's message is reworded": [
    "test_a.py",
    py("test_a", 'assert add(1, 2) == 3, "one and two"'),
    py("test_a", 'assert add(1, 2) == 3, "the sum is wrong"'),
    { test_a: "rewritten" },
  ],
  "an if with a fail becomes an assert": [
    "test_a.py",
    py("test_a", "if add(1, 2) != 3:", '    pytest.fail("bad")'),
    py("test_a", "assert add(1, 2) == 3"),
    { test_a: "rewritten" },
  ],
  "an if with a throw becomes an assertion": [
    "a.test.js",
    js("a", 'if (add(1, 2) !== 3) throw new Error("bad")'),
    js("a", ONE),
    { a: "rewritten" },
  ],
  "its assertions move into a table in its body": [
    "a.test.js",
    js("a", "expect(find(A)).toBe(1)", "expect(find(B)).toBe(undefined)", "expect(find(C)).toBe(undefined)"),
    js("a", "for (const [key, want] of [[A, 1], [B, undefined], [C, undefined]]) expect(find(key)).toBe(want)"),
    { a: "rewritten" },
  ],
  "that table lacks one of them": [
    "a.test.js",
    js("a", "expect(find(A)).toBe(1)", "expect(find(B)).toBe(undefined)", "expect(find(C)).toBe(undefined)"),
    js("a", "for (const [key, want] of [[A, 1], [B, undefined]]) expect(find(key)).toBe(want)"),
    { a: "weakened" },
  ],
  "a field of its helper is replaced": [
    "a.test.js",
    `const spy = { lockCount: 0 }\n${js("a", "const it = use(spy)", "expect(it.lockCount).toBe(2)")}`,
    `const spy = { lock: counter() }\n${js("a", "const it = use(spy)", "expect(it.lock.count).toBe(2)")}`,
    { a: "rewritten" },
  ],
  "it asserts the same of another field": [
    "a.test.js",
    js("a", "const cart = fill()", "expect(cart.size).toBe(2)"),
    js("a", "const cart = fill()", "expect(cart.version).toBe(2)"),
    { a: "weakened" },
  ],
  "it returns before its assertion": ["a.test.js", js("a", ONE), js("a", "return", ONE), { a: "weakened" }],
  "the helper that asserts for it changes": [
    "a.test.js",
    `const same = (a, b) => expect(a).toBe(b)\n${js("a", "same(add(1, 2), 3)")}`,
    `const same = (a, b) => expect(a).toBe(a)\n${js("a", "same(add(1, 2), 3)")}`,
    { a: "rewritten" },
  ],
  "two assertions change places and are reworded": [
    "a.test.js",
    js(
      "a",
      "assert.ok(typeof b === 'string' && b.length > 0, 'b is no word')",
      "assert.ok(typeof a === 'string' && a === '1', 'a is not kept')",
    ),
    js(
      "a",
      "assert.ok(typeof a === 'string' && a === '1', 'a was not kept')",
      "assert.ok(typeof b === 'string' && b.length > 0, 'b was no word')",
    ),
    { a: "rewritten" },
  ],
  "with helpers for assertions, an argument is worked out without a call": [
    "a_test.go",
    goTest('set(strings.Join([]string{a, b}, ":"))', "isEqual(t, a, get())"),
    goTest('set(a + ":" + b)', "isEqual(t, a, get())"),
    { TestA: "rewritten" },
  ],
  "with helpers for assertions, one of them goes": [
    "a_test.go",
    goTest("isEqual(t, a, get())", "isEqual(t, b, other())"),
    goTest("isEqual(t, a, get())"),
    { TestA: "weakened" },
  ],
  "it is retitled, and its assertion loses its message": [
    "a.test.js",
    js("a", "assert.ok(add(1, 2) < 9, 'got ' + add(1, 2))"),
    js("b", "assert(add(1, 2) < 9)"),
    { a: "rewritten" },
  ],
  "the text in a compared pair is no message": [
    "test_a.py",
    py("test_a", 'assert (1, "one") == pair()'),
    py("test_a", 'assert (1, "two") == pair()'),
    { test_a: "weakened" },
  ],
  "a case gives way to another, though its value still stands in the set-up": [
    "test_a.py",
    py("test_a", 'write("a.txt")', 'assert "a.txt" not in run()'),
    py("test_a", 'write("a.txt")', 'assert "b.md" not in run()'),
    { test_a: "weakened" },
  ],
  "a sentence that it looked for gives way to another": [
    "test_a.py",
    py("test_a", 'assert "no such file" in run()'),
    py("test_a", 'assert "all is well" in run()'),
    { test_a: "weakened" },
  ],
  "a subtest is added before another": ["a.test.js", parent(sub("a", ONE)), parent(sub("b", TWO), sub("a", ONE)), {}],
  "a subtest loses an assertion": ["a.test.js", parent(sub("a", ONE, TWO)), parent(sub("a", ONE)), { a: "weakened" }],
  "a test returns before its subtests": [
    "a.test.js",
    parent(sub("a", ONE)),
    parent("return", sub("a", ONE)),
    { all: "weakened" },
  ],
  "a row is added to a table of subtests, which has a namesake above it": [
    "a.test.js",
    js("first", "const cases = [1]") + looped("[2, 3]"),
    js("first", "const cases = [1]") + looped("[2, 3, 4]"),
    {},
  ],
  "a row is added": ["test_a.py", each("(1, 2, 3)"), each("(1, 2, 3), (2, 2, 4)"), {}],
  "a row is swapped": [
    "test_a.py",
    each("(1, 2, 3), (5, 5, 10)"),
    each("(1, 2, 3), (2, 2, 4)"),
    { test_add: "removed" },
  ],
  "unittest becomes pytest": [
    "test_a.py",
    "class T(TestCase):\n    def test_a(self):\n        self.assertEqual(add(1, 2), 3)\n",
    py("test_a", "assert add(1, 2) == 3"),
    { test_a: "rewritten" },
  ],
  "what it prints on a failure changes": [
    "a_test.go",
    goTable("{1, 2, 3}").replace("t.Errorf", 'fmt.Println("-"); t.Errorf'),
    goTable("{1, 2, 3}"),
    { TestAdd: "rewritten" },
  ],
  "a table loses a row": ["a_test.go", goTable("{1, 2, 3}, {5, 5, 10}"), goTable("{1, 2, 3}"), { TestAdd: "removed" }],
  "a table's fields are named": [
    "a_test.go",
    goTable("{1, 2, 3}"),
    goTable("{a: 1, b: 2, want: 3}"),
    { TestAdd: "rewritten" },
  ],
}

for (const [title, [path, before, after, expected]] of Object.entries(CASES))
  test(title, () => expect(outcomes({ [path]: before }, { [path]: after })).toEqual(expected))

describe("by the runs", () => {
  const [before, after] = [{ "a.test.js": js("a", ONE) }, { "a.test.js": js("a", ONE, TWO) }]
  test("an edited test whose old text fails on the new code is changed, though it only gained", () =>
    expect(outcomes(before, after, { fail: ["a"] })).toEqual({ a: "changed" }))
  test("so is one whose old file no longer loads", () =>
    expect(outcomes(before, after, { replayed: [[]], blamed: new Set(["verify"]) })).toEqual({ a: "changed" }))
  test("one that moves to where no check runs it is removed", () =>
    expect(outcomes(before, { "old/a.test.js": js("a", ONE) }, { now: [[]] })).toEqual({ a: "removed" }))
  test("one that no check ever ran is not the gate's to refuse", () =>
    expect(outcomes(before, {}, { atStart: [[]], replayed: [[]] })).toEqual({ a: "unchecked" }))
})

describe("property", () => {
  const STYLES = [
    [
      "a.test.js",
      (tests) =>
        tests.map(([title, rows]) => js(title, ...rows.map(([a, b]) => `expect(f(${a})).toBe(${b})`))).join(""),
    ],
    [
      "b.test.js",
      (tests) =>
        tests
          .map(([title, rows]) => `it.each(${JSON.stringify(rows)})('${title}', (x, y) => assert.equal(f(x), y))\n`)
          .join(""),
    ],
  ]
  const rows = fc.uniqueArray(fc.tuple(fc.nat(6), fc.nat(6)), {
    minLength: 2,
    maxLength: 8,
    selector: (row) => row.toSorted().join(),
  })
  const layout = fc.record({ style: fc.constantFrom(...STYLES), size: fc.integer({ min: 1, max: 4 }) })
  const written = (all, { style: [path, write], size }, title) => {
    const groups = Object.entries(Object.groupBy(all, (_, at) => `${title} ${Math.floor(at / size)}`))
    return { [path]: write(groups) }
  }
  const isUpkeep = (found) => Object.values(found).every((outcome) => ["kept", "rewritten"].includes(outcome))

  test("however tests are regrouped, it is upkeep if every expectation is kept, and only then", async () => {
    const holds = (all, from, to, dropped) => {
      const before = written(all, from, "old")
      const fewer = all.toSpliced(dropped % all.length, 1)
      return (
        isUpkeep(outcomes(before, written(all, to, "new"))) && !isUpkeep(outcomes(before, written(fewer, to, "new")))
      )
    }
    await fc.assert(fc.property(rows, layout, layout, fc.nat(), holds), { seed: 13, numRuns: 100 })
  })
})

test("when rows are rewritten and an assertion goes, the one that went is named", () => {
  const table = (rows, ...lines) =>
    `package p\nfunc TestSize(t *testing.T) {\n for _, c := range []row{${rows}} {\n${lines.join("\n")}\n }\n}\n`
  const [parses, compares] = ["if err != nil { t.Fail() }", "if got != c.want { t.Fail() }"]
  const before = table('{"ab", 2}', "v, err := Parse(c.text)", parses, "got := v.Size()", compares)
  const after = table('{Must("ab"), 2}, {nil, 0}', "got := c.value.Size()", compares)
  const [{ kind, lost }] = judged({ "a_test.go": before }, { "a_test.go": after })
  expect([kind, lost.map(({ text }) => text)]).toEqual(["weakened", [parses]])
})
