import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { grants } from "./grants.ts"
import { makefile } from "./manifest.ts"
import { MAKEFILES, makes, parseMakefile } from "./parse.ts"
import { programs } from "./programs.ts"
import { runners } from "./runners.ts"

export const make: Ecosystem = {
  name: "make",
  detect: ({ read }) =>
    MAKEFILES.map((file) => parseMakefile(read(file))).some((one) => one.rules.some((rule) => makes(rule, "test", one)))
      ? "make test"
      : undefined,
  grants,
  runners,
  programs,
  manifests: [makefile],
}
