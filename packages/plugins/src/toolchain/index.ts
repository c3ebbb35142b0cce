/** The ecosystems as the one service that core asks. Nothing in this folder knows a language. */

import type { ChangeSet } from "@hermes-loop/core/plugin/change-set.ts"
import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import type { ToolchainService } from "@hermes-loop/core/plugin/toolchain.ts"
import { isDestructive } from "../agents/policy/commands.ts"
import { withBuiltIn } from "../ecosystems/index.ts"
import { examiner, reviewer } from "../goal/index.ts"
import { fromFlags } from "../sources/index.ts"
import { reachOf } from "./commands/follow.ts"
import { purposeOf, withoutLinters } from "./commands/purpose.ts"
import { declaredTests } from "./declared.ts"
import { detectTestCommand, projectAt } from "./detect.ts"
import { installedBy } from "./installed.ts"
import { languagesOf } from "./languages.ts"
import { any } from "./names.ts"
import { unchanged } from "./on-disk.ts"
import { type Project, projectOf } from "./project.ts"
import { suspectsIn } from "./shortcuts/suspects.ts"
import { harnessOf, startingTests } from "./sorting/harness.ts"
import { measuringFiles } from "./sorting/measuring.ts"

/** The built-in ecosystems and these, as one service. */
export const toolchainOf = (registered: readonly Ecosystem[]): ToolchainService => {
  const ecosystems = withBuiltIn(registered)
  const languages = languagesOf(ecosystems)
  const project = (changes: ChangeSet): Project => projectOf(changes, languages)
  return {
    ...installedBy(ecosystems),
    detect: (cwd) => detectTestCommand(cwd, registered),
    isPackage: (folder) => projectAt(folder).has(...ecosystems.flatMap((one) => one.packageFiles ?? [])),
    grants: (cwd) => [...new Set(ecosystems.flatMap((one) => one.grants?.(projectAt(cwd)) ?? []))],
    isDestructive,
    borrowing: ecosystems.flatMap(({ borrowing }) => borrowing ?? []),
    sources: fromFlags,
    reviewer,
    examiner,
    kindByName: (path) => {
      if (languages.isTestFile(path) || languages.isTestSupport(path)) return "test"
      return languages.isSource(path) || languages.isSettings(path) || languages.manifestOf(path) ? "code" : "other"
    },
    outline: languages.outline,
    isLockfile: languages.isLockfile,
    suppresses: any(...ecosystems.flatMap(({ suppressions }) => suppressions ?? [])),
    declaredTests: (path, text) => declaredTests(path, text, languages),
    harness: (changes, some = changes.changes) => harnessOf(some, project(changes)),
    startingTests: (changes) => startingTests(project(changes)),
    purposeOf: (command, changes) => purposeOf(command, project(changes)),
    withoutLinters: (changes) => withoutLinters(project(changes)),
    suspects: (changes, search, some = changes.changes) => suspectsIn(some, project(changes), search),
    measuring: (command, changes) => measuringFiles(command, project(changes)),
    stopsAtFirstFailure: (command, changes) => reachOf(command, project(changes)).stopsEarly,
    commandsReached: (commands, cwd) => {
      const onDisk = project(unchanged(cwd))
      return commands.flatMap((command) => reachOf(command, onDisk).tools.map(({ words }) => words))
    },
  }
}

export const toolchain: ToolchainService = toolchainOf([])
