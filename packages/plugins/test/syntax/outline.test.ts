import { describe, expect, test } from "bun:test"
import * as fc from "fast-check"
import { syntax as go } from "../../src/ecosystems/go/syntax.ts"
import { syntax as javascript } from "../../src/ecosystems/javascript/syntax.ts"
import { syntax as python } from "../../src/ecosystems/python/syntax.ts"
import { syntax as rust } from "../../src/ecosystems/rust/syntax.ts"

const outline = (path, text) => [javascript, python, go, rust].map((syntax) => syntax(path, text)).find(Boolean)

const SAMPLES = {
  "a.ts": {
    text: `// 한글 😀
import one, { two as three } from './numbers'
const { four } = require("more")
export const trim = (text: string): string => text.trim()
class Cart extends Base {
  constructor() { super(); this.items = [] }
  isEmpty() { if (this.gone) throw new Error("gone"); console.log("asked"); return this.items.length === 0 }
  show() { console.log(this.items) }
}
app.get("/cart", (request, response) => { response.send([]) })
describe.skip("cart", () => {
  it.each([[1, 2], [3, 4]])("adds %s", (a, b) => { expect(a).to.be.ok; assert.equal(/x/.test("x"), b) })
})
test("ends", (t) => { t.equal(1, 1); t.end() })`,
    tests: ["cart › adds %s, skipped, 2 rows, 2 assertions", "ends, 0 rows, 1 assertions"],
    functions: [
      'trim "probe" 101 [] {}',
      "Cart.constructor - drop",
      "Cart.isEmpty false true negate drop",
      "Cart.show",
      'get("/cart") - drop',
    ],
    imports: ["./numbers one,three", "more four"],
  },
  "a.py": {
    text: `import os.path
from .numbers import one, two as three
def evens(ns):
    """Keeps order."""
    if not ns: raise ValueError
    found = [n for n in ns if n % 2 == 0]
    return found
def one_line(n): return n * 2
class TestCart:
    @pytest.mark.xfail
    @pytest.mark.parametrize("n", [1, (2,)])
    def test_adds(self, n):
        with pytest.raises(ValueError):
            evens([])
        assert n`,
    tests: ["TestCart › test_adds, skipped, 2 rows, 2 assertions"],
    functions: ["evens [] negate drop", "one_line 101", "TestCart.test_adds - drop"],
    imports: ["os.path os", ".numbers one,three"],
  },
  "a_test.go": {
    text: `package a
import ("fmt"; short "example.com/long")
func (c *Cart) Add(n int) (total int, err error) { if n > 0 { c.n++ }; log.Printf("added"); return c.n, nil }
func TestAdd(t *testing.T) {
	cases := []struct{ n int }{{1}, {2}}
	for _, c := range cases { if Add(c.n) != 1 { t.Errorf("no") } }
}
func TestMain(m *testing.M) {}`,
    tests: ["TestAdd, 2 rows, 1 assertions"],
    functions: ["Cart.Add 101, nil negate drop", "TestMain"],
    imports: ["fmt fmt", "example.com/long short"],
  },
  "a.rs": {
    text: `use std::{fmt, io as input};
impl<T> Cart<T> { fn add(&mut self, n: u8) -> Result<Option<u8>, E> { if n > 0 { self.n += 1; } Ok(None) } }
#[cfg(test)]
mod tests {
    fn helper() {}
    #[test]
    // Slow.
    #[ignore]
    fn adds() { assert_eq!(add("x"), 'a'); }
}`,
    tests: ["tests › adds, skipped, 0 rows, 1 assertions"],
    functions: ["Cart.add Ok(None) Ok(Some(101)) negate drop"],
    imports: ["std fmt,input"],
  },
}

describe.each(Object.entries(SAMPLES))("%s", (path, { text, ...expected }) => {
  test.each([
    ["as it is", text],
    ["with a BOM and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ])("is read %s, and every mutation still parses", (_, saved) => {
    const { tests, functions, imports } = outline(path, saved)
    expect({
      tests: tests.map(
        ({ suite, name, skipped, rows, assertions }) =>
          `${[...suite, name].join(" › ")}, ${skipped ? "skipped, " : ""}${rows.length} rows, ${assertions.length} assertions`,
      ),
      functions: functions
        .filter(({ forTests }) => !forTests)
        .map(({ name, mutations }) =>
          [name, ...mutations.map(({ kind, returns }) => (kind === "body" ? (returns ?? "-") : kind))].join(" "),
        ),
      imports: imports.map(({ from, names }) => `${from} ${names}`),
    }).toEqual(expected)
    for (const code of [...tests, ...functions]) expect(saved.slice(code.start, code.end)).toBe(code.text)
    for (const { start, end, replacement } of functions.flatMap((one) => one.mutations))
      expect(outline(path, saved.slice(0, start) + replacement + saved.slice(end)).partial).toBe(false)
  })

  test("property: a file that is cut anywhere is read without an error, and its spans hold their text", async () => {
    const holds = (from, to) => {
      const cut = (text.slice(0, from) + text.slice(to)).toWellFormed()
      const { tests, functions, imports, tokens } = outline(path, cut)
      const spansFit = [...imports, ...tokens].every(({ end }) => end <= cut.length)
      return spansFit && [...tests, ...functions].every((code) => cut.slice(code.start, code.end) === code.text)
    }
    await fc.assert(fc.property(fc.nat(text.length), fc.nat(text.length), holds), { seed: 14, numRuns: 60 })
  })
})

test.each([
  ["a.js", "test('a', x => { is(f('b'), [1,]); })", 'test("b", (x) => {\n  // why\n  is(f("b"), [1])\n})', true],
  ["a.js", "test('a', () => { is('b c') })", "test('a', () => { is('b  c') })", false],
  ["a.js", "test('a', () => { is((1 + 2) * 3) })", "test('a', () => { is(1 + 2 * 3) })", false],
  ["a.py", "def test_a():\n  assert (f('b') ==\n    1)", 'def test_b():\n    """Why."""\n    assert f("b") == 1', true],
  ["a.py", "def test_a():\n  if a:\n    b()\n  assert c", "def test_a():\n  if a:\n    b()\n    assert c", false],
  ["a.py", "def test_a():\n  assert f((1,))", "def test_a():\n  assert f((1))", false],
])("%s: %j and %j have one form: %p", (path, one, other, same) =>
  expect(outline(path, one).tests[0].form === outline(path, other).tests[0].form).toBe(same),
)

test("a file of another language has no outline", () => expect(outline("a.rb", "def a; end")).toBeUndefined())
