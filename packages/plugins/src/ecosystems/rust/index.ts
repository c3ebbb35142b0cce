import type { Ecosystem } from "hermes-loop"
import { grants } from "./grants.ts"
import { borrowing } from "./runner-borrowing.ts"
import { runners } from "./runners.ts"
import { syntax } from "./syntax.ts"

export const rust: Ecosystem = {
  name: "rust",
  packageFiles: ["Cargo.toml"],
  detect: ({ has }) => (has("Cargo.toml") ? "cargo test" : undefined),
  syntax,
  grants,
  runners,
  borrowing,
}
