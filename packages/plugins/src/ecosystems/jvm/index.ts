import type { Ecosystem } from "hermes-loop"
import { grants } from "./grants.ts"
import { runners } from "./runners.ts"

export const jvm: Ecosystem = {
  name: "jvm",
  packageFiles: ["pom.xml", "build.gradle", "build.gradle.kts"],
  detect: ({ has }) => {
    if (has("pom.xml")) return has("mvnw") ? "./mvnw test" : "mvn test"
    if (has("build.gradle", "build.gradle.kts")) return has("gradlew") ? "./gradlew test" : "gradle test"
    return undefined
  },
  grants,
  runners,
}
