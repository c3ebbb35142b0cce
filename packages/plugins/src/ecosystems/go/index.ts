import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { holdsAny } from "../hand-written.ts"
import { grants } from "./grants.ts"
import { runners } from "./runners.ts"
import { shortcuts } from "./shortcuts.ts"
import { syntax } from "./syntax.ts"

export const go: Ecosystem = {
  name: "go",
  packageFiles: ["go.mod"],
  detect: ({ has }) => (has("go.mod") ? "go test ./..." : undefined),
  syntax,
  grants,
  runners,
  files: {
    compiled: [/\.go$/],
    settings: [/(^|\/)\.golangci\.\w+$/],
    product: [/(^|\/)go\.(mod|work)$/],
    lockfiles: [/(^|\/)go(\.work)?\.sum$/],
  },
  programs: ({ program, args }) => {
    if (
      /^(gofmt|goimports|golangci-lint|staticcheck)$/.test(program) ||
      (program === "go" && /^(vet|fmt)$/.test(args[0] ?? ""))
    )
      return { does: "lints" }
    return program === "go" && args[0] === "run"
      ? { runs: args.slice(1, 2).flatMap((word) => [word, `${word}/main.go`]) }
      : undefined
  },
  testModules: { frameworks: /^testing$/ },
  suppressions: [/[ \t]*\/\/\s*(nolint|lint:ignore).*/],
  shortcuts,
  installed: {
    kindOf: (path) => (path.endsWith("/vendor") && holdsAny(path, "modules.txt") ? "dependencies" : undefined),
  },
}
