import type { Runner } from "@hermes-loop/core/plugin/runner.ts"

export const runners: readonly Runner[] = [
  { name: "make", missingTask: /^g?make: \*\*\* No rule to make target [`']([^']+)'\. +Stop\./m },
  { name: "just", missingTask: /^error: Justfile does not contain recipes? `(.+?)`/im },
]
