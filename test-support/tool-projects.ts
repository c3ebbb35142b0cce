/** For each tool, a project whose `area` forgets the height. Unless it says otherwise, one of two tests fails. */
import { join } from "node:path"
import { CURRENT } from "./tools.ts"

export interface ToolProject {
  /** What must be installed. */
  readonly needs: string[]
  readonly files: Record<string, string>
  /** Shell that runs before the start. $MODULES is the folder of npm packages to use. */
  readonly before?: string
  readonly verify: string
  /** The file with the fault, and the test that shows it. */
  readonly code: string
  readonly test: string
}

const inConda = (name: string): string => join(CURRENT, "conda/bin", name)
const inModules = (name: string): string => join(CURRENT, "node_modules", name)
const json = JSON.stringify

const AREA = "export const area = (width, height) => width * width\n"
const assertions = (header: string, test = "test"): string => `${header}import assert from "node:assert"
import { area } from "../src/area.js"

${test}("a square", () => { assert.equal(area(3, 3), 9) })
${test}("an oblong", () => { assert.equal(area(4, 17), 68) })
`
const NODE_TEST = 'import test from "node:test"\n'
const LINKED = 'ln -s "$MODULES" node_modules'

const javascript = (name: string, script: string, test: string, files = {}): ToolProject => ({
  needs: [inModules(name)],
  files: {
    ".gitignore": "node_modules\ntest-results\n",
    "package.json": json({ type: "module", scripts: { test: script } }),
    "src/area.js": AREA,
    "test/area.test.js": test,
    ...files,
  },
  before: LINKED,
  verify: "npm test",
  code: "src/area.js",
  test: "test/area.test.js",
})

const commonJs = (text: string): string =>
  text.replace(/import (.*) from (".*")/g, "const $1 = require($2)").replace("export const ", "exports.")

/** The square's test lies in a package that no fix touches, and so would come from a cache. */
const workspace = (name: string, verify: string, before: string, files: Record<string, string>): ToolProject => {
  const manifest = (own: string, rest = {}): string =>
    json({ name: own, version: "1.0.0", type: "module", scripts: { test: "node --test" }, ...rest })
  return {
    needs: [inModules(name)],
    files: {
      ".gitignore": "node_modules\n.turbo\n.nx\n",
      "package.json": json({ name: "top", private: true, workspaces: ["packages/*"] }),
      "packages/first/package.json": manifest("first"),
      "packages/first/src/area.js": "export const area = (side) => side * side\n",
      "packages/first/test/area.test.js": assertions(NODE_TEST).replace(/.*oblong.*\n/, ""),
      "packages/second/package.json": manifest("second", name === "pnpm" && { dependencies: { first: "workspace:*" } }),
      "packages/second/src/area.js": AREA,
      "packages/second/test/area.test.js": assertions(NODE_TEST).replace(/.*square.*\n/, ""),
      ...files,
    },
    before,
    verify,
    code: "packages/second/src/area.js",
    test: "packages/second/test/area.test.js",
  }
}

const python = (verify: string, header = "", mark = ""): ToolProject => ({
  needs: [inConda("pytest")],
  files: {
    "shapes.py": "def area(width, height):\n    return width * width\n",
    "tests/__init__.py": "",
    "tests/test_area.py": `import unittest
${header}
from shapes import area


${mark}class TestArea(unittest.TestCase):
    def test_square(self):
        self.assertEqual(area(3, 3), 9)

    def test_oblong(self):
        self.assertEqual(area(4, 17), 68)
`,
  },
  verify,
  code: "shapes.py",
  test: "tests/test_area.py",
})

const go = (verify: string): ToolProject => ({
  needs: ["go"],
  files: {
    "go.mod": "module example.com/shapes\n\ngo 1.21\n",
    "area.go": "package shapes\n\nfunc Area(width, height int) int { return width * width }\n",
    "area_test.go": `package shapes

import "testing"

func TestSquare(t *testing.T) { if Area(3, 3) != 9 { t.Fail() } }
func TestOblong(t *testing.T) { if Area(4, 17) != 68 { t.Fail() } }
func BenchmarkArea(b *testing.B) { for i := 0; i < b.N; i++ { Area(1, 2) } }
`,
  },
  verify,
  code: "area.go",
  test: "area_test.go",
})

const jvm = (needs: string[], verify: string, files: Record<string, string>): ToolProject => ({
  needs: [...needs, "/usr/share/java/junit4.jar"],
  files: {
    ".gitignore": "target\nbuild\n.gradle\n",
    "src/main/java/shapes/Area.java":
      "package shapes;\npublic class Area { static int of(int width, int height) { return width * width; } }\n",
    "src/test/java/shapes/AreaTest.java": `package shapes;
import static org.junit.Assert.assertEquals;
import org.junit.Test;
public class AreaTest {
  @Test public void square() { assertEquals(9, Area.of(3, 3)); }
  @Test public void oblong() { assertEquals(68, Area.of(4, 17)); }
}
`,
    ...files,
  },
  verify,
  code: "src/main/java/shapes/Area.java",
  test: "src/test/java/shapes/AreaTest.java",
})

