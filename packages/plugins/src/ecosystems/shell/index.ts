import type { Ecosystem } from "hermes-loop"

export const shell: Ecosystem = {
  name: "shell",
}
