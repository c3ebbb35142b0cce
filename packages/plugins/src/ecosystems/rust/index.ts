import type { Ecosystem } from "hermes-loop"
import { syntax } from "./syntax.ts"

export const rust: Ecosystem = {
  name: "rust",
  packageFiles: ["Cargo.toml"],
  detect: ({ has }) => (has("Cargo.toml") ? "cargo test" : undefined),
  syntax,
}
