/** "These tests on that code": a checkout outside the project, built without writing to the project. */
import { existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs"
import { basename, dirname, join, relative } from "node:path"
import * as Effect from "effect/Effect"
import type { GitError, StorageError } from "../../domain/errors.ts"
import { copy, isWithin } from "../copier.ts"
import { type Entry, indexInfo, NESTED_REPOSITORY, onDisk, type Repo, trimmed, UPDATE_INDEX } from "../git/repo.ts"
import { fields, git } from "../git/run.ts"
import { outsideCone } from "../git/sparse.ts"
import { addIgnored, addNeighbours, turnLinks } from "./borrow.ts"
import type { IgnoredChanges } from "./ignored.ts"

export interface ScratchPlan {
  readonly tree: string
  /** Paths that differ from `tree`: another entry, or text. An entry of mode zero removes the path. */
  readonly overlay: readonly (readonly [path: string, content: Entry | string])[]
  readonly ignored: IgnoredChanges
  /** Which changed files outside the content come as they are now. The rest come as they were at the start. */
  readonly asTheyAre: (path: string) => boolean
  /** It is only for a sandbox with overlays, which shows it at the project's own path. */
  readonly mounted?: boolean
}

export interface Scratch {
  readonly folder: string
  /** What the sandbox of a mounted checkout must show in it, or beside it. */
  readonly overlays: readonly { readonly from: string; readonly at: string }[]
}

const LINK = "120000"

/** Checks may call git, so the checkout is a repository of its own that reads the project's objects and refs. */
const makeRepository = Effect.fnUntraced(function* (repo: Repo, scratch: string, projectAt: string) {
  const facts = yield* repo.run(["rev-parse", "--show-object-format", "--path-format=absolute", "--git-common-dir"])
  const [format, common = ""] = facts.split("\n")
  const refs = yield* repo.run(["for-each-ref", "--format=%(objectname) %(refname)"])
  const head = yield* trimmed(repo.run(["rev-parse", "-q", "--verify", "HEAD"], { mayBeEmpty: true }))
  yield* git(["init", "-q", "--template=", `--object-format=${format}`], {
    cwd: scratch,
    env: { GIT_DEFAULT_REF_FORMAT: "files" },
  })
  yield* onDisk(() => {
    const store = isWithin(repo.dir, common) ? join(projectAt, relative(repo.dir, common)) : common
    writeFileSync(join(scratch, ".git/objects/info/alternates"), `${join(store, "objects")}\n`)
    writeFileSync(join(scratch, ".git/packed-refs"), refs)
    if (head) writeFileSync(join(scratch, ".git/HEAD"), `${head}\n`)
    for (const name of ["shallow", "info/exclude"])
      if (existsSync(join(common, name))) copy(join(common, name), join(scratch, ".git", name))
  })
})

/** Called again, it puts back whatever is missing. */
export const buildScratch = Effect.fnUntraced(function* (
  repo: Repo,
  parent: string,
  plan: ScratchPlan,
): Effect.fn.Return<Scratch, GitError | StorageError> {
  const scratch = join(parent, basename(repo.dir))
  // A mounted checkout hides the project, whose git objects and large files it still needs.
  const projectAt = plan.mounted ? `${scratch}.project` : undefined
  for (const folder of [scratch, projectAt ?? scratch]) yield* onDisk(() => mkdirSync(folder, { recursive: true }))
  if (repo.real) yield* makeRepository(repo, scratch, projectAt ?? repo.dir)
  const index = repo.real ? join(scratch, ".git/index") : `${scratch}.index`
  const there = { env: { GIT_INDEX_FILE: index, GIT_WORK_TREE: scratch }, config: ["core.sparseCheckout=false"] }
  const entries = plan.overlay.flatMap(([path, content]) =>
    typeof content === "string" ? [] : [[path, content] as const],
  )
  yield* repo.run(["read-tree", plan.tree], there)
  yield* repo.run(UPDATE_INDEX, { ...there, stdin: indexInfo(entries) })
  const absent = yield* outsideCone(repo)
  if (absent.size > 0) {
    const tracked = fields(yield* repo.run(["ls-files", "-z"], there)).filter((path) => absent.has(path))
    yield* repo.run(["update-index", "-z", "--skip-worktree", "--stdin"], {
      ...there,
      stdin: tracked.map((path) => `${path}\0`).join(""),
    })
  }
  yield* repo.run(["checkout-index", "--all", "--force", "--index"], there)
  const staged = fields(yield* repo.run(["ls-files", "-z", "--stage"], there))
  const withMode = (mode: string): string[] =>
    staged.flatMap((line) => (line.startsWith(mode) ? line.slice(line.indexOf("\t") + 1) : []))
  return yield* onDisk(() => {
    for (const [path, content] of plan.overlay) {
      if (typeof content !== "string") continue
      const file = join(scratch, path)
      // Writing through a link could reach the project.
      if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(file)
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, content)
    }
    for (const path of withMode(NESTED_REPOSITORY)) {
      if (!existsSync(join(repo.dir, path)) || (plan.ignored.changed.includes(path) && !plan.asTheyAre(path))) continue
      copy(join(repo.dir, path), join(scratch, path))
      rmSync(join(scratch, path, ".git"), { recursive: true, force: true })
    }
    const inProject = addIgnored(repo, scratch, plan, projectAt).map((folder) => join(repo.dir, folder))
    if (projectAt) {
      const overlays = [{ from: repo.dir, at: projectAt }, ...inProject.map((from) => ({ from, at: from }))]
      return { folder: scratch, overlays }
    }
    turnLinks(repo.dir, scratch, withMode(LINK))
    addNeighbours(repo.dir, parent)
    return { folder: scratch, overlays: [] }
  })
})

/** The project's git is asked, through an index of its own: whoever worked in the checkout may have changed the one there. */
export const newFilesIn = Effect.fnUntraced(function* (
  repo: Repo,
  tree: string,
  scratch: string,
): Effect.fn.Return<string[], GitError | StorageError> {
  const env = { GIT_INDEX_FILE: `${scratch}.listed`, GIT_WORK_TREE: scratch }
  const there = { env, config: ["core.sparseCheckout=false", "core.fsmonitor=false"] }
  const never = repo.toolchain.neverContent.map((pattern) => `--exclude=${pattern}`)
  yield* repo.run(["read-tree", tree], there)
  return fields(yield* repo.run(["ls-files", "-z", "--others", "--exclude-standard", ...never], there))
})
