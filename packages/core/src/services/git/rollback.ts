/** `--rollback`. What it takes out of the folder is under a ref first, and a rollback that was cut off is finished. */

import { lstatSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { GitError } from "../../domain/errors.ts"
import type { Loop } from "../../domain/loop.ts"
import { someOf, unique } from "../../domain/text.ts"
import { rollbackWouldOverwrite } from "../../words/errors/checkout.ts"
import { describeCommits, keepHistory, keepTree } from "./branch.ts"
import { rewindBranch } from "./checkpoint.ts"
import { snapshot } from "./content.ts"
import { withFolders } from "./folders.ts"
import { headOf } from "./head.ts"
import { atStart, liesUnder } from "./left-out.ts"
import { type Content, look } from "./look.ts"
import { type Change, forget, type GitSteps, type Repo, treeChanges, trimmed } from "./repo.ts"
import { fields } from "./run.ts"
import { isOnDisk } from "./sparse.ts"
import { stateFile } from "./state.ts"
import { WRITE_TREE, withChanges } from "./trees.ts"

const Hash = Schema.NullOr(Schema.String)
const Point = Schema.Struct({ tree: Schema.String, head: Schema.Struct({ branch: Hash, commit: Hash, tree: Hash }) })

const beforeTurn = stateFile("turn.json", Schema.NullOr(Schema.Struct({ turn: Schema.String, point: Point })), null)
const underWay = stateFile(
  "rollback.json",
  Schema.NullOr(Schema.Struct({ name: Schema.String, now: Point, back: Point })),
  null,
)

/** Names the coming iteration. The name changes when the base moves, so that no rollback goes back past that. */
const turnOf = (loop: Loop): string => `${loop.iterations.length + 1} ${loop.origin.tree}`

/** Notes the content before an iteration. One that was interrupted keeps the content from before its first try. */
export const markTurn = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<void> {
  if ((yield* beforeTurn.read(repo))?.turn === turnOf(loop)) return
  const { tree, head, conflicted } = yield* look(repo, loop)
  if (conflicted) return
  if (repo.real && tree !== head.tree) yield* keepTree(repo, "turn", tree, [])
  yield* beforeTurn.write(repo, { turn: turnOf(loop), point: { tree, head } })
})

/** Git overwrites an ignored file that lies where it has to write. */
const refuseOverwriting = Effect.fnUntraced(function* (repo: Repo, changes: readonly Change[]): GitSteps<void> {
  const added = changes.flatMap(({ kind, path }) => (kind === "added" ? path : []))
  const isFile = (path: string): boolean => isOnDisk(repo, path) && !lstatSync(join(repo.dir, path)).isDirectory()
  const taken = unique([...added.filter((path) => isOnDisk(repo, path)), ...added.flatMap(withFolders).filter(isFile)])
  if (taken.length === 0) return
  const env = { GIT_LITERAL_PATHSPECS: "1" }
  const paths = someOf(fields(yield* repo.runPrivate(["ls-files", "-z", "--others", "--", ...taken], { env })))
  if (!paths) return
  return yield* new GitError(rollbackWouldOverwrite(paths))
})

/** Takes back the iteration's changes alone, from whatever the folder holds by now. Gives the refs that it made. */
export const finishRollback = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<string[]> {
  const rollback = yield* underWay.read(repo)
  if (!rollback) return []
  const { name, now, back } = rollback
  const found = yield* snapshot(repo, loop.origin.tree)
  const target = yield* withChanges(repo, found, now.tree, back.tree)
  const isKept = found === now.tree || found === target
  const refs = isKept ? [] : [yield* keepTree(repo, `${name}-${found.slice(0, 7)}`, found, [back.head.commit])]
  const changes = yield* treeChanges(repo, found, target)
  yield* refuseOverwriting(repo, changes)
  const { ignored } = yield* atStart.read(repo)
  // A file that was ignored at the start leaves the branch, and stays in the folder.
  const onceIgnored = changes.flatMap(({ kind, path }) => (kind === "deleted" && liesUnder(ignored, path) ? path : []))
  yield* forget(repo, onceIgnored)
  const from = yield* trimmed(repo.runPrivate(WRITE_TREE))
  yield* repo.runPrivate(["read-tree", "-m", "-u", from, target], { config: ["core.sparseCheckout=false"] })
  if (repo.real && (yield* headOf(repo)).commit === now.head.commit) yield* rewindBranch(repo, loop.origin, back.head)
  yield* underWay.remove(repo)
  return refs
}, Effect.uninterruptible)

export interface SetAside {
  readonly ref: string
  readonly paths: readonly string[]
  /** `hash subject` of the commits that left the branch and are no checkpoints. They may be a person's. */
  readonly commits: readonly string[]
  /** Refs with what was saved after the checkpoint. */
  readonly later: readonly string[]
}

/** Goes back to what `markTurn` noted. Undefined if there is nothing to go back to. */
export const setAside = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  now: Content,
): GitSteps<SetAside | undefined> {
  const marked = yield* beforeTurn.read(repo)
  if (marked?.turn !== turnOf(loop) || marked.point.tree === now.tree) return undefined
  const back = marked.point
  const name = `set-aside/${loop.iterations.length + 1}-${now.tree.slice(0, 7)}`
  const tip = now.head.commit
  const since = back.head.commit
  const ref = yield* keepHistory(repo, name, since, tip, now.tree)
  const withoutCheckpoints = ["--invert-grep", `--grep=^Hermes-Loop: ${loop.id}`]
  const commits = tip ? yield* describeCommits(repo, [...withoutCheckpoints, tip, ...(since ? [`^${since}`] : [])]) : []
  const paths = (yield* treeChanges(repo, back.tree, now.tree)).map(({ path }) => path)
  yield* underWay.write(repo, { name, now: { tree: now.tree, head: now.head }, back })
  return { ref, paths, commits, later: yield* finishRollback(repo, loop) }
})
