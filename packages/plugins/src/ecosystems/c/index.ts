import type { Ecosystem } from "hermes-loop"
import { grants } from "./grants.ts"

export const c: Ecosystem = {
  name: "c",
  grants,
}
