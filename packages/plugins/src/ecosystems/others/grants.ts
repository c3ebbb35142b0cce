import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { withArguments } from "../shell/grants.ts"

/** By the file that marks such a project. */
const COMMANDS: Readonly<Record<string, readonly string[]>> = {
  "mix.exs": ["mix test", "mix compile", "mix format", "mix credo", "elixir -e"],
  "composer.json": ["vendor/bin/phpunit", "vendor/bin/phpstan", "vendor/bin/php-cs-fixer", "php -l", "php -r"],
  "Package.swift": ["swift test", "swift build", "swift format"],
}

export const grants = ({ has, list }: ProjectFiles): string[] =>
  withArguments([
    ...Object.entries(COMMANDS).flatMap(([file, commands]) => (has(file) ? commands : [])),
    ...(list(".").some((name) => /\.(slnx?|[cf]sproj)$/.test(name))
      ? ["dotnet test", "dotnet build", "dotnet format"]
      : []),
  ])
