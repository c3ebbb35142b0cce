/** Which test runners the checks reach, and what a loop will get from each. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { FileSystem } from "effect/FileSystem"
import { clip, oneLine, shellQuote } from "../domain/text.ts"
import { call } from "../plugin/call.ts"
import type { Ecosystem } from "../plugin/ecosystem.ts"
import type { Exec } from "../plugin/exec.ts"
import { Registry } from "../plugin/Registry.ts"
import { Toolchain } from "../services/Toolchain.ts"
import type { DoctorWords } from "../words/doctor.ts"
import type { Diagnosis } from "./diagnosis.ts"

const VERSION_SECONDS = 30
const MOST_NAMES = 2000

interface Found {
  readonly name: string
  readonly ecosystem: Ecosystem
  readonly versionCommand: string
  readonly oldest: string | undefined
}

/** Whether the ecosystem's parser loads here, tried on the name of one of the project's files. */
const parses = Effect.fnUntraced(function* ({ syntax }: Ecosystem, folder: string) {
  const [files, toolchain] = [yield* FileSystem, yield* Toolchain]
  const paths = syntax ? [folder] : []
  for (const path of paths) {
    if (
      yield* Effect.orElseSucceed(
        call(() => syntax?.(path, "")),
        () => undefined,
      )
    )
      return true
    if (paths.length > MOST_NAMES || toolchain.kindOf(path)) continue
    const names = yield* Effect.orElseSucceed(files.readDirectory(path), () => [])
    paths.push(...names.filter((name) => !name.startsWith(".")).map((name) => join(path, name)))
  }
  return false
})

const diagnose = Effect.fnUntraced(function* (
  { name, ecosystem, versionCommand, oldest }: Found,
  { folder, exec, say }: Setting,
): Effect.fn.Return<Diagnosis, never, FileSystem | Toolchain> {
  const { exitCode, stdout, stderr } = yield* Effect.promise(() =>
    exec(`cd ${shellQuote(folder)} && ${versionCommand}`),
  ).pipe(
    Effect.timeoutOrElse({
      duration: VERSION_SECONDS * 1000,
      orElse: () => Effect.succeed({ exitCode: 1, stdout: "", stderr: say.noAnswer(VERSION_SECONDS) }),
    }),
  )
  if (exitCode !== 0) {
    const detail = say.runnerMissing(name, clip(oneLine(stderr || stdout), 120))
    return { name: "runner", status: "note", detail, remedy: say.installRunner }
  }
  const [version] = (stdout + stderr).match(/\d+(?:\.\d+)+/) ?? []
  const runner = version ? `${name} ${version}` : name
  if (version && oldest && version.localeCompare(oldest, "en", { numeric: true }) < 0)
    return { name: "runner", status: "note", detail: say.runnerTooOld(runner), remedy: say.upgradeRunner(oldest) }
  return (yield* parses(ecosystem, folder))
    ? { name: "runner", status: "ok", detail: say.runnerWorks(runner) }
    : { name: "runner", status: "note", detail: say.runnerWithoutProbes(runner), remedy: say.languageUnread }
})

interface Setting {
  /** The package that the checks are about, or the project. */
  readonly folder: string
  readonly exec: Exec
  readonly say: DoctorWords
}

export const diagnoseRunners = Effect.fnUntraced(function* (
  reached: readonly (readonly string[])[],
  setting: Setting,
): Effect.fn.Return<Diagnosis[], never, FileSystem | Registry | Toolchain> {
  const { ecosystems } = yield* Registry
  const found = ecosystems.flatMap((ecosystem) =>
    (ecosystem.runners ?? []).flatMap(({ name, versionCommand, oldest }): Found[] => {
      const command = reached.map((words) => versionCommand?.(words)).find(Boolean)
      return command ? [{ name, ecosystem, versionCommand: command, oldest }] : []
    }),
  )
  if (found.length > 0) return yield* Effect.forEach(found, (one) => diagnose(one, setting), { concurrency: 4 })
  return [{ name: "runner", status: "note", detail: setting.say.noRunner, remedy: setting.say.giveReport }]
})
