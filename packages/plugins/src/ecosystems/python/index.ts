import type { Ecosystem } from "hermes-loop"
import { pytestCommand } from "./detect.ts"
import { grants } from "./grants.ts"
import { runners } from "./runners.ts"
import { syntax } from "./syntax.ts"

export const python: Ecosystem = {
  name: "python",
  packageFiles: ["pyproject.toml", "setup.py", "setup.cfg"],
  detect: pytestCommand,
  syntax,
  grants,
  runners,
}
