import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { withArguments } from "../shell/grants.ts"

export const grants = ({ has }: ProjectFiles): string[] =>
  has("Gemfile") ? withArguments(["bundle exec rspec", "bundle exec rubocop", "ruby -e", "ruby -c", "ruby -Itest"]) : []
