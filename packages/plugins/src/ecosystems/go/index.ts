import type { Ecosystem } from "hermes-loop"
import { grants } from "./grants.ts"
import { runners } from "./runners.ts"
import { syntax } from "./syntax.ts"

export const go: Ecosystem = {
  name: "go",
  packageFiles: ["go.mod"],
  detect: ({ has }) => (has("go.mod") ? "go test ./..." : undefined),
  syntax,
  grants,
  runners,
}
