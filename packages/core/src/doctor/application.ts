/** What an application needs before its tests can prove anything. This goes by its files, and runs nothing. */
import { basename, join } from "node:path"
import * as Effect from "effect/Effect"
import { FileSystem } from "effect/FileSystem"
import { asComposeRun } from "../domain/compose.ts"
import type { ServerSign } from "../plugin/ecosystem.ts"
import { Registry } from "../plugin/Registry.ts"
import { Toolchain } from "../services/Toolchain.ts"
import type { DoctorWords } from "../words/doctor.ts"
import type { Diagnosis } from "./diagnosis.ts"

interface Application {
  readonly folder: string
  /** The simple commands that the checks finally call. */
  readonly reached: readonly (readonly string[])[]
  /** The config has `prepare` or `disposable`. */
  readonly isProvidedFor: boolean
}

/** Deep enough for `backend` and `apps/api`. */
const PACKAGE_DEPTH = 2

/** The paths of what lies at the top of the project, and of each package in it. */
const pathsIn = Effect.fnUntraced(function* (
  top: string,
  folder = "",
  depth = 0,
): Effect.fn.Return<string[], never, FileSystem | Toolchain> {
  const [files, { isPackage, kindOf }] = yield* Effect.all([FileSystem, Toolchain])
  const names = yield* Effect.orElseSucceed(files.readDirectory(join(top, folder)), () => [])
  const paths = names.map((name) => join(folder, name))
  const inner = paths.filter(
    (path) => depth < PACKAGE_DEPTH && !basename(path).startsWith(".") && !kindOf(join(top, path)),
  )
  const below = yield* Effect.forEach(inner, (path) => pathsIn(top, path, depth + 1))
  return [...(depth === 0 || (names.length > 0 && isPackage(join(top, folder))) ? paths : []), ...below.flat()]
})

const signsIn = Effect.fnUntraced(function* (
  folder: string,
): Effect.fn.Return<Map<ServerSign["kind"], string>, never, FileSystem | Registry | Toolchain> {
  const [files, { ecosystems }] = yield* Effect.all([FileSystem, Registry])
  const paths = yield* pathsIn(folder)
  const found = new Map<ServerSign["kind"], string>()
  for (const { kind, file, text } of ecosystems.flatMap(({ servers }) => servers ?? []))
    for (const name of paths.filter((one) => basename(one).search(file) >= 0)) {
      const match = (yield* Effect.orElseSucceed(files.readFileString(join(folder, name)), () => "")).match(text)
      if (match) found.getOrInsert(kind, `${name}: ${match[1] ?? match[0]}`)
    }
  return found
})

export const diagnoseApplication = Effect.fnUntraced(function* (
  { folder, reached, isProvidedFor }: Application,
  say: DoctorWords,
): Effect.fn.Return<Diagnosis[], never, FileSystem | Registry | Toolchain> {
  const servers = [...(yield* signsIn(folder))].map(([name, sign]): Diagnosis => {
    const { detail, remedy } = say.needs[name]
    return isProvidedFor
      ? { name, status: "ok", detail: say.providedFor(sign) }
      : { name, status: "note", detail: detail(sign), remedy }
  })
  const better = asComposeRun(reached)
  if (!better) return servers
  return [...servers, { name: "container", status: "note", detail: say.inContainer, remedy: say.useInstead(better) }]
})
