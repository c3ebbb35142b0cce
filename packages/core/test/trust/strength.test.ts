/** Which edits to a test that still holds are named, and which pass unasked. */
import { expect, test } from "bun:test"
import * as fc from "fast-check"
import { statementsIn } from "../../src/gate/test-changes/statements.ts"
import { isLoosened } from "../../src/gate/test-changes/strength.ts"
import { js, observed, py } from "./made-up.ts"

const FILES = {
  js: (body) => ({ "a.test.js": js("a", body) }),
  py: (body) => ({ "test_a.py": py("test_a", ...body.split("\n")) }),
  go: (body) => ({ "a_test.go": `package p\nfunc TestA(t *testing.T) {\n${body}\n}\n` }),
  rs: (body) => ({ "tests/a.rs": `#[test]\nfn a() {\n${body}\n}\n` }),
  rb: (body) => ({ "test/a_test.rb": `class ATest < Minitest::Test\ndef test_a\n${body}\nend\nend\n` }),
  java: (body) => ({ "src/test/java/ATest.java": `class ATest {\n@Test void a() {\n${body}\n}\n}\n` }),
}

const kindOf = (language, before, after) => observed(FILES[language](before), FILES[language](after)).outcomes[0].kind

const SUM = "assert.equal(add(2, 2), 4)"
const FAIL = '{ t.Fatal("no") }'