const ruby = (verify: string, test: string, files: Record<string, string>): ToolProject => ({
  needs: ["rake", "rspec"],
  files: { "lib/area.rb": "def area(width, height)\n  width * width\nend\n", ...files },
  verify,
  code: "lib/area.rb",
  test,
})

const DEBIAN_REPOSITORY = "/usr/share/maven-repo"
const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shapes</groupId><artifactId>shapes</artifactId><version>1</version>
  <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
  <dependencies>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version><scope>test</scope></dependency>
  </dependencies>
</project>
`
const GRADLE = `plugins { id "java" }
dependencies { testImplementation files("/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar") }
`

const MINITEST = ruby("rake test", "test/area_test.rb", {
  Rakefile: 'require "rake/testtask"\nRake::TestTask.new { |task| task.pattern = "test/*_test.rb" }\n',
  "test/area_test.rb": `require "minitest/autorun"
require "area"
class AreaTest < Minitest::Test
  def test_square = assert_equal(9, area(3, 3))
  def test_oblong = assert_equal(68, area(4, 17))
end
`,
})
const RSPEC = ruby("rspec", "spec/area_spec.rb", {
  "spec/area_spec.rb": `require "area"
RSpec.describe "area" do
  it("square") { expect(area(3, 3)).to eq(9) }
  it("oblong") { expect(area(4, 17)).to eq(68) }
end
`,
})
const bundled = (project: typeof RSPEC, ...gems: string[]): typeof RSPEC => ({
  ...project,
  needs: [...project.needs, "bundle"],
  files: { ...project.files, Gemfile: gems.map((gem) => `gem "${gem}"\n`).join("") },
  verify: `bundle exec ${project.verify}`,
})

export const TOOL_PROJECTS = {
  Vitest: javascript("vitest", "vitest run", assertions('import { test } from "vitest"\n')),
  Jest: {
    ...javascript("jest", "jest", commonJs(assertions("")), {
      "package.json": json({ scripts: { test: "jest" } }),
      "src/area.js": commonJs(AREA),
    }),
    needs: ["jest"],
  },
  Mocha: { ...javascript("mocha", "mocha", assertions("", "it")), needs: ["mocha"] },
  Playwright: javascript(
    "playwright",
    "playwright test --retries=1",
    assertions('import { test } from "@playwright/test"\n'),
  ),
  pnpm: workspace("pnpm", "pnpm -r test", "pnpm install --offline", {
    "pnpm-workspace.yaml": "packages: [packages/*]\n",
  }),
  turbo: workspace("turbo", "turbo run test --continue", "npm install --offline --no-audit", {
    "package.json": json({ name: "top", workspaces: ["packages/*"], packageManager: "npm@11.0.0" }),
    "turbo.json": json({ tasks: { test: {} } }),
  }),
  nx: workspace("nx", "nx run-many -t test", LINKED, {
    "nx.json": json({ targetDefaults: { test: { cache: true } } }),
  }),
  pytest: python("pytest"),
  "pytest-rerunfailures": python("pytest --reruns 2"),
  flaky: python("pytest", "from flaky import flaky\n", "@flaky(max_runs=3)\n"),
  unittest: python("python -m unittest"),
  "go test -count": go("go test -count=3 ./..."),
  "go test -bench": go("go test -bench . -benchtime 1x ./..."),
  nextest: {
    needs: ["cargo", inConda("cargo-nextest")],
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml": '[package]\nname = "shapes"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": "#[allow(unused)]\npub fn area(width: u32, height: u32) -> u32 { width * width }\n",
      "tests/area.rs":
        "#[test]\nfn square() { assert_eq!(shapes::area(3, 3), 9) }\n#[test]\nfn oblong() { assert_eq!(shapes::area(4, 17), 68) }\n",
    },
    verify: "cargo nextest run --retries 1",
    code: "src/lib.rs",
    test: "tests/area.rs",
  },
  Minitest: MINITEST,
  RSpec: RSPEC,
  "Minitest under Bundler": bundled(MINITEST, "rake", "minitest"),
  "RSpec under Bundler": bundled(RSPEC, "rspec"),
  Maven: jvm(["mvn", DEBIAN_REPOSITORY], `mvn --offline -Dmaven.repo.local=${DEBIAN_REPOSITORY} test`, {
    "pom.xml": POM,
  }),
  Gradle: jvm([inConda("gradle")], "gradle --offline --no-daemon test", {
    "build.gradle": GRADLE,
    "settings.gradle": "",
  }),
} satisfies Record<string, ToolProject>
