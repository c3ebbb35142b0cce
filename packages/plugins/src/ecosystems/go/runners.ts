import type { Runner } from "@hermes-loop/core/plugin/runner.ts"
import type { Finding } from "@hermes-loop/core/plugin/source.ts"
import { versionOf } from "../../runners/version.ts"
import go from "./runner-hooks/go.sh" with { type: "text" }
import goText from "./runner-hooks/go-text.mjs" with { type: "text" }
import golangci from "./runner-hooks/golangci-lint.sh" with { type: "text" }

/** golangci-lint's default limits: three findings with one text, and 50 from one linter. */
const atLimit = (output: string, findings: readonly Finding[]): boolean =>
  /^\d+ issues:$|^\{\s*"Issues"/m.test(output) &&
  (/^\* \w+: 50$/m.test(output) ||
    [...Map.groupBy(findings, ({ message }) => message).values()].some((same) => same.length === 3))

export const runners: readonly Runner[] = [
  {
    name: "go",
    shim: { programs: ["go"], script: go },
    files: { "go-text.mjs": goText },
    read: async (capture) => (await import("./runner-results.ts")).goResults(capture),
    versionCommand: versionOf(["go"], ["test"], "version"),
  },
  {
    name: "golangci-lint",
    shim: { programs: ["golangci-lint"], script: golangci },
    read: () => undefined,
    mayHaveCut: atLimit,
  },
]
