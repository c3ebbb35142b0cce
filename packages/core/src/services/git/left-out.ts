/** The files of the working folder that no checkpoint takes, though the project's ignore files may not name them. */
import { readFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { HIDE_CREDENTIALS, isCredential, isOverruled } from "../../domain/credentials.ts"
import { readIfThere } from "../../plugin/pins.ts"
import { smallText } from "../small-file.ts"
import { type GitEffect, type GitSteps, type Repo, trimmed } from "./repo.ts"
import { damaged, replaceFile, stateFile } from "./state.ts"

const Paths = Schema.Array(Schema.String)

const AtStart = Schema.Struct({
  /** The files and folders that were ignored, and other people's repositories. A folder ends in a slash. */
  ignored: Paths,
  repositories: Paths,
  /** Credential files that were tracked, and so stay tracked, and those that were not. */
  trackedCredentials: Paths,
  credentials: Paths,
  /** Ignored files of settings, whose passwords are masked. */
  settings: Schema.optional(Paths),
  /** Each path with uncommitted work, and the hash of its committed version. */
  uncommitted: Schema.Record(Schema.String, Schema.String),
})

export const atStart = stateFile("start.json", AtStart, {
  ignored: [],
  repositories: [],
  trackedCredentials: [],
  credentials: [],
  uncommitted: {},
})

const Reason = Schema.Struct({
  /** `edited` is output that someone has changed, until the next run of the checks shows whose it is. */
  why: Schema.Literals(["output", "edited", "credential", "ignored-credential", "repository", "unreadable"]),
  stamp: Schema.optional(Schema.String),
  digest: Schema.optional(Schema.String),
})
export type Reason = typeof Reason.Type
export type LeftOut = ReadonlyMap<string, Reason>

const leftOutFile = stateFile("left-out.json", Schema.Array(Schema.Tuple([Schema.String, Reason])), [])

export const readLeftOut = (repo: Repo): GitEffect<LeftOut> => Effect.map(leftOutFile.read(repo), (all) => new Map(all))

export const pathsLeftOut = (leftOut: LeftOut, ...whys: readonly Reason["why"][]): string[] =>
  [...leftOut].flatMap(([path, { why }]) => (whys.includes(why) ? path : []))

/** The line of an ignore file that matches this path and no other. */
export const literal = (path: string): string => `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/[\n\r\ufffd]/g, "?")}`

/** The ignore file with what is left out for the whole loop. */
export const lastingExcludes = (repo: Repo): string => join(repo.state, "excludes")

const readLasting = (repo: Repo): GitEffect<string> =>
  Effect.try({
    try: () => readFileSync(lastingExcludes(repo), "utf8"),
    catch: (cause) => damaged(lastingExcludes(repo), cause),
  })

/** The person's global ignore file is copied, so that a later edit of it hides nothing. */
export const beginExcludes = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  const configured = yield* trimmed(repo.run(["config", "--path", "core.excludesFile"], { mayBeEmpty: true }))
  const global = configured || join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git/ignore")
  const { ignored, repositories } = yield* atStart.read(repo)
  const lines = [readIfThere(global) ?? "", "/.hermes/", ...repo.toolchain.neverContent]
  yield* replaceFile(repo, "excludes", `${[...lines, ...[...ignored, ...repositories].map(literal)].join("\n")}\n`)
})

export const excludeForGood = (repo: Repo, paths: readonly string[]): GitEffect<void> =>
  Effect.flatMap(readLasting(repo), (text) =>
    replaceFile(repo, "excludes", `${text}${paths.map(literal).join("\n")}\n`),
  )

/** Stores the list, and makes from it the ignore file that the private index goes by. */
export const writeLeftOut = Effect.fnUntraced(function* (repo: Repo, leftOut: LeftOut): GitSteps<void> {
  if (Bun.file(lastingExcludes(repo)).size === 0) yield* beginExcludes(repo)
  const { trackedCredentials } = yield* atStart.read(repo)
  const text = [
    ...HIDE_CREDENTIALS,
    yield* readLasting(repo),
    ...[...leftOut.keys()].map(literal),
    ...trackedCredentials.map((path) => `!${literal(path)}`),
  ].join("\n")
  if (!Bun.deepEquals([...leftOut], yield* leftOutFile.read(repo))) yield* leftOutFile.write(repo, [...leftOut])
  if (readIfThere(join(repo.state, "excludes-now")) !== text) yield* replaceFile(repo, "excludes-now", text)
})

export const leaveOut = (repo: Repo, paths: readonly string[], reason: Reason): GitEffect<void> =>
  paths.length === 0
    ? Effect.void
    : Effect.flatMap(readLeftOut(repo), (known) =>
        writeLeftOut(repo, new Map([...known, ...paths.map((path) => [path, reason] as const)])),
      )

export const isOverruledIn = (repo: Repo, path: string): boolean =>
  isOverruled(readIfThere(join(repo.dir, ".gitignore")) ?? "", path)

export const holdsCredential = (repo: Repo, path: string): boolean =>
  isCredential(path, () => smallText(join(repo.dir, path)))

/** Whether a file of the working folder is a credential that nobody has asked to have committed. */
export const mustStayOut = (repo: Repo, path: string): boolean =>
  holdsCredential(repo, path) && !isOverruledIn(repo, path)

export const liesUnder = (entries: readonly string[], path: string): boolean =>
  entries.some((entry) => (entry.endsWith("/") ? path.startsWith(entry) : path === entry))

/** The credential files that are known in the working folder, so that their values can be masked. */
export const knownCredentials = Effect.fnUntraced(function* (repo: Repo): GitSteps<string[]> {
  const { credentials, trackedCredentials, settings = [] } = yield* atStart.read(repo)
  return [
    ...settings,
    ...credentials,
    ...trackedCredentials,
    ...pathsLeftOut(yield* readLeftOut(repo), "credential", "ignored-credential"),
  ]
})

/** Those of `paths` that the project's and the person's own ignore files name. */
export const ignoredByProject = (repo: Repo, paths: readonly string[]): GitEffect<Set<string>> =>
  paths.length === 0
    ? Effect.succeed(new Set())
    : repo
        .run(["check-ignore", "-z", "--no-index", "--stdin"], {
          stdin: paths.map((path) => `./${path}\0`).join(""),
          mayBeEmpty: true,
        })
        .pipe(Effect.map((output) => new Set(output.split("\0").map((path) => path.slice(2)))))
