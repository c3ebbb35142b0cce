import type { Manifest } from "@hermes-loop/core/plugin/ecosystem.ts"
import { byKeys, dotted, TOML } from "../tables.ts"

export const cargoToml: Manifest = {
  name: /(^|\/)Cargo\.toml$/,
  settings: byKeys(TOML, () =>
    dotted(`test lints workspace.lints package.autotests lib.test lib.doctest lib.harness profile.test
      profile.dev.debug-assertions profile.dev.overflow-checks workspace.default-members`),
  ),
  unknown: byKeys(TOML, () => dotted("package.metadata workspace.metadata workspace.exclude")),
}
