import { posix } from "node:path"
import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

const MANAGERS: Readonly<Record<string, string>> = {
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "package-lock.json": "npm",
  "pnpm-workspace.yaml": "pnpm",
}

const decoded = <A>(schema: Schema.Decoder<A>, text: string): A | undefined =>
  Option.getOrUndefined(Schema.decodeUnknownOption(Schema.fromJsonString(schema))(text))

/** A package of a workspace is managed from the folder that has the lockfile. */
export const packageManager = ({ nearest, read }: ProjectFiles): string => {
  const lockfile = nearest(...Object.keys(MANAGERS)) ?? "package-lock.json"
  const named = [".", posix.dirname(lockfile)].map((folder) => {
    const manifest = decoded(Schema.Struct({ packageManager: Schema.String }), read(`${folder}/package.json`))
    return manifest?.packageManager.match(/^(npm|pnpm|yarn|bun)@/)?.[1]
  })
  return named.find(Boolean) ?? MANAGERS[posix.basename(lockfile)] ?? "npm"
}

export const testScript = (project: ProjectFiles): string | undefined => {
  const Manifest = Schema.Struct({ scripts: Schema.Struct({ test: Schema.String }) })
  const script = decoded(Manifest, project.read("package.json"))?.scripts.test
  if (!script?.trim() || /no tests? specified/i.test(script)) return undefined
  const manager = packageManager(project)
  // `bun test` is Bun's own runner, not the script.
  return manager === "bun" ? "bun run test" : `${manager} test`
}

export const bunTest = ({ nearest, holds }: ProjectFiles): string | undefined =>
  nearest("bun.lock", "bun.lockb", "bunfig.toml") && holds(/[._](test|spec)\.[cm]?[jt]sx?$/) ? "bun test" : undefined
