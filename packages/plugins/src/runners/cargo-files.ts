import { existsSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { TestResult } from "hermes-loop"

const Target = Schema.Struct({ name: Schema.String, src_path: Schema.String })
const Metadata = Schema.fromJsonString(
  Schema.Struct({
    workspace_root: Schema.String,
    packages: Schema.Array(Schema.Struct({ targets: Schema.Array(Target) })),
  }),
)

/** The file of the innermost module that has one. The rest of the path is inline, as `mod tests` usually is. */
const moduleFile = (root: string, modules: readonly string[]): string => {
  if (modules.length === 0) return root
  const path = join(dirname(root), ...modules)
  return [`${path}.rs`, join(path, "mod.rs")].find(existsSync) ?? moduleFile(root, modules.slice(0, -1))
}

/** Cargo names a target's root file relative to its package. `cargo metadata` says where that is. */
export const withCargoFiles = (tests: readonly TestResult[], metadata: string): readonly TestResult[] => {
  const workspace = Option.getOrUndefined(Schema.decodeUnknownOption(Metadata)(metadata))
  if (!workspace) return tests
  const targets = workspace.packages.flatMap((pkg) => pkg.targets)
  return tests.map((test) => {
    const [crate, ...modules] = test.suite?.split(" > ") ?? []
    if (test.file === undefined) return test
    if (modules[0] === "doctests") return { ...test, file: join(workspace.workspace_root, test.file) }
    const [target, twin] = targets.filter(
      ({ name, src_path }) => name.replaceAll("-", "_") === crate && src_path.endsWith(`/${test.file}`),
    )
    return { ...test, file: target && !twin ? moduleFile(target.src_path, modules) : undefined }
  })
}
