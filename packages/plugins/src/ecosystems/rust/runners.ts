import type { Runner } from "@hermes-loop/core/plugin/runner.ts"
import { versionOf } from "../../runners/version.ts"
import cargo from "./runner-hooks/cargo.sh" with { type: "text" }
import metadata from "./runner-hooks/metadata.sh" with { type: "text" }
import nextest from "./runner-hooks/nextest.sh" with { type: "text" }

export const runners: readonly Runner[] = [
  {
    name: "cargo",
    shim: { programs: ["cargo"], script: metadata + cargo },
    read: async (capture) => (await import("./runner-results.ts")).cargoResults(capture),
    missingTask: /^error: no such (?:sub)?command: `(.+)`/m,
    versionCommand: versionOf(["cargo"], ["test"], "--version"),
  },
  {
    name: "nextest",
    shim: { programs: ["cargo"], script: metadata + nextest },
    read: async (capture) => (await import("./runner-results.ts")).nextestResults(capture),
    versionCommand: versionOf(["cargo"], ["nextest"], "nextest --version"),
  },
]
