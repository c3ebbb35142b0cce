import { expect, test } from "bun:test"
import { detectTestCommand } from "../../src/toolchain/detect.ts"
import { type Files, manifest, useProjects } from "../sources/project.ts"

const project = useProjects()
const SCRIPT = manifest({ test: "jest" })
const PLACEHOLDER = manifest({ test: 'echo "Error: no test specified" && exit 1' })

test.each<[string | undefined, Files]>([
  ["npm test", SCRIPT],
  ["pnpm test", { ...SCRIPT, "pnpm-lock.yaml": "" }],
  ["yarn test", manifest({ test: "jest" }, { packageManager: "yarn@4.1.0" })],
  ["bun run test", { ...SCRIPT, "bun.lock": "" }],
  ["bun test", { ...PLACEHOLDER, "bun.lock": "", "src/deep/a.test.ts": "" }],
  ["pytest", { "tests/test_a.py": "" }],
  ["uv run pytest", { "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }],
  [".venv/bin/python -m pytest", { "pytest.ini": "", ".venv/bin/pytest": "" }],
  ["pytest", { "shop/__init__.py": "", "shop/cart/__init__.py": "", "shop/cart/tests/test_a.py": "" }],
  [undefined, { "venv/lib/shop/__init__.py": "", "venv/lib/shop/test_a.py": "" }],
  ["python3 manage.py test --noinput", { "manage.py": "from django.core import management", "tests/test_a.py": "" }],
  ["pytest", { "manage.py": "from django.core import management", "pytest.ini": "" }],
  [expect.stringContaining("ruby -Ilib -Itest"), { "test/cart/test_total.rb": "" }],
  ["bundle exec rspec", { Gemfile: "", "spec/models/cart_spec.rb": "" }],
  ["go test ./...", { "go.mod": "" }],
  ["cargo test", { "Cargo.toml": "", "package.json": "{ broken" }],
  ["make test", { Makefile: "all:\ntest: all\n" }],
  ["./gradlew test", { "build.gradle.kts": "", gradlew: "" }],
  [undefined, PLACEHOLDER],
  [undefined, { Makefile: "test := 1\n", "pyproject.toml": "[project]" }],
])("detects %s", (command, files) => {
  expect(detectTestCommand(project(files))).toEqual(command)
})

test("a package takes its manager from the top of the repository", () => {
  const top = project({ ".git/HEAD": "", "pnpm-lock.yaml": "", "packages/a/package.json": SCRIPT["package.json"] })
  expect(detectTestCommand(`${top}/packages/a`)).toBe("pnpm test")
})