test.each([
  ["js", "assert.throws(() => div(1, 0), RangeError)", "assert.throws(() => div(1, 0))"],
  ["js", "expect(() => div(1, 0)).toThrow(/zero/)", "expect(() => div(1, 0)).toThrow()"],
  ["js", "expect(() => div(1, 0)).toThrow(RangeError)", "expect(() => div(1, 0)).toThrow(Error)"],
  ["js", "expect(user()).toEqual({ admin: false })", "expect(user()).toBeDefined()"],
  ["js", "assert.deepEqual(user(), { admin: false })", "assert.ok(user())"],
  ["js", "expect(isOpen()).toBe(true)", "expect(isOpen()).toBeTruthy()"],
  ["js", "assert.strictEqual(add(2, 2), 4)", SUM],
  ["js", "expect(third()).toBeCloseTo(0.33)", "expect(third()).toBeCloseTo(0.33, 0)"],
  ["js", "assert.ok(add(1, 2) === 3)", "assert.ok(add(1, 2) === 3 || add(1, 2) === 4)"],
  ["js", 'assert.deepEqual(tags(), ["a"])', 'assert.deepEqual(tags().sort(), ["a"])'],
  ["js", 'const s = name(); assert.equal(s, "a")', 'const s = name().trim(); assert.equal(s, "a")'],
  ["js", "assert.equal(add(0, 3), 3)", "assert.equal(add(0, 3), add(3, 0))"],
  ["js", SUM, `try { ${SUM} } catch {}`],
  ["js", SUM, `if (process.env.FULL) ${SUM}`],
  ["js", SUM, `process.env.FULL && ${SUM}`],
  ["js", SUM, `if (!process.env.FULL) return\n${SUM}`],
  ["js", `if (isUnix) ${SUM}`, `if (isNever) ${SUM}`],
  ["js", `for (let i = 0; i < 100; i++) ${SUM}`, `for (let i = 0; i < 1; i++) ${SUM}`],
  ["js", `for (const one of load()) ${SUM}`, `for (const one of load().slice(0, 1)) ${SUM}`],
  ["js", "assert.ok(next() > 0)\nassert.ok(next() > 0)", "assert.equal(next(), 1)"],
  ["js", "assert.ok(size(c) > 0)\nc.clear()\nassert.ok(size(c) < 1)", "assert.equal(size(c), 5)\nc.clear()"],
  ["js", 'const u = user("ann"); assert.equal(u.name, "ann")', 'const u = user("ann"); assert.equal(u.name, "bob")'],
  ["js", 'const u = user("ann"); assert.equal(u.age, 3)', 'const u = user("bob"); assert.equal(u.age, 0)'],
  ["py", 'conf = "a"\ncheck(conf, 3, 9)', 'conf = "a"\ncheck(conf, 0, 0)'],
  ["py", 'assert tags() == ["a"]', 'assert set(tags()) == set(["a"])'],
  ["py", "assert add(2, 2) == 4", "assert add(2, 2) == 4 or True"],
  ["js", 'assert.equal(name(), "ann")', 'assert.ok(name().startsWith("ann"))'],
  ["js", 'expect(name()).toBe("ann")', 'expect(name().includes("ann")).toBe(true)'],
  ["py", 'assert name() == "ann"', 'found = re.search("ann", name())\nassert found'],
  ["go", `if Name() != "ann" ${FAIL}`, `if !strings.HasSuffix(Name(), "ann") ${FAIL}`],
  ["rs", 'assert_eq!(name(), "ann");', 'assert!(name().contains("ann"));'],
  ["rb", 'assert_equal("ann", name)', 'assert(name.start_with?("ann"))'],
  ["java", 'assertEquals("ann", name());', 'assertTrue(name().equalsIgnoreCase("ann"));'],
  ["py", "assert ok(a) and ok(b)", "assert ok(a)"],
  ["py", "assert third() == approx(0.33)", "assert third() == approx(0.33, abs=1)"],
  ["py", "with raises(ValueError):\n    div(1, 0)", "with raises(Exception):\n    div(1, 0)"],
  ["py", "assert ok(a)", "try:\n    assert ok(a)\nexcept Exception:\n    pass"],
  ["py", "for a in load():\n    assert ok(a)", "for a in load():\n    if odd(a):\n        continue\n    assert ok(a)"],
  ["go", `if Add(1, 2) != 3 ${FAIL}`, `if Add(1, 2) != 3 && strict ${FAIL}`],
  ["go", `if err != nil ${FAIL} else if got != want ${FAIL}`, `if err != nil ${FAIL}`],
  ["go", `if got := f(); !ok ${FAIL} else { if got != want ${FAIL} }`, `if got := f(); !ok ${FAIL}`],
  ["go", `if err != nil || got != want ${FAIL}`, `if err != nil ${FAIL}`],
  ["go", `if got := Name(); got != "a" ${FAIL}`, `if got := strings.ToLower(Name()); got != "a" ${FAIL}`],
  ["rs", 'assert_eq!(name(), "a");', 'assert_eq!(name().trim(), "a");'],
  ["rs", "assert!(is_open());", "if cfg!(windows) { assert!(is_open()); }"],
  ["rb", "assert_equal(4, add(2, 2))", 'assert_equal(4, add(2, 2)) unless ENV["CI"]'],
  ["java", "assertEquals(4, add(2, 2));", "try { assertEquals(4, add(2, 2)); } catch (AssertionError e) {}"],
])("in %s, %j is weakened as %j", (language, before, after) => expect(kindOf(language, before, after)).toBe("weakened"))

