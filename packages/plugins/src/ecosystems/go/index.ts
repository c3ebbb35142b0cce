import type { Ecosystem } from "hermes-loop"
import { syntax } from "./syntax.ts"

export const go: Ecosystem = {
  name: "go",
  packageFiles: ["go.mod"],
  detect: ({ has }) => (has("go.mod") ? "go test ./..." : undefined),
  syntax,
}
