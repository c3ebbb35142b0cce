import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { onPath, withArguments } from "../shell/grants.ts"

const GO = ["test", "build", "vet", "fmt", "list", "doc", "version", "mod tidy", "mod edit"]

export const grants = ({ has }: ProjectFiles): string[] =>
  has("go.mod", "go.work")
    ? withArguments([
        ...GO.map((one) => `go ${one}`),
        "gofmt",
        ...["goimports", "gofumpt", "golangci-lint", "staticcheck"].filter(onPath),
      ])
    : []
