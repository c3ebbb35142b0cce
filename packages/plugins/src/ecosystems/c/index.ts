import type { Ecosystem } from "hermes-loop"

export const c: Ecosystem = {
  name: "c",
}
