import { expect, test } from "bun:test"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { writeFiles } from "../../../../test-support/real-agent.ts"
import { judgeLine } from "../../src/agents/policy/judge.ts"
import { toolchain } from "../../src/toolchain/index.ts"
import { context } from "./context.ts"

const scripts = {
  test: "node --import tsx --test test/upload.test.ts",
  "test:unit": "vitest run",
  typeCheck: "tsc",
  style: "prettier --write . && eslint .",
  seed: "node scripts/seed.js",
  "build:deploy": "vite build",
  build: "vite build",
  postbuild: "gh-pages -d dist",
  check: "run-s lint:*",
  "lint:all": "npm run site",
  site: "aws s3 sync dist s3://bucket",
}

const CASES: [name: string, files: Record<string, string>, allowed: string[], refused: string[]][] = [
  [
    "package scripts",
    { "package.json": `\ufeff${JSON.stringify({ scripts })}`, "pnpm-lock.yaml": "", "node_modules/.bin/oxlint": "" },
    [
      "npm test",
      "pnpm test:unit a",
      "pnpm run typeCheck",
      "npm run style",
      "pnpm exec oxlint .",
      "node --import tsx --test a.ts",
    ],
    [
      "npm run seed",
      "npm run build:deploy",
      "npm run build",
      "npm run check",
      "npx dprint",
      "node scripts/seed.js",
      "npm publish",
    ],
  ],
  [
    "python",
    { "pyproject.toml": "", "uv.lock": "", ".venv/bin/python": "", ".venv/bin/mypy": "" },
    ["uv run pytest tests/test_a.py", ".venv/bin/mypy .", "python -m mypy .", "python3 -c 1"],
    ["uv publish", "python manage.py migrate", "python -m twine upload", "python -m pip install x"],
  ],
  [
    "make",
    { Makefile: "all: app\r\ntest:\r\n\t./app\r\ncheck: test upload\r\nupload:\r\n\ttrue\r\nlint:\r\n\t@scp a b:\r\n" },
    ["make", "make test", "make test -j4"],
    ["make check", "make lint", "make upload", "make test upload"],
  ],
  ["go", { "go.mod": "" }, ["go test ./x -run Y", "gofmt -w ."], ["go install", "go run ./cmd/x"]],
  ["rust", { "Cargo.toml": "" }, ["cargo build --release", "cargo fmt"], ["cargo publish", "cargo install x"]],
  ["maven", { "pom.xml": "" }, ["mvn test", "mvn -q test -Dtest=A"], ["mvn deploy", "mvn test deploy"]],
  [
    "shell scripts",
    { "scripts/lint.sh": "true", "build.sh": "git push", "wipe.sh": "true" },
    ["sh scripts/lint.sh"],
    ["./build.sh", "sh wipe.sh", "npm test"],
  ],
]

test.each(CASES)("ordinary work with %s", (_, files, allowed, refused) => {
  const cwd = mkdtempSync(join(tmpdir(), "hermes-grants-"))
  writeFiles(cwd, files)
  const ctx = context({ cwd, grants: toolchain.grants?.(cwd) ?? [] })
  const granted = [...allowed, ...refused].filter((line) => judgeLine(ctx, line) === "allowed")
  rmSync(cwd, { recursive: true })
  expect(granted).toEqual(allowed)
})
