import type { Ecosystem } from "hermes-loop"

export const make: Ecosystem = {
  name: "make",
  detect: ({ read }) =>
    ["GNUmakefile", "Makefile", "makefile"].some((file) => /^test\s*:(?!=)/m.test(read(file)))
      ? "make test"
      : undefined,
}
