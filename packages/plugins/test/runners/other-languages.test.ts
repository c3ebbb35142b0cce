import { describe, expect } from "bun:test"
import { readdirSync } from "node:fs"
import { join } from "node:path"
import { runSource } from "hermes-loop/testing"
import { needs, tool } from "../../../../test-support/tools.ts"
import { tests } from "../../src/sources/index.ts"
import { type Files, ledger, messageOf, useProjects } from "../sources/project.ts"

const project = useProjects()
const check = (command: string, files: Files) => runSource(tests({ command }), { cwd: project(files) })

describe("pytest", () => {
  const FILES = {
    Makefile: "test:\n\tPYTHONPATH=src python -m pytest -q\n",
    "src/shop.py": "total = 2\n",
    "tests/test_cart.py": `import os, pytest, shop
class TestCart:
    def test_total(self): assert shop.total == 3, "wrong total"
@pytest.mark.parametrize("code", ["a::b"])
def test_coupon(code): assert "runner-hooks" not in str(os.environ)
@pytest.mark.xfail
def test_later(): assert False
`,
  }

  for (const command of ["make test", "PYTHONPATH=src pytest"])
    needs("pytest", "make")(`gives each test through \`${command}\`, and leaves no bytecode`, async () => {
      const cwd = project(FILES)
      const evidence = await runSource(tests({ command }), { cwd })
      expect(ledger(evidence)).toEqual([
        "fail tests/test_cart.py | TestCart | test_total",
        "pass tests/test_cart.py |  | test_coupon[a::b]",
        "skip tests/test_cart.py |  | test_later",
      ])
      expect(messageOf(evidence, "test_total")).toStartWith("AssertionError: wrong total")
      expect(readdirSync(join(cwd, "tests"))).toEqual(["test_cart.py"])
    })

  needs("pytest")("counts a module that does not import as one failing test", async () => {
    const evidence = await check("pytest", FILES)
    expect(ledger(evidence)).toEqual(["fail tests/test_cart.py |  | (failed to load)"])
    expect(evidence.incomplete).toContain("stopped before")
    expect(messageOf(evidence, "(failed to load)")).toContain("No module named 'shop'")
  })

  needs("pytest")("passes neither an empty suite nor one that exits early", async () => {
    expect(await check("pytest", {})).toMatchObject({ status: "error", tests: [] })
    for (const exit of ["os._exit(0)", 'pytest.exit("done", returncode=0)']) {
      const files = { "test_a.py": `import os, pytest\ndef test_a(): pass\ndef test_b(): ${exit}\n` }
      expect((await check("pytest", files)).status).not.toBe("pass")
    }
  })
})

describe("unittest", () => {
  const FILES = {
    "tests/__init__.py": "",
    "tests/test_broken.py": "import missing\n",
    "tests/test_cart.py": `import os, unittest
class Cart(unittest.TestCase):
    def test_hidden(self): self.assertNotIn("runner-hooks", str(os.environ))
    def test_sizes(self):
        for size in (1, 2, 3):
            with self.subTest(size): self.assertEqual(size, 1, "wrong size")
    @unittest.expectedFailure
    def test_later(self): self.fail()
class Db(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise OSError("no database")
    def test_reads(self): pass
if __name__ == "__main__": unittest.main()
`,
  }
  const CART = [
    "fail tests/test_cart.py | Cart | test_sizes",
    "fail tests/test_cart.py | Db | (failed outside any test)",
    "pass tests/test_cart.py | Cart | test_hidden",
    "skip tests/test_cart.py | Cart | test_later",
  ]

  needs("python")("gives each test once, with what failed to load or to be set up", async () => {
    const evidence = await check("python -m unittest", FILES)
    expect(ledger(evidence)).toEqual(["fail tests/test_broken.py |  | (failed to load)", ...CART])
    expect(messageOf(evidence, "test_sizes")).toContain("wrong size")
  })

  needs("python")("is heard from a script, by an interpreter's path, though PYTHONPATH is set anew", async () => {
    const command = `PYTHONPATH=. '${tool("python")}' tests/test_cart.py`
    expect(ledger(await check(command, FILES))).toEqual(CART)
  })
})

