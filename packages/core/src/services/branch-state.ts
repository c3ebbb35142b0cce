/** Reads what has become of a stopped loop's branch. It needs no layer, and for an untouched branch no process. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { lastCommit } from "../domain/branch.ts"
import type { GitError } from "../domain/errors.ts"
import { branchOf, type Loop } from "../domain/loop.ts"
import { someOf } from "../domain/text.ts"
import type { BranchState } from "../plugin/branch.ts"
import { readIfThere } from "../plugin/pins.ts"
import { viewWords } from "../words/view.ts"
import { keptRef } from "./git/branch.ts"
import { gitFoldersOf } from "./git/folders.ts"
import { git } from "./git/run.ts"
import type { Mask } from "./Redaction.ts"

type Steps<A> = Effect.fn.Return<A, GitError>
type Facts = Omit<BranchState, "text">

/** The branch that the work is meant for, and where that branch was when the work began. */
export type Base = Pick<Loop["origin"], "branch" | "commit">

/** The loop's work is what lies between `start` and `judged`. `start` is empty in a repository that had no commit. */
interface Work {
  readonly cwd: string
  readonly start: string
  readonly judged: string
  readonly base: Base
}

/** The name of the kept ref that holds a discarded branch. */
export const DISCARDED = "discarded"

const MOST_SEARCHED = 500

const lines = (cwd: string, args: readonly string[], stdin?: string): Effect.Effect<string[], GitError> =>
  Effect.map(git(args, { cwd, stdin }), (output) => output.split("\n").filter(Boolean))

const branches = (cwd: string, ...filters: readonly string[]): Effect.Effect<string[], GitError> =>
  lines(cwd, ["for-each-ref", "--format=%(refname)", ...filters])

