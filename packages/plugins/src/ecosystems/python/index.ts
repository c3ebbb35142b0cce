import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { byExamples } from "../examples.ts"
import { testCommand } from "./detect.ts"
import { doctests } from "./doctests.ts"
import { grants } from "./grants.ts"
import { installed } from "./installed.ts"
import { manifests } from "./manifests.ts"
import { files } from "./names.ts"
import { programs } from "./programs.ts"
import { runners } from "./runners.ts"
import { shortcuts } from "./shortcuts.ts"
import { syntax } from "./syntax.ts"

export const python: Ecosystem = {
  name: "python",
  packageFiles: ["pyproject.toml", "setup.py", "setup.cfg"],
  detect: testCommand,
  syntax,
  grants,
  runners,
  files,
  programs,
  manifests,
  inlineTests: byExamples(doctests, /doctest/),
  testModules: { frameworks: /^(pytest|unittest)\b/ },
  suppressions: [
    /[ \t]*#\s*(noqa|nosec|(type|pyright|mypy|ty):\s*ignore|pragma:\s*no (cover|branch)|pylint:\s*disable|(ruff|flake8):\s*noqa).*/,
  ],
  shortcuts,
  installed,
  // Those of an environment, and of each that tox or nox keeps.
  borrowing: { launchers: ["bin/*", "*/bin/*"] },
  servers: [
    {
      kind: "database",
      file: /^(pyproject\.toml|Pipfile|.*requirements.*\.txt)$/,
      text: /\b(psycopg2?|asyncpg|mysqlclient|pymysql|pymongo|redis)\b/i,
    },
  ],
}
