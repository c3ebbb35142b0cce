import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { grants } from "./grants.ts"
import { programs } from "./programs.ts"
import { shortcuts } from "./shortcuts.ts"

export const shell: Ecosystem = {
  name: "shell",
  grants,
  files: { source: [/\.(ba|z)?sh$/], tests: [/\.bats$/], settings: [/(^|\/)\.shellcheckrc$/] },
  programs,
  suppressions: [/[ \t]*#\s*shellcheck disable.*/],
  shortcuts,
}
