/**
 * A branch for a pull request is drafted in a scratch checkout, which is a repository of its own. So the person's checkout
 * is never touched, and whatever goes wrong, their repository gains nothing but a finished branch.
 */

import { appendFileSync, mkdirSync } from "node:fs"
import { join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { GitError } from "../domain/errors.ts"
import { clipMiddle, unique } from "../domain/text.ts"
import { commitFailed } from "../words/errors/git.ts"
import { restoreFiles } from "./branches.ts"
import { type GitEffect, type GitSteps, onDisk } from "./git/repo.ts"
import { fields, git } from "./git/run.ts"
import { type Place, Shell } from "./Shell.ts"

export interface Draft {
  readonly project: string
  readonly place: Place
  readonly hooks: string
}

/** For the merges, which no one sees and which need no identity or signature of the person's. */
const UNSEEN = ["user.name=hermes-loop", "user.email=hermes-loop@localhost", "rerere.enabled=false"]

const run = ({ place }: Draft, ...args: readonly string[]): GitEffect<string> =>
  Effect.map(git(args, { cwd: place.cwd, config: UNSEEN }), (output) => output.replace(/\n$/, ""))

/** Gives the checkout the settings that hold in the person's own: who they are, how they sign, their hooks and filters. */
export const openDraft = Effect.fnUntraced(function* (project: string, place: Place): GitSteps<Draft> {
  const inProject = (...args: readonly string[]): GitEffect<string> => git(args, { cwd: project })
  const common = (yield* inProject("rev-parse", "--path-format=absolute", "--git-common-dir")).replace(/\n$/, "")
  // The last value is our own, which turns hooks off for every other call of git.
  const configured = fields(yield* inProject("config", "--path", "--get-all", "-z", "core.hooksPath")).at(-2)
  const hooks = configured ? resolve(project, configured) : join(common, "hooks")
  const lfs = join(common, "lfs")
  // Named one by one, since an `includeIf` on the project's folder would not hold in the checkout.
  const origins = fields(yield* inProject("config", "--list", "--name-only", "--show-origin", "-z"))
  const files = unique(
    origins.flatMap((origin) => (origin.startsWith("file:") ? resolve(project, origin.slice(5)) : [])),
  )
  const settings = [
    `[lfs]\nstorage = ${JSON.stringify(lfs)}`,
    ...files.map((file) => `[include]\npath = ${JSON.stringify(file)}`),
    "[core]\nbare = false\nsparseCheckout = false\nfsmonitor = false\n[gc]\nauto = 0\n[maintenance]\nauto = false",
  ]
  const draft = { project, place, hooks }
  // A hook may add every file, and an ignore pattern for a folder does not match a link to a borrowed one.
  const borrowed = fields(yield* run(draft, "ls-files", "-z", "--others", "--exclude-standard"))
  yield* onDisk(() => {
    appendFileSync(join(place.cwd, ".git/config"), `${settings.join("\n")}\n`)
    mkdirSync(join(place.cwd, ".git/info"), { recursive: true })
    appendFileSync(join(place.cwd, ".git/info/exclude"), borrowed.map((path) => `\n/${path}`).join(""))
  })
  return draft
})

/**
 * Goes to the base's tip, as if that held `start`. A base that was amended or rebased since does not, and a merge would
 * bring its old commits back.
 */
export const beginAt = Effect.fnUntraced(function* (draft: Draft, tip: string, start: string | null): GitSteps<void> {
  const parents = unique([tip, start ?? tip]).flatMap((parent) => ["-p", parent])
  const commit = yield* run(draft, "commit-tree", "--no-gpg-sign", "-m", "base", ...parents, `${tip}^{tree}`)
  yield* run(draft, "checkout", "-q", "--force", "--detach", commit)
})

export type Merged =
  { readonly conflicts: readonly string[] } | { readonly tree: string; readonly paths: readonly string[] }

/** Adds a loop's work to what is there. A true merge, so that a conflict which an agent has resolved stays resolved. */
export const mergeIn = Effect.fnUntraced(function* (draft: Draft, commit: string): GitSteps<Merged> {
  const before = yield* run(draft, "rev-parse", "HEAD")
  const options = ["-q", "--no-ff", "--no-edit", "--no-verify-signatures", "--allow-unrelated-histories"]
  const failure = yield* Effect.match(run(draft, "merge", ...options, commit), {
    onFailure: (error) => error,
    onSuccess: () => undefined,
  })
  if (failure) {
    const conflicts = fields(yield* run(draft, "diff", "-z", "--name-only", "--diff-filter=U"))
    return conflicts.length > 0 ? { conflicts } : yield* failure
  }
  const paths = fields(yield* run(draft, "diff-tree", "-r", "-z", "--name-only", before, "HEAD"))
  return { tree: yield* run(draft, "rev-parse", "HEAD^{tree}"), paths }
})

export const beginBranch = (draft: Draft, branch: string, tip: string): GitEffect<unknown> =>
  run(draft, "checkout", "-q", "--force", "--no-track", "-B", branch, tip)

/**
 * Commits `paths` as `tree` has them, with the person's hooks and signature. What a hook made of other files in an earlier
 * commit stays. Gives what a hook said if it refused.
 */
export const commitWithHooks = Effect.fnUntraced(function* (
  draft: Draft,
  { tree, paths }: { readonly tree: string; readonly paths: readonly string[] },
  message: string,
  timeoutSeconds: number,
): Effect.fn.Return<string | undefined, Effect.Error<GitEffect<void>>, Shell | Scope.Scope> {
  const shell = yield* Shell
  const { exec } = yield* shell.session(draft.place)
  const elsewhere = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"].flatMap((name) => ["-u", name])
  const argv = [
    "env",
    ...elsewhere,
    "git",
    "-c",
    `core.hooksPath=${draft.hooks}`,
    "commit",
    "-q",
    "--cleanup=whitespace",
    "-F",
    "-",
  ]
  const commit = Effect.promise(() => exec(argv, { stdin: message })).pipe(
    Effect.timeoutOrElse({
      duration: timeoutSeconds * 1000,
      orElse: () => Effect.succeed({ exitCode: 1, stdout: "", stderr: `> ${timeoutSeconds} s (--check-timeout)` }),
    }),
  )
  yield* run(draft, "reset", "-q", "--hard")
  yield* restoreFiles(draft.place.cwd, tree, paths, { staged: true })
  const staged = yield* run(draft, "write-tree")
  let result = yield* commit
  if (result.exitCode === 1) {
    // Formatters under the pre-commit framework mend the files and fail, to be run again on their own edits.
    yield* run(draft, "add", "--update")
    if ((yield* run(draft, "write-tree")) !== staged) result = yield* commit
  }
  const said = clipMiddle(`${result.stdout}\n${result.stderr}`.trim(), 2000)
  if (result.exitCode === 0) return undefined
  if (result.exitCode === 1) return said || "exit 1"
  return yield* new GitError(commitFailed(said))
}, Effect.scoped)

const fetchInto = ({ project, place }: Draft, refspec: string): GitEffect<unknown> =>
  git(
    [
      "fetch",
      "-q",
      "--no-tags",
      "--no-prune",
      "--no-write-fetch-head",
      "--no-auto-gc",
      "--no-recurse-submodules",
      place.cwd,
      refspec,
    ],
    {
      cwd: project,
      config: ["protocol.file.allow=always"],
    },
  )

/** Brings the commits into the project, under no name yet, so that the checks can be run on them. */
export const bringHome = Effect.fnUntraced(function* (draft: Draft): GitSteps<{ commit: string; tree: string }> {
  yield* fetchInto(draft, "HEAD")
  const [commit = "", tree = ""] = (yield* run(draft, "rev-parse", "HEAD", "HEAD^{tree}")).split("\n")
  return { commit, tree }
})

/** Git refuses to move a branch that is checked out. */
export const publish = ({ project }: Draft, branch: string, commit: string, replace: boolean): GitEffect<unknown> =>
  git(["branch", "--no-track", ...(replace ? ["--force"] : []), branch, commit], { cwd: project })
