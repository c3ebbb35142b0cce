import type { Runner } from "@hermes-loop/core/plugin/runner.ts"
import { versionOf } from "../../runners/version.ts"
import gradle from "./runner-hooks/gradle.sh" with { type: "text" }
import maven from "./runner-hooks/maven.sh" with { type: "text" }
import initScript from "./runner-hooks/tests.gradle" with { type: "text" }

const MAVEN = ["mvn", "mvnw"]
const GRADLE = ["gradle", "gradlew"]

export const runners: readonly Runner[] = [
  {
    name: "maven",
    shim: { programs: MAVEN, script: maven },
    read: async (capture) => (await import("./runner-results.ts")).mavenResults(capture),
    missingTask: /Unknown lifecycle phase "(.+?)"/,
    versionCommand: versionOf(MAVEN, [], "--version"),
  },
  {
    name: "gradle",
    shim: { programs: GRADLE, script: gradle },
    files: { "tests.gradle": initScript },
    read: async (capture) => (await import("./runner-results.ts")).gradleResults(capture),
    missingTask: /^Task '(.+?)' not found in /m,
    versionCommand: versionOf(GRADLE, [], "--version"),
  },
]
