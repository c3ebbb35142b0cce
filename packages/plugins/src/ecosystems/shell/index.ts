import type { Ecosystem } from "hermes-loop"
import { grants } from "./grants.ts"

export const shell: Ecosystem = {
  name: "shell",
  grants,
}
