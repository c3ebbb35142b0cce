import { expect } from "bun:test"
import { join } from "node:path"
import { CURRENT, needs } from "../../../../test-support/tools.ts"
import { useProjects } from "../sources/project.ts"
import { recorded } from "./recorded.ts"

const project = useProjects()

const PYTHON = {
  "shop.py": `from __future__ import annotations
import contextlib, sys
def add(a, b): return a + b
def total(items):
    """Adds them up."""
    return add(items[0], 0)
def branches(x):
    if(y := x):
        return sys._getframe().f_lineno
def loops():
    def inner():
        with contextlib.nullcontext() as nothing:
            return nothing
    try:
        for _ in 1, 2:
            inner()
    finally:
        pass
def via_child(): ...
def prepare(): pass
def unused(): pass
def holder():
    class Only: pass
if __name__ == "__main__":
    via_child()`,
  "orphan.py": "def orphan(): pass",
}
const UNITTEST = `import subprocess, sys, unittest, shop
from unittest import mock
class TestA(unittest.TestCase):
    @classmethod
    def setUpClass(cls): shop.prepare()
    def test_works(self):
        with mock.patch("os.write"), mock.patch("builtins.open"): shop.total([1])
class TestB(unittest.TestCase):
    def test_works(self):
        assert shop.branches(1) == 9 and shop.total.__doc__
        shop.loops()
    def test_starts(self): subprocess.run([sys.executable, "shop.py"], check=True)`

for (const command of ["pytest", "python -m unittest"])
  needs("pytest")(`\`${command}\` records what each test runs`, async () => {
    const seen = await recorded(project, command, PYTHON, { "test_shop.py": UNITTEST })
    expect(seen.own).toEqual({
      "TestA test_works": "add total",
      "TestB test_works": "branches loops loops.inner",
      "TestB test_starts": "via_child",
    })
    expect(seen.direct).toEqual({ "TestA test_works": "total", "TestB test_works": "branches loops" })
    expect(seen.shared["TestB test_works"] ?? seen.byCheck.join()).toBe("prepare")
    expect(seen).toMatchObject({
      notRun: ["orphan", "unused"],
      unknown: ["holder"],
      loaded: ["shop.py", "test_shop.py"],
    })
  })

needs("pytest")("the cases of a parametrised test are told apart", async () => {
  const text = `import pytest, shop
@pytest.mark.parametrize("name", ["prepare", "unused"])
def test_each(name): getattr(shop, name)()`
  const seen = await recorded(project, "pytest", PYTHON, { "test_shop.py": text })
  expect(seen.own).toEqual({ "test_each[prepare]": "prepare", "test_each[unused]": "unused" })
})

needs("go")("`go test` records parallel tests, subtests, goroutines and commands", async () => {
  const code = {
    "shop.go": "package shop\n\nfunc Add(a int) int { return a }\nfunc Sub() {}\nfunc Late() {}\nfunc Unused() {}\n",
    "cmd/main.go": 'package main\n\nimport "fmt"\n\nfunc main() { fmt.Println() }',
  }
  const text = `package shop
import ("os/exec"; "testing")
func TestCommand(t *testing.T) { if err := exec.Command("go", "run", "./cmd").Run(); err != nil { t.Fatal(err) } }
func TestHot(t *testing.T) { t.Parallel(); for i := 0; i < 1e7; i++ { Add(i) } }
func TestGroup(t *testing.T) {
  t.Parallel()
  t.Run("one case", func(t *testing.T) { t.Parallel(); Sub() })
  t.Run("two", func(t *testing.T) { t.Parallel(); done := make(chan bool); go func() { Late(); close(done) }(); <-done })
}`
  const seen = await recorded(project, "go test ./...", code, { "go.mod": "module shop\n", "shop_test.go": text })
  expect(seen.own).toEqual({
    "shop TestCommand": "main",
    "shop TestHot": "Add",
    "shop TestGroup": "Late Sub",
    "TestGroup one_case": "Sub",
    "TestGroup two": "Late",
  })
  expect(seen).toMatchObject({ notRun: ["Unused"], unknown: [], byCheck: [] })
})

const RUST = {
  "src/lib.rs": `#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings)]
pub fn add<T: Into<i32>>(a: T) -> i32 { -a.into() }
/// \`\`\`
/// shop::documented();
/// \`\`\`
pub fn documented() {}
pub const fn fixed() {}
pub fn unused() {}
#[cfg(test)]
mod a { #[test] fn works() { super::add(1); } }
#[cfg(test)]
mod b { #[test] fn works() {} }`,
  "src/main.rs": "fn main() {}",
}
const CRATE = {
  "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
  "tests/cli.rs": '#[test] fn starts() { std::process::Command::new(env!("CARGO_BIN_EXE_shop")).status().unwrap(); }',
}

needs("cargo")("`cargo test` records each test, and gives a command to the check", async () => {
  const seen = await recorded(project, "RUST_TEST_THREADS=2 cargo test", RUST, CRATE)
  expect(seen.own).toEqual({ "a works": "add", "doctests documented": "documented" })
  expect(seen).toMatchObject({ byCheck: ["main"], notRun: ["unused"], unknown: ["fixed"] })
})

const NEXTEST = join(CURRENT, "conda/bin/cargo-nextest")
needs("cargo", NEXTEST)("nextest records what a test's command runs too", async () => {
  const seen = await recorded(project, `PATH="$PATH:${CURRENT}/conda/bin" cargo nextest run`, RUST, CRATE)
  expect(seen.own).toEqual({ "a works": "add", "cli starts": "main" })
})
