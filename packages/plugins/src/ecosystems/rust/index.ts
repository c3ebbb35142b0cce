import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { holdsAny } from "../hand-written.ts"
import { grants } from "./grants.ts"
import { inlineTests } from "./inline-tests.ts"
import { cargoToml } from "./manifests.ts"
import { borrowing } from "./runner-borrowing.ts"
import { runners } from "./runners.ts"
import { shortcuts } from "./shortcuts.ts"
import { syntax } from "./syntax.ts"

export const rust: Ecosystem = {
  name: "rust",
  packageFiles: ["Cargo.toml"],
  detect: ({ has }) => (has("Cargo.toml") ? "cargo test" : undefined),
  syntax,
  grants,
  runners,
  borrowing,
  files: {
    compiled: [/\.rs$/],
    settings: [/(^|\/)(\.cargo\/config(\.toml)?|\.config\/nextest\.toml|\.?clippy\.toml)$/],
  },
  programs: ({ program, args }) =>
    program === "cargo" && args.some((word, at) => at < 2 && /^(clippy|fmt|check)$/.test(word))
      ? { does: "lints" }
      : undefined,
  manifests: [cargoToml],
  inlineTests,
  inlineTestMark: "#[test]",
  suppressions: [/#!?\[(allow|expect|coverage)\([^\]]*\)\]/],
  shortcuts,
  // Cargo would otherwise take the project's build for this checkout's.
  installed: {
    redirect: ({ checkout }): Record<string, string> =>
      holdsAny(checkout, "Cargo.toml") ? { CARGO_TARGET_DIR: `${checkout}/target` } : {},
  },
}
