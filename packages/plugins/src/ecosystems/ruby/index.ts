import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { readArguments } from "../arguments.ts"
import { holdsAny } from "../hand-written.ts"
import { testCommand } from "./detect.ts"
import { grants } from "./grants.ts"
import { runners } from "./runners.ts"
import { syntax } from "./syntax.ts"

export const ruby: Ecosystem = {
  name: "ruby",
  packageFiles: ["Gemfile"],
  detect: testCommand,
  grants,
  runners,
  syntax,
  files: {
    source: [/\.rb$/],
    tests: [/(^|\/)(test_[^/]+|[^/]+_(test|spec))\.rb$/],
    support: [/(^|\/)spec\/.*\.rb$/],
    settings: [/(^|\/)\.(rspec|rubocop(_todo)?\.yml|simplecov)$/],
    product: [/(^|\/)Gemfile$/, /\.gemspec$/],
  },
  programs: ({ program, args }) => {
    if (program === "rubocop" || program === "standardrb") return { does: "lints", reads: args }
    if (program === "bundle" && args[0] === "exec") return { starts: [{ words: args.slice(1) }] }
    if (program === "rake") return { loads: ["Rakefile"] }
    if (program !== "ruby") return undefined
    const { operands, values } = readArguments(args, /^-([IrC]|[a-z]?e)$/, "first")
    const [inline] = values(/^-[a-z]?e$/)
    return inline === undefined ? { runs: operands.slice(0, 1) } : { inline }
  },
  testModules: { frameworks: /^(minitest|rspec|test\/unit)\b/ },
  suppressions: [/[ \t]*#\s*((rubocop|standard):\s*(disable|todo)|:nocov:).*/],
  installed: {
    kindOf: (path) =>
      path.endsWith("/.bundle") ||
      (path.endsWith("/vendor") && holdsAny(path, "bundle")) ||
      path.endsWith("/vendor/bundle")
        ? "dependencies"
        : undefined,
    searchPaths: ["RUBYLIB"],
  },
  servers: [{ kind: "database", file: /^Gemfile$/, text: /(?<=gem ["'])(pg|mysql2|redis)(?=["'])/ }],
}