describe("go test", () => {
  const FILES = {
    "go.mod": "module example.com/shop\n\ngo 1.21\n",
    "cart/cart_test.go": `package cart
import "testing"
func TestTotal(t *testing.T) {
  t.Run("empty", func(t *testing.T) {})
  t.Run("qty", func(t *testing.T) { t.Error("wrong total") })
}
func TestLater(t *testing.T) { t.Skip() }
`,
    "tax/tax_test.go": 'package tax\nimport "testing"\nfunc TestRate(t *testing.T) { rate() }\n',
  }

  needs("go")("gives each test with its file, and prints what it would have", async () => {
    const cwd = project(FILES)
    const evidence = await runSource(tests({ command: "go test ./... > printed.txt" }), { cwd })
    expect(ledger(evidence)).toEqual([
      "fail  | example.com/shop/tax | (failed to load)",
      "fail cart/cart_test.go | example.com/shop/cart > TestTotal | qty",
      "fail cart/cart_test.go | example.com/shop/cart | TestTotal",
      "pass cart/cart_test.go | example.com/shop/cart > TestTotal | empty",
      "skip cart/cart_test.go | example.com/shop/cart | TestLater",
    ])
    expect(messageOf(evidence, "qty")).toContain("wrong total")
    expect(messageOf(evidence, "(failed to load)")).toContain("undefined: rate")
    expect(await Bun.file(join(cwd, "printed.txt")).text()).toMatch(/^--- FAIL: TestTotal /m)
  })

  needs("go")("counts repeated tests once, and leaves a run of benchmarks alone to its exit code", async () => {
    const files = {
      ...FILES,
      "tax/tax_test.go": 'package tax\nimport "testing"\nfunc BenchmarkRate(b *testing.B) {}\n',
    }
    const evidence = await check("go test -count=3 -bench . -benchtime 1x ./...", files)
    expect([evidence.summary, evidence.incomplete]).toEqual(["2 failed, 1 passed, 1 skipped", undefined])
    expect((await check("go test -bench . -benchtime 1x ./tax | grep ns/op", files)).status).toBe("pass")
  })

  needs("go")("keeps the exit code, -C and -run", async () => {
    const evidence = await check("go -C cart test -run TestTotal/empty && go test -C cart -run TestLater", FILES)
    expect(evidence).toMatchObject({ status: "pass", summary: "2 passed, 1 skipped" })
    expect(evidence.tests?.[0]?.file).toBe("cart/cart_test.go")
  })
})

describe("cargo test", () => {
  const crate = (lib: string): Files => ({
    "Cargo.toml": '[workspace]\nmembers = ["shop"]\nresolver = "2"\n',
    "shop/Cargo.toml": '[package]\nname = "my-shop"\nversion = "0.1.0"\nedition = "2021"\n',
    "shop/src/lib.rs": lib,
    "shop/src/cart.rs": `#[cfg(test)] mod tests {
      #[test] fn total() { assert_eq!(2, 3, "wrong total") }
      #[test] #[ignore] fn later() {}
      #[test] #[should_panic] fn refuses() { panic!() }
    }`,
    "shop/tests/api.rs": "#[test] fn opens() {}",
  })

  needs("cargo")("gives unit, integration and doc tests, with no line number in their names", async () => {
    const evidence = await check(
      "cargo test -q",
      crate("mod cart;\n/// ```\n/// my_shop::open();\n/// ```\npub fn open() {}"),
    )
    expect(ledger(evidence)).toEqual([
      "fail shop/src/cart.rs | my_shop > cart > tests | total",
      "pass shop/src/cart.rs | my_shop > cart > tests | refuses",
      "pass shop/src/lib.rs | my_shop > doctests | open",
      "pass shop/tests/api.rs | api | opens",
      "skip shop/src/cart.rs | my_shop > cart > tests | later",
    ])
    expect(messageOf(evidence, "total")).toContain("wrong total")
  })

  needs("cargo")("gives no tests, and the compiler's words, when nothing compiles", async () => {
    const evidence = await check("cargo test", crate("fn broken() -> u8 { missing }"))
    expect([evidence.status, evidence.tests]).toEqual(["fail", undefined])
    expect(evidence.output).toContain("cannot find value `missing`")
  })

  needs("cargo")("falls back to the exit code when told to print no names", async () => {
    const evidence = await check("cargo test --lib -- --format terse", crate("#[test] fn works() {}"))
    expect(evidence).toEqual({ status: "pass", summary: "exit 0; no per-test results" })
  })

  needs("cargo")("fails a test binary that exits early", async () => {
    const evidence = await check("cargo test --lib", crate("#[test] fn quits() { std::process::exit(0) }"))
    expect(evidence.status).toBe("fail")
  })
})
