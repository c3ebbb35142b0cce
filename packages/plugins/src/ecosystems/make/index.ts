import type { Ecosystem } from "hermes-loop"
import { grants } from "./grants.ts"
import { runners } from "./runners.ts"

export const make: Ecosystem = {
  name: "make",
  detect: ({ read }) =>
    ["GNUmakefile", "Makefile", "makefile"].some((file) => /^test\s*:(?!=)/m.test(read(file)))
      ? "make test"
      : undefined,
  grants,
  runners,
}
