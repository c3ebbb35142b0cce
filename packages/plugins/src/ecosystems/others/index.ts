/** Languages that are known by little more than the names of their files. */
import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { holdsAny } from "../hand-written.ts"
import { grants } from "./grants.ts"

const LINTER =
  /^(actionlint|commitlint|hadolint|ktlint|markdownlint(-cli2)?|publint|sqlfluff|swiftlint|tflint|yamllint)$/

export const others: Ecosystem = {
  name: "others",
  packageFiles: ["mix.exs", "composer.json", "Package.swift"],
  detect: ({ has }) => (has("mix.exs") ? "mix test" : undefined),
  grants,
  files: {
    source: [/\.(php|pl|pm|exs?|R)$/],
    compiled: [/\.(cs|fs|swift)$/],
    tests: [/[a-z\d](Tests?|Spec)\.(cs|fs|swift|php)$/, /\.(feature|t)$/],
    support: [/(^|\/)[\w.]+\.Tests?\//],
    settings: [/(^|\/)(phpunit\.xml(\.dist)?|[\w.]+\.runsettings)$/],
    // A database's migrations belong to the product, even where only the tests' set-up applies them.
    product: [/(^|\/)(migrations?|db\/migrate|alembic\/versions|drizzle)\/|\.prisma$/],
    lockfiles: [/(^|\/)packages\.lock\.json$/],
  },
  programs: ({ program, args }) => {
    if (LINTER.test(program)) return { does: "lints", reads: args }
    if (!/^(perl|php|Rscript|elixir)$/.test(program)) return undefined
    const inline = args.findIndex((word) => /^-\w*e$/.test(word) || (program === "php" && word === "-r"))
    return inline < 0
      ? { runs: args.filter((word) => !word.startsWith("-")).slice(0, 1) }
      : { inline: args[inline + 1] }
  },
  suppressions: [/\[ExcludeFromCodeCoverage\]/, /#pragma warning disable.*/],
  installed: {
    kindOf: (path) =>
      path.endsWith("/Pods") || (path.endsWith("/vendor") && holdsAny(path, "autoload.php"))
        ? "dependencies"
        : undefined,
    searchPaths: ["PERL5LIB"],
  },
}
