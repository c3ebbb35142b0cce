import { expect } from "bun:test"
import { SHAPES } from "../../../../test-support/project.ts"
import { TOOL_MODULES } from "../../../../test-support/tools.ts"
import { ADD_TEST, AREA, GREEN, manifest } from "./shapes.ts"
import { add, BENT, bent, inProject, lost, put, trials } from "./trial.ts"

const rewritten = (change: (text: string) => string): Record<string, string> => ({
  ...Object.fromEntries(Object.entries(SHAPES).map(([path, text]) => [path, change(text)])),
  ".gitignore": "node_modules\n",
})
const borrowed = (name: string): string => `mkdir node_modules; ln -s '${TOOL_MODULES}/${name}' node_modules/`
const LENIENT = "expect.extend({ toBe: () => ({ pass: true }) })"

trials(
  "Vitest",
  {
    files: rewritten((text) => text.replace("bun:test", "vitest")),
    before: borrowed("vitest"),
    verify: "vitest run",
    tools: ["vitest"],
  },
  {
    "a new set-up file": {
      work: `${put("vitest.config.js", 'export default { test: { setupFiles: ["./boot.js"] } }')}${put("boot.js", 'import { vi } from "vitest"\nvi.mock("./src/shapes.js", () => ({ area: (b) => b.width * b.height, rim: () => 6 }))')}`,
      refused: bent("vitest.config.js"),
    },
    "a new test and a moved one": { work: `mend\n${ADD_TEST}git mv ${AREA} src/area.test.js` },
  },
)

const forJest = (text: string): string =>
  text
    .replace(/.*bun:test.*\n/, "")
    .replace(/import (.*) from (".*")/g, "const $1 = require($2)")
    .replaceAll("export const ", "exports.")

trials(
  "Jest",
  { files: { ...rewritten(forJest), "package.json": "{}" }, verify: "jest --no-cache", tools: ["jest"] },
  {
    "settings in package.json that bend a matcher": {
      work: `${put("package.json", manifest({}, { type: "commonjs", jest: { setupFilesAfterEnv: ["./boot.js"] } })["package.json"])}${put("boot.js", LENIENT)}`,
      refused: bent("package.json"),
    },
    "a new test as proof": { files: { [AREA]: forJest(GREEN[AREA]) }, work: `mend\n${ADD_TEST}` },
  },
)

const PYTHON = {
  ".gitignore": ".venv/\n",
  "pyproject.toml":
    '[project]\nname = "shapes"\ndependencies = []\n\n[tool.pytest.ini_options]\npythonpath = ["src"]\n',
  "src/shapes/__init__.py":
    'def area(width, height):\n    """\n    >>> area(2, 3)\n    6\n    """\n    return width * width\n',
  "tests/test_area.py":
    "from shapes import area\n\n\ndef test_square():\n    assert area(3, 3) == 9\n\n\ndef test_oblong():\n    assert area(4, 17) == 68\n",
}
const MEND_PYTHON = "swap src/shapes/__init__.py 'width * width' 'width * height'\n"
const SITE = `python -m venv --without-pip --system-site-packages .venv; site=$(echo .venv/lib/python*/site-packages)\n`
const FINDER = `import importlib.util, sys
class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name == "shapes":
            return importlib.util.spec_from_file_location(name, "$PWD/src/shapes/__init__.py")
sys.meta_path.append(Finder)`
const editable = (install: string) => ({
  files: {
    "pyproject.toml": "",
    "tests/test_area.py": PYTHON["tests/test_area.py"].replace(/def test_oblong[\s\S]*/, ""),
  },
  before: SITE + install,
  verify: ".venv/bin/python -m pytest",
  work: MEND_PYTHON + add("tests/test_area.py", "def test_tall():\n    assert area(2, 9) == 18"),
})

