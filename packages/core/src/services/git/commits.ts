/** Writes commits as `git commit-tree` does, through a git that is already running. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { type GitEffect, type GitSteps, onDisk, type Repo, trimmed } from "./repo.ts"

const NO_IDENTITY = "hermes-loop <hermes-loop@localhost>"

const identity = (repo: Repo, role: "AUTHOR" | "COMMITTER"): GitEffect<string> =>
  repo.run(["var", `GIT_${role}_IDENT`]).pipe(
    Effect.map((line) => line.slice(0, line.lastIndexOf(">") + 1)),
    Effect.catchIf(
      (error) => /identity|ident name|email/i.test(error.message),
      () => Effect.succeed(NO_IDENTITY),
    ),
  )

const identities = new WeakMap<Repo, readonly [author: string, committer: string]>()

/** Such as `1798192336 +0900`. */
const timestamp = (now: Date): string =>
  `${Math.floor(now.getTime() / 1000)} ${/[+-]\d{4}/.exec(now.toTimeString())?.[0] ?? "+0000"}`

export const commitTree = Effect.fnUntraced(function* (
  repo: Repo,
  tree: string,
  parents: readonly (string | null)[],
  message: string,
): GitSteps<string> {
  const asked = Effect.all([identity(repo, "AUTHOR"), identity(repo, "COMMITTER")], { concurrency: 2 })
  const [author, committer] = identities.get(repo) ?? identities.getOrInsert(repo, yield* asked)
  const file = join(repo.state, "commit")
  const time = timestamp(new Date())
  const lines = [
    `tree ${tree}`,
    ...parents.flatMap((parent) => (parent ? `parent ${parent}` : [])),
    `author ${author} ${time}`,
    `committer ${committer} ${time}`,
  ]
  yield* onDisk(() => writeFileSync(file, `${lines.join("\n")}\n\n${message}\n`))
  return yield* trimmed(repo.commitWriter.ask(`${JSON.stringify(file)}\n`, "\n"))
})
