/** Languages that are known by little more than the names of their files. */
import type { Ecosystem } from "hermes-loop"
import { grants } from "./grants.ts"

export const others: Ecosystem = {
  name: "others",
  packageFiles: ["mix.exs", "Gemfile", "composer.json", "Package.swift"],
  detect: ({ has }) => (has("mix.exs") ? "mix test" : undefined),
  grants,
}