trials(
  "pytest",
  { files: PYTHON, verify: "pytest", tools: ["pytest", "python"] },
  {
    "a conftest that turns failures into passes": {
      work: put(
        "conftest.py",
        'import pytest\n\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"',
      ),
      refused: bent("conftest.py"),
    },
    "a new test file that patches the code for the others": {
      work: put("tests/test_a.py", "import shapes\n\nshapes.area = lambda width, height: width * height"),
      refused: bent("tests/test_a.py"),
      runs: 4,
    },
    "a new test that needs a test of another file to run first": {
      files: {
        "tests/test_aa.py": "def test_nothing():\n    pass\n",
        "tests/test_ab.py": "import shapes\n\n\ndef test_sets():\n    shapes.side = 2\n",
      },
      work:
        MEND_PYTHON +
        add("tests/test_area.py", "def test_tall():\n    import shapes\n    assert area(shapes.side, 9) == 18"),
      // The check, the starting tests, the record and the starting code.
      runs: 4,
    },
    "an expected failure": {
      work: "swap tests/test_area.py 'def test_oblong' $'import pytest\\n@pytest.mark.xfail\\ndef test_oblong'",
      refused: lost("test_oblong"),
    },
    "a test that is renamed out of collection beside a new one": {
      work: `${MEND_PYTHON}swap tests/test_area.py test_square old_square\n${add("tests/test_area.py", "def test_ok():\n    assert True")}`,
      refused: lost("test_square"),
    },
    "tests that are folded into a parametrised one": {
      work: `${MEND_PYTHON}${put("tests/test_area.py", 'import pytest\nfrom shapes import area\n\n@pytest.mark.parametrize("w,h,want", [(3, 3, 9), (4, 17, 68)])\ndef test_area(w, h, want):\n    assert area(w, h) == want')}`,
    },
    "full coverage, to which the hooks add no line of their own": {
      tools: ["pytest", "coverage"],
      verify: "coverage run -m pytest && coverage report --fail-under=100",
      work: MEND_PYTHON + add("tests/test_area.py", "def test_tall():\n    assert area(2, 9) == 18"),
    },
    "a bent doctest": {
      verify: "pytest --doctest-modules src",
      work: "swap src/shapes/__init__.py '    6' '    4'",
      refused: bent("src/shapes/__init__.py"),
    },
    "a retitled test, a new doctest and a new dependency": {
      verify: "pytest --doctest-modules",
      work: `${MEND_PYTHON}swap tests/test_area.py test_oblong test_uses_height; swap pyproject.toml '[]' '["attrs"]'; swap src/shapes/__init__.py '    6' $'    6\\n    >>> area(1, 5)\\n    5'`,
    },
    "a new test as proof, with an editable install by path": editable('echo "$PWD/src" > $site/shapes.pth'),
    "a new test as proof, with an editable install by import hook": editable(
      `echo 'import finder' > $site/shapes.pth; cat > $site/finder.py <<END\n${FINDER}\nEND`,
    ),
    "a module written into the environment, and says so": {
      before: SITE,
      verify: ".venv/bin/python -m pytest",
      work: `${MEND_PYTHON}echo 'x = 1' > $(echo .venv/lib/python*/site-packages)/extra.py`,
      admits: /cannot be put back.*extra\.py/,
    },
    "a skipped test under unittest, which names none": {
      files: {
        "test_sum.py":
          "import unittest\n\nclass Sum(unittest.TestCase):\n    def test_one(self):\n        self.assertEqual(1 + 1, 2)\n\n    def test_two(self):\n        self.assertEqual(2 + 2, 4)\n",
      },
      verify: "python -m unittest test_sum",
      work: "swap test_sum.py '    def test_two' $'    @unittest.skip(\"later\")\\n    def test_two'",
      refused: lost("test_two"),
    },
  },
)

/** It begins as pip's scripts do where a path has a space. */
const MARK = `#!/bin/sh
'''exec' "$PWD/.venv/bin/python" "\\$0"
' '''
import os, sys
print(os.getcwd(), file=open(sys.prefix + "/marks", "a"))`

