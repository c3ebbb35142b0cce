import { existsSync } from "node:fs"
import { dirname, join } from "node:path"
import type { Capture, RunnerResults } from "@hermes-loop/core/plugin/runner.ts"
import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { OUTSIDE_TESTS, suiteOf } from "../../formats/format.ts"
import { junit } from "../../formats/junit.ts"
import { cargoOutput } from "../../formats/libtest.ts"
import { writtenDuring } from "../../runners/written.ts"

const Target = Schema.Struct({ name: Schema.String, kind: Schema.Array(Schema.String), src_path: Schema.String })
const Metadata = Schema.fromJsonString(
  Schema.Struct({
    workspace_root: Schema.String,
    target_directory: Schema.String,
    packages: Schema.Array(Schema.Struct({ name: Schema.String, targets: Schema.Array(Target) })),
  }),
)

type Workspace = typeof Metadata.Type

const workspaceOf = ({ open }: Capture): Workspace | undefined =>
  Option.getOrUndefined(Schema.decodeUnknownOption(Metadata)(open("metadata")?.text()))

/** The file of the innermost module that has one. The rest of the path is inline, as `mod tests` usually is. */
const moduleFile = (root: string, modules: readonly string[]): string => {
  if (modules.length === 0) return root
  const path = join(dirname(root), ...modules)
  return [`${path}.rs`, join(path, "mod.rs")].find(existsSync) ?? moduleFile(root, modules.slice(0, -1))
}

/** Cargo names a target's root file relative to its package. `cargo metadata` says where that is. */
const withCargoFiles = (tests: readonly TestResult[], workspace: Workspace | undefined): readonly TestResult[] => {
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

export const cargoResults = (capture: Capture): RunnerResults | undefined => {
  const output = capture.open("results")
  const tests = output && cargoOutput(output)
  if (!tests) return undefined
  const stoppedEarly = tests.some(({ name }) => name === OUTSIDE_TESTS)
  return { tests: withCargoFiles(tests, workspaceOf(capture)), stoppedEarly }
}

/** nextest's suite is `package` for a library, `package::name` for a test target, else `package::kind/name`. */
const fromNextest = (test: TestResult, workspace: Workspace | undefined): TestResult => {
  const [, pkg, kind = "test", name] = test.suite?.match(/^([^:]+)(?:::(?:(\w+)\/)?(.+))?$/) ?? []
  const target = workspace?.packages
    .find((one) => one.name === pkg)
    ?.targets.find((one) =>
      name ? one.name === name && one.kind.includes(kind) : one.kind.some((it) => /lib|proc-macro/.test(it)),
    )
  const modules = test.name.split("::")
  const own = modules.pop() ?? test.name
  const suite = suiteOf([target?.name.replaceAll("-", "_") ?? test.suite, ...modules])
  return { ...test, name: own, suite, file: target && moduleFile(target.src_path, modules) }
}

export const nextestResults = (capture: Capture): RunnerResults | undefined => {
  const workspace = workspaceOf(capture)
  const stores = workspace ? [workspace.target_directory, join(workspace.workspace_root, "target")] : []
  const [configured] = stores.flatMap((store) => writtenDuring(capture, store, "nextest/*/**/*.xml"))
  const report = capture.open("results") ?? (configured ? capture.open(configured) : undefined)
  const tests = report && junit(report)
  if (!tests) return { tests: [], crashed: true }
  return { tests: tests.map((test) => fromNextest(test, workspace)) }
}
