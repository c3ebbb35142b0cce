import type { Ecosystem } from "hermes-loop"
import { pytestCommand } from "./detect.ts"
import { syntax } from "./syntax.ts"

export const python: Ecosystem = {
  name: "python",
  packageFiles: ["pyproject.toml", "setup.py", "setup.cfg"],
  detect: pytestCommand,
  syntax,
}
