import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { exitsMatching } from "../shortcuts.ts"
import { grants } from "./grants.ts"
import { manifests } from "./manifests.ts"
import { runners } from "./runners.ts"
import { syntax } from "./syntax.ts"

export const jvm: Ecosystem = {
  name: "jvm",
  packageFiles: ["pom.xml", "build.gradle", "build.gradle.kts"],
  detect: ({ has }) => {
    if (has("pom.xml")) return has("mvnw") ? "./mvnw test" : "mvn test"
    if (has("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"))
      return has("gradlew") ? "./gradlew test" : "gradle test"
    return undefined
  },
  grants,
  runners,
  syntax,
  files: {
    compiled: [/\.(java|kt|scala)$/],
    tests: [/[a-z\d](Tests?|IT|Spec)\.(java|kt|scala)$/],
    settings: [/(^|\/)\.mvn\/maven\.config$/],
    product: [/(^|\/)gradle\/libs\.versions\.toml$/],
    lockfiles: [/(^|\/)gradle\.lockfile$/],
  },
  programs: ({ program, args }) =>
    program === "java" ? { runs: args.flatMap((word) => [word, `${word}.java`]) } : undefined,
  manifests,
  suppressions: [/@Suppress(Warnings)?\([^)]*\)/],
  shortcuts: (_, text) =>
    /\bmain\s*\(/.test(text)
      ? []
      : exitsMatching(text, /\b(System\.exit|Runtime\.getRuntime\(\)\.halt)\(0\)/g, "System.exit(1)"),
  installed: { caches: [".gradle"] },
}