const shortName = (ref: string): string => ref.replace(/^refs\/(heads|remotes)\//, "")

/** Whether `base` has the same changes under other hashes: commit by commit, or all in one. */
const isSquashedInto = Effect.fnUntraced(function* ({ cwd, start, judged }: Work, base: string): Steps<boolean> {
  if (!start || (yield* lines(cwd, ["rev-list", "-1", base, `^${judged}`, "--"])).length === 0) return false
  const changed = (from: string): Effect.Effect<string[], GitError> =>
    lines(cwd, ["diff-tree", "-r", "--no-renames", "--name-only", from, judged])
  const own = yield* changed(start)
  const missing = new Set(yield* changed(base))
  if (own.length === 0) return false
  if (!own.some((path) => missing.has(path))) return true
  if ((yield* lines(cwd, ["cherry", base, judged, start])).every((line) => line.startsWith("-"))) return true

  const patchIds = Effect.fnUntraced(function* (commits: readonly string[]): Steps<string[]> {
    const patches = yield* git(["diff-tree", "--stdin", "-p", "-U0", "--no-renames"], {
      cwd,
      stdin: `${commits.join("\n")}\n`,
    })
    return (yield* lines(cwd, ["patch-id", "--stable"], patches)).map((line) => line.slice(0, line.indexOf(" ")))
  })
  // A squash touches every one of the files, so the commits that touch one of them are enough.
  const path = own.filter((one) => !one.startsWith('"')).slice(0, 1)
  const candidates = yield* lines(cwd, [
    "--literal-pathspecs",
    "rev-list",
    `-${MOST_SEARCHED}`,
    base,
    `^${judged}`,
    "--",
    ...path,
  ])
  const [whole = ""] = yield* patchIds([`${judged} ${start}`])
  return (yield* patchIds(candidates)).includes(whole)
})

const mergeOf = Effect.fnUntraced(function* (
  work: Work,
  base: string | null,
): Steps<Omit<Facts, "unjudged"> | undefined> {
  if (!base || work.judged === work.start) return undefined
  const names = [`refs/heads/${base}`, `refs/remotes/*/${base}`]
  const [merged] = yield* branches(work.cwd, `--contains=${work.judged}`, ...names)
  if (merged) return { state: "merged", name: shortName(merged) } as const
  for (const ref of yield* branches(work.cwd, ...names))
    if (yield* isSquashedInto(work, ref)) return { state: "squashed", name: shortName(ref) } as const
  return undefined
})

/** A renamed branch keeps its reflog, where git notes the old name. */
const renamedTo = Effect.fnUntraced(function* (cwd: string, own: string): Steps<string | undefined> {
  const renames = ["log", "--walk-reflogs", "--no-show-signature", "--format=%gD", "--fixed-strings"]
  const [entry] = yield* lines(cwd, [...renames, `--grep-reflog=renamed ${own} to `, "--branches", "--"])
  return entry && `refs/heads/${shortName(entry.replace(/@\{\d+\}$/, ""))}`
})

const factsOf = Effect.fnUntraced(function* (loop: Loop, work: Work): Steps<Facts> {
  const { cwd, judged } = work
  const own = `refs/heads/${branchOf(loop)}`
  const ref = (yield* branches(cwd, own))[0] ?? (yield* renamedTo(cwd, own))
  const exists = yield* git(["rev-parse", "-q", "--verify", `${judged}^{commit}`], { cwd, mayBeEmpty: true })
  // A commit that was squashed or dropped may have been collected since.
  if (!exists)
    return { state: ref ? "rewritten" : "gone", name: ref ? shortName(ref) : null, unjudged: [] } satisfies Facts
  const merge = yield* mergeOf(work, work.base.branch)
  if (!ref) {
    const [holder] = merge || judged === work.start ? [] : yield* branches(cwd, `--contains=${judged}`, "refs/heads")
    const elsewhere = holder ? ({ state: "merged", name: shortName(holder) } as const) : undefined
    return { ...(merge ?? elsewhere ?? { state: "gone", name: null }), commit: judged, unjudged: [] } satisfies Facts
  }
  const differs = (yield* lines(cwd, ["diff-tree", "--name-only", judged, ref])).length > 0
  const unjudged = differs
    ? yield* lines(cwd, [
        "log",
        "--no-show-signature",
        "--first-parent",
        "--format=%h %s",
        "-50",
        ref,
        `^${judged}`,
        "--",
      ])
    : []
  const state = differs && unjudged.length === 0 ? "rewritten" : ref === own ? "open" : "renamed"
  const [commit = judged] = differs ? [] : yield* lines(cwd, ["rev-parse", "--verify", ref])
  return { ...(merge ?? { state, name: shortName(ref) }), commit, unjudged } satisfies Facts
})

/** True where the refs' own files show that the branch is at `judged`, and that no copy of the base has moved. */
const isUntouched = (loop: Loop, { cwd, base, judged }: Work): boolean => {
  const common = gitFoldersOf(cwd)?.common ?? ""
  const at = (ref: string): string | undefined => readIfThere(join(common, ref))?.trim()
  const remotes = [...new Bun.Glob(`refs/remotes/*/${base.branch}`).scanSync(common)]
  const bases = base.branch ? [`refs/heads/${base.branch}`, ...remotes] : []
  return at(`refs/heads/${branchOf(loop)}`) === judged && bases.every((ref) => at(ref) === base.commit)
}

const standingOf = Effect.fnUntraced(function* (loop: Loop, base: Base, cwd: string): Steps<Facts | null> {
  const judged = lastCommit(loop)
  if (!loop.ending || !judged || loop.iterations.length === 0) return null
  const work = { cwd, start: loop.origin.commit ?? "", judged, base }
  if (isUntouched(loop, work)) return { state: "open", name: branchOf(loop), commit: judged, unjudged: [] }
  return yield* factsOf(loop, work)
})

/** Null unless the loop was discarded, and the person has not brought its branch back. */
const whereKept = Effect.fnUntraced(function* (loop: Loop, cwd: string): Steps<Facts | null> {
  if (!loop.discarded || (yield* branches(cwd, `refs/heads/${branchOf(loop)}`)).length > 0) return null
  const [name = null] = yield* branches(cwd, keptRef(loop.id, DISCARDED))
  return { state: "discarded", name, unjudged: [] }
})

/** Null outside git, while the loop is unfinished, and if it never made its branch. `project` is any checkout. */
export const branchStateOf = Effect.fnUntraced(function* (
  loop: Loop,
  base: Base,
  project: string,
  mask: Mask,
): Steps<BranchState | null> {
  const facts = (yield* whereKept(loop, project)) ?? (yield* standingOf(loop, base, project))
  if (!facts) return null
  const say = viewWords(loop.contract.lang).branchState
  const unjudged = facts.unjudged.map(mask)
  const sentences = [
    facts.state !== "open" && say[facts.state](facts.name ?? ""),
    unjudged.length > 0 && say.unjudged(someOf(unjudged)),
  ]
  return { ...facts, unjudged, text: sentences.filter(Boolean).join(" ") || null }
})
