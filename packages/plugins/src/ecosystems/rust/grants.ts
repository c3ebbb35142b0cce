import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { withArguments } from "../shell/grants.ts"

const CARGO = ["test", "nextest run", "build", "check", "clippy", "fmt", "doc", "tree", "metadata"]

export const grants = ({ has }: ProjectFiles): string[] =>
  has("Cargo.toml") ? withArguments([...CARGO.map((one) => `cargo ${one}`), "rustfmt"]) : []
