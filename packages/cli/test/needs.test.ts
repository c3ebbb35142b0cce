/** A machine's own tools decide which tests are skipped, so a wrong answer here fails a newcomer's first run. */
import { expect, test } from "bun:test"
import { chmodSync } from "node:fs"
import { join } from "node:path"
import { projects } from "../../../test-support/project.ts"
import { findTool } from "../../../test-support/tools.ts"

const project = projects()

test.each([
  ["pytest", true, "pytest", "echo pytest 10.0.1"],
  ["pytest", false, "pytest", "echo pytest 7.2.1"],
  ["pytest", false, "pytest", "echo 'It exists in these Python versions: 9.9.9' >&2; exit 127"],
  ["pytest-cov", false, "pytest", "echo This is pytest version 9.0.3"],
  ["pytest-cov", true, "pytest", "echo This is pytest version 9.0.3; echo '  pytest-cov-7.0.0 at plugin.py'"],
  ["go", false, "go", "echo go version go1.9.8 linux/amd64"],
  ["jest", false, "jest", "echo 30.5.2"],
  ["make", true, "make", "true"],
  ["make", false, "other", "true"],
])("%s is found: %p, where %s does `%s`", (name, isFound, program, script) => {
  const { dir } = project({ [program]: `#!/bin/sh\n${script}\n` }, { git: false })
  chmodSync(join(dir, program), 0o755)
  expect(findTool(name, dir)).toBe(isFound ? join(dir, program) : null)
})