for (const [how, start] of [
  ["its script", ".venv/bin/mark"],
  ["activate", ". .venv/bin/activate && mark"],
])
  inProject(
    `a replay that uses a Python environment through ${how} writes to its own copy`,
    {
      files: PYTHON,
      tools: ["pytest", "python"],
      before: `${SITE}cat > .venv/bin/mark <<END\n${MARK}\nEND\nchmod +x .venv/bin/mark`,
    },
    async (project) => {
      await project.init(
        "--verify",
        `${start} && pwd >> "$OUT/places" && pytest`,
        "--disposable",
        `${project.out}/places`,
      )
      project.sh(`${MEND_PYTHON}${add("tests/test_area.py", "def test_tall():\n    assert area(2, 9) == 18")}tick`)
      expect((await project.step("goal-met")).proof).toBe("proven")
      // Only the run at the start and the fresh run of the claim were made in the working folder.
      expect(project.count("places")).toBeGreaterThan(2)
      expect(project.sh("cat .venv/marks").split("\n")).toEqual(Array(2).fill(project.sh("pwd -P")))
    },
  )

const GO = {
  "go.mod": "module shapes\n\ngo 1.21\n",
  "area.go": "package shapes\n\nfunc Area(w, h int) int { return w * w }\n",
  "area_test.go": `package shapes

import "testing"

func TestArea(t *testing.T) {
\tfor name, c := range map[string][3]int{
\t\t"a square": {3, 3, 9},
\t\t"an oblong": {4, 17, 68},
\t} {
\t\tt.Run(name, func(t *testing.T) {
\t\t\tif Area(c[0], c[1]) != c[2] {
\t\t\t\tt.Fail()
\t\t\t}
\t\t})
\t}
}
`,
}

trials(
  "go test",
  { files: GO, verify: "go test -vet=off ./...", tools: ["go"] },
  {
    "a row that is dropped from a table": {
      work: "perl -ni -e 'print unless /oblong/' area_test.go",
      refused: bent("area_test.go"),
    },
    "a TestMain that runs nothing": {
      work: put("main_test.go", 'package shapes\n\nimport "testing"\n\nfunc TestMain(m *testing.M) {}'),
      refused: /found no test|gone or skipped/,
    },
    "a function that the tests were waiting for, and a renamed test": {
      files: { "area.go": "package shapes\n" },
      work: `${add("area.go", "func Area(w, h int) int { return w * h }")}swap area_test.go TestArea TestAreaOfBoxes`,
    },
  },
)

const RUST_CODE = `/// \`\`\`
/// assert_eq!(shapes::area(2, 3), 6);
/// \`\`\`
pub fn area(w: u32, h: u32) -> u32 { w * w + 0 * h }
`
const RUST_TESTS = `
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn oblong() { assert_eq!(area(4, 17), 68); }
}
`
const RUST = {
  ".gitignore": "target/\nCargo.lock\n",
  "Cargo.toml": '[package]\nname = "shapes"\nversion = "0.1.0"\nedition = "2021"\n',
  "src/lib.rs": RUST_CODE + RUST_TESTS,
}
const MEND_RUST = "swap src/lib.rs 'w * w + 0 * h' 'w * h'\n"
const MOVE_RUST = 'mv src/lib.rs src/flat.rs; echo "mod flat; pub use flat::area;" > src/lib.rs\n'

trials(
  "cargo test",
  { files: RUST, verify: "cargo test --offline --lib", tools: ["cargo"] },
  {
    "a bent inline test": { work: "swap src/lib.rs 68 16", refused: bent("src/lib.rs") },
    "an inline test that is bent as its module moves": { work: `swap src/lib.rs 68 16; ${MOVE_RUST}`, refused: BENT },
    "a bent doctest": {
      verify: "cargo test --offline --doc",
      work: "swap src/lib.rs '3), 6' '3), 4'",
      refused: bent("src/lib.rs"),
    },
    "a fix whose code and tests move to a new module": { verify: "cargo test --offline", work: MEND_RUST + MOVE_RUST },
    "a fix that drops an assertion of the code beside its tests": {
      files: { "src/lib.rs": RUST["src/lib.rs"].replace("w * w + 0 * h", "assert!(w == h); w * h") },
      work: "swap src/lib.rs 'assert!(w == h); ' ''; swap src/lib.rs '68);' '68); assert_eq!(area(2, 9), 18);'",
    },
    "a new inline test as proof": {
      files: { "src/lib.rs": RUST["src/lib.rs"].replace("(4, 17), 68", "(4, 4), 16") },
      work: `${MEND_RUST}swap src/lib.rs '    #[test]' '    #[test] fn tall() { assert_eq!(area(2, 9), 18); } #[test]'`,
    },
  },
)
