import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { withArguments } from "../shell/grants.ts"

const GOALS = ["compile", "test-compile", "test", "package", "verify", "spotless:apply", "checkstyle:check"]
const TASKS = ["compileJava", "compileKotlin", "test", "assemble", "build", "check", "spotlessApply", "ktlintFormat"]

/** Only flags may follow, since a further word would be another task, such as `deploy`. */
const tasksOf = (program: string, tasks: readonly string[]): string[] =>
  tasks.flatMap((task) => [
    `${program} ${task}`,
    `${program} ${task} -*`,
    `${program} -q ${task}`,
    `${program} -q ${task} -*`,
  ])

export const grants = ({ has }: ProjectFiles): string[] => {
  const maven = has("pom.xml") ? tasksOf(has("mvnw") ? "./mvnw" : "mvn", GOALS) : []
  const gradle = has("build.gradle", "build.gradle.kts") ? tasksOf(has("gradlew") ? "./gradlew" : "gradle", TASKS) : []
  const builds = [...maven, ...gradle]
  return builds.length > 0 ? [...builds, ...withArguments(["javac", "jshell"])] : []
}