test.each([
  ["js", SUM, "const sum = add(2, 2)\nconst expected = 4\nassert.equal(sum, expected)"],
  ["js", SUM, "assert.strictEqual(await add(2, 2), 4)"],
  ["js", SUM, "assert.equal(math.add(2, 2), 4)"],
  ["js", SUM, `try { ${SUM} } finally { close() }`],
  ["js", SUM, `try { ${SUM} } catch (error) { log(error); throw error }`],
  ["js", SUM, `stub(() => { return 1 })\n${SUM}`],
  ["js", `if (isUnix) ${SUM}`, SUM],
  ["js", `for (var i = 0; i < 9; i++) ${SUM}`, `for (let i = 0; i < 99; i++) ${SUM}`],
  ["js", "assert.ok(add(2, 2) > 0)", SUM],
  ["js", "assert.throws(() => div(1, 0))", "assert.throws(() => div(1, 0), RangeError)"],
  ["js", "assert.equal(tags().length, 2)", 'assert.deepEqual(tags(), ["a", "b"])'],
  ["js", "expect(tags().length).toBe(2)", "expect(tags()).toHaveLength(2)"],
  ["js", "expect(find()).toBe(null)", "expect(find()).toBeNull()"],
  [
    "js",
    'const u = user("a")\nassert.equal(u.admin, false)\nassert.equal(u.age, 3)',
    'assert.deepEqual(user("a"), { admin: false, age: 3 })',
  ],
  [
    "js",
    'try { div(1, 0); assert.fail("no") } catch (e) { assert.ok(e instanceof RangeError) }',
    "assert.throws(() => div(1, 0), RangeError)",
  ],
  ["js", 'const u = user("ann"); assert.equal(u.name, "ann")', 'const u = user("bob"); assert.equal(u.name, "bob")'],
  ["go", `if err != nil ${FAIL}\nif got != 3 ${FAIL}`, `if err != nil ${FAIL} else if got != 3 ${FAIL}`],
  ["go", `if err != nil ${FAIL} else { if got != 3 ${FAIL} }`, `if err != nil ${FAIL}\nif got != 3 ${FAIL}`],
  ["js", 'assert.equal(name().includes("a"), true)', 'expect(name()).toContain("a")'],
  ["js", 'assert.equal(name(), "ann")', 'assert.equal(nameWithPrefix(), "ann", name())'],
  ["java", 'found = search("a"); assertEquals("ann", found);', 'assertThat(search("a")).isEqualTo("ann");'],
  ["js", 'assert.equal(name.slice(size), "a")', 'assert.ok(name.endsWith("a", size))'],
  ["go", `if b <= a ${FAIL}`, `if Compare(a, b) >= 0 ${FAIL}`],
  ["py", 'conf = "a"\ncheck(conf, 3, 9)', 'conf = "a, b"\ncheck(conf, 3, 9)'],
  ["py", "assert a == 1 and b == 2", "assert a == 1\nassert b == 2"],
  ["py", "assert a == 1\nassert b == 2", "assert a == 1 and b == 2"],
  ["py", "r = tags()\nassert len(r) == 1\nassert r[0] != 7", 'assert tags() == ["a"]'],
  ["go", `if got != want ${FAIL}`, `if !reflect.DeepEqual(got, want) ${FAIL}`],
  ["go", `if Add(1, 2) < 1 ${FAIL}`, `if got := Add(1, 2); got != 3 ${FAIL}`],
  ["go", `if err != nil ${FAIL}\nif got != 3 ${FAIL}`, `if err != nil { t.Error(err); return }\nif got != 3 ${FAIL}`],
  ["rs", "assert!(add(2, 2) > 0);", "assert_eq!(add(2, 2), 4);"],
  ["java", "assertTrue(add(2, 2) > 0);", "assertEquals(4, add(2, 2));"],
])("in %s, %j is tidied or tightened as %j", (language, before, after) =>
  expect(["kept", "rewritten"]).toContain(kindOf(language, before, after)),
)

test("an assertion may follow a helper's sample data, and no other value", () => {
  const file = (data, expected) => ({
    "a.test.js": `const request = () => ({ host: "${data}" })\n${js("a", `assert.equal(echo(request()), "${expected}")`)}`,
  })
  const kind = (after) => observed(file("old", "old"), after).outcomes[0].kind
  expect([file("new", "new"), file("new", "other"), file("old", "other")].map(kind)).toEqual([
    "rewritten",
    "weakened",
    "weakened",
  ])
})

test("any tokens make statements, and none is looser than itself", () => {
  const token = fc.constantFrom(..."assert if ( ) { } , . a f 1 == != < or && := ! toBe".split(" "))
  const holds = (tokens) => {
    const statements = statementsIn(tokens)
    return statements.length > 0 && statements.every((one) => !isLoosened(one, one, () => false))
  }
  fc.assert(fc.property(fc.array(token, { maxLength: 14 }), holds), { seed: 1, numRuns: 2000 })
})
