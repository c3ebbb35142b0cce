/** Where HEAD is. Git is asked only when one of the files that decide it has changed. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { readIfThere } from "../../plugin/pins.ts"
import { stampOf } from "../small-file.ts"
import { branchRef, type GitEffect, type Repo, trimmed } from "./repo.ts"

export interface Head {
  /** Null when detached. */
  readonly branch: string | null
  /** Null, as is `tree`, before the first commit. */
  readonly commit: string | null
  readonly tree: string | null
}

const NO_HEAD: Head = { branch: null, commit: null, tree: null }

export const shortName = (ref: string | undefined): string | null =>
  ref?.startsWith("refs/heads/") ? ref.slice(11) : null

const askForHead = (repo: Repo): GitEffect<Head> =>
  repo.run(["rev-parse", "HEAD", "HEAD^{tree}", "--symbolic-full-name", "HEAD", "--"]).pipe(
    Effect.map((output): Head => {
      const [commit = null, tree = null, ref] = output.split("\n")
      return { branch: shortName(ref), commit, tree }
    }),
    Effect.catchIf(
      (error) => /bad revision|unknown revision/.test(error.message),
      () => Effect.map(trimmed(repo.run(["symbolic-ref", "HEAD"])), (ref) => ({ ...NO_HEAD, branch: shortName(ref) })),
    ),
  )

/** Changes with every switch of branch, even one that is then undone. A commit leaves it as it is. */
export const switchStamp = (repo: Repo): string => (repo.real ? stampOf(repo.gitPath("HEAD")) : "")

const filesBehindHead = (repo: Repo): string => {
  const head = readIfThere(repo.gitPath("HEAD")) ?? ""
  const loose = head.startsWith("ref: ") ? readIfThere(repo.gitPath(head.slice(5).trim())) : ""
  if (loose !== undefined) return head + loose
  const shared = ["packed-refs", "reftable/tables.list"].map((name) => join(repo.gitPath("refs/"), "..", name))
  return head + [...shared, repo.gitPath("reftable/tables.list")].map(stampOf).join()
}

const known = new WeakMap<Repo, { readonly files: string; readonly head: Head }>()

export const headOf = (repo: Repo): GitEffect<Head> =>
  Effect.suspend(() => {
    if (!repo.real) return Effect.succeed(NO_HEAD)
    const files = filesBehindHead(repo)
    const last = known.get(repo)
    if (last?.files === files) return Effect.succeed(last.head)
    return Effect.tap(askForHead(repo), (head) => Effect.sync(() => known.set(repo, { files, head })))
  })

/** Call after moving the loop's branch. */
export const noteHead = (repo: Repo, head: Head): void => {
  const files = filesBehindHead(repo)
  if (files.startsWith(`ref: ${branchRef(repo)}\n${head.commit}\n`)) known.set(repo, { files, head })
}
