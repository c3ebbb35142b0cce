import { expect, test } from "bun:test"
import { detectTestCommand } from "../../src/runners/detect.ts"
import { isInert } from "../../src/runners/inert.ts"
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
  ["go test ./...", { "go.mod": "" }],
  ["cargo test", { "Cargo.toml": "", "package.json": "{ broken" }],
  ["make test", { Makefile: "all:\ntest: all\n" }],
  ["./gradlew test", { "build.gradle.kts": "", gradlew: "" }],
  [undefined, PLACEHOLDER],
  [undefined, { Makefile: "test := 1\n", "pyproject.toml": "[project]" }],
])("detects %s", (command, files) => {
  expect(detectTestCommand(project(files))).toBe(command)
})

test("only a command that surely starts no runner is inert", () => {
  const inert = ["false", "! grep -rq 'a; b' src 2>&1", "test -f a && cat a | wc -l"]
  const others = [
    "npm test",
    "true && jest",
    'echo "$(pytest)"',
    "echo `go test`",
    "A=1 true",
    "(jest)",
    "true\njest",
    "$RUN",
  ]
  expect([...inert, ...others].filter(isInert)).toEqual(inert)
})
