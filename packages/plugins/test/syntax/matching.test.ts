import { expect, test } from "bun:test"
import { matchResults } from "@hermes-loop/core/gate/observe/tests.ts"
import { toolchain } from "../../src/toolchain/index.ts"

type Reported = [path: string, declaredAt: number | undefined, more?: object]

const CASES: Record<string, [file: string, text: string, ...reported: Reported[]]> = {
  "namesakes in other groups": [
    "a.test.js",
    'it("x", () => {})\ndescribe("a", () => { it("x", () => {}) })\ndescribe("a b", () => { it("x", () => {}) })',
    ["a b > x", 3],
    ["x", 1],
    ["a > x", 2],
  ],
  "namesakes in one group, by their order": ["a.test.js", 'it("x", f)\nit("x", g)', ["x", 1], ["x", 2]],
  "namesakes in one group, by their line": ["a.test.js", 'it("x", f)\nit("x", g)', ["x", 2, { line: 2 }]],
  "a line that a compiler has moved": ["a.test.js", 'it("x", f)\nit("y", g)', ["y", 2, { line: 1 }]],
  "computed titles": [
    "a.test.js",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the text is source code
    'it.each([1])("adds %i", f)\nit(`rounds ${n} up`, f)\nit(title, f)\nit("adds 9", f)\nit("tab\\there", f)',
    ["adds 1", 1],
    ["rounds 2 up", 2],
    ["whatever", 3],
    ["adds 9", 4],
    ["tab\there", 5],
  ],
  "a computed group": [
    "a.test.js",
    'describe.each([1])("n=$n", () => { it("x", f) })\nit("x", f)',
    ["n=1 > x", 1],
    ["x", 2],
  ],
  "a title that holds the joining sign": [
    "a.test.js",
    'describe("a > b", () => {\nit("x > y", f) })',
    ["a > b", 2, { suite: "a > b", name: "x > y" }],
  ],
  "a title that begins another": [
    "a.test.js",
    'it("adds", f)\nit("adds (twice)", f)',
    ["adds (twice)", 2],
    ["adds more", undefined],
  ],
  "a title that is added up": ["a.test.js", 'it("a" + n, f)\nit(n + (m ? ": " + m : ""), f)', ["a1", 1], ["b", 2]],
  subtests: [
    "a.test.js",
    'test("p", (t) => {\nt.test("x", () => {})\nhelp(t) })',
    ["p", 1],
    ["p > x", 2],
    ["p > helped", 1],
  ],
  "pytest's cases and inherited tests": [
    "test_a.py",
    "def test_a(): pass\nclass Base:\n  def test_b(self): pass\nclass TestC:\n  def test_a(self): pass",
    ["test_a[1-2]", 1],
    ["TestC > test_a", 5],
    ["TestDerived > test_b", 3],
    ["TestElsewhere > test_b", 3, { file: "test_b.py", declaredIn: "test_a.py" }],
  ],
  "a report with no files": [
    "test_a.py",
    "class TestC:\n  def test_a(self): pass",
    ["tests.test_a.TestC > test_a", 2, { file: undefined }],
    ["tests.test_b.TestD > test_a", undefined, { file: undefined }],
  ],
  "Go's subtests": [
    "a_test.go",
    "package a\nfunc TestA(t *testing.T) {}\nfunc TestAB(t *testing.T) {}",
    ["x/a > TestAB > one", 3],
    ["x/a > TestA", 2],
  ],
  "Rust's modules and cases": [
    "src/lib.rs",
    "mod a { #[test] fn x() {} }\nmod b { #[rstest] fn x() {} }",
    ["shop > b > x > case_1", 2],
    ["shop > a > x", 1],
  ],
  "another file": ["a.test.js", 'it("x", f)', ["x", undefined, { file: "b.test.js" }]],
}

for (const [title, [file, text, ...reported]] of Object.entries(CASES))
  test(`a result finds its test: ${title}`, () => {
    const declared = toolchain.outline(file, text).tests.map((one) => ({ ...one, file }))
    const results = reported.map(([path, , more]) => {
      const groups = path.split(" > ")
      return { name: groups.pop(), suite: groups.join(" > ") || undefined, file, status: "pass", ...more }
    })
    const { declarationOf } = matchResults(declared, [results])
    expect(results.map((result) => declarationOf(result)?.line)).toEqual(reported.map(([, line]) => line))
  })
