/** What a worktree holds that exists nowhere else. Every removal of one asks here first. */
import { lstatSync, readdirSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import type { Loop } from "../../domain/loop.ts"
import { unique } from "../../domain/text.ts"
import { keepTree } from "./branch.ts"
import { commitTree } from "./commits.ts"
import { gitFoldersOf } from "./folders.ts"
import { mustStayOut, pathsLeftOut, readLeftOut } from "./left-out.ts"
import { type Content, look } from "./look.ts"
import { hasOwnCommits, isRepository, submodulesOf, uncommittedIn } from "./nested.ts"
import { type GitSteps, onDisk, type Repo, treeChanges } from "./repo.ts"
import { fields } from "./run.ts"
import { type IsMade, madeByRuns } from "./runs.ts"
import { isOnDisk } from "./sparse.ts"
import { stagedChanges } from "./staged.ts"
import { stagedTree } from "./start.ts"
import { emptyTree, withFiles } from "./trees.ts"

export interface Unsaved {
  readonly content: Content
  /** Content that is on no branch. */
  readonly uncommitted: readonly string[]
  /** HEAD is detached, at commits that no ref has. */
  readonly detached: boolean
  /** Files outside the content that neither `--setup` nor a check wrote last. */
  readonly ignored: readonly string[]
  /** What no ref of this repository can hold: credentials, and the work in other repositories. */
  readonly unkeepable: readonly string[]
}

const filesIn = (cwd: string, glob: string): string[] => [...new Bun.Glob(glob).scanSync({ cwd, absolute: true })]

interface Found {
  readonly files: string[]
  readonly repositories: string[]
}

/** Dependencies and caches can be installed or built again, whoever did it. */
const walk = (repo: Repo, entries: readonly string[], isMade: IsMade): Found => {
  const found: Found = { files: [], repositories: [] }
  const pending = entries.map((entry) => entry.replace(/\/$/, ""))
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    const file = join(repo.dir, path)
    if (!isOnDisk(repo, path) || repo.toolchain.kindOf(file)) continue
    const stat = lstatSync(file)
    if (!stat.isDirectory()) {
      if ((stat.isFile() || stat.isSymbolicLink()) && !isMade(stat.ctimeMs)) found.files.push(path)
    } else if (isRepository(file)) found.repositories.push(path)
    else for (const name of readdirSync(file)) pending.push(`${path}/${name}`)
  }
  return found
}

/** A clone that `--setup` made can be made again, even of a commit that is on no branch of its remote. */
const hasUnsavedCommits = Effect.fnUntraced(function* (gitFolder: string, isMade: IsMade): GitSteps<boolean> {
  const refs = ["HEAD", "packed-refs", "refs/stash", "refs/heads/**", "reftable/*"]
  const files = yield* onDisk(() => refs.flatMap((glob) => filesIn(gitFolder, glob)))
  return files.some((file) => !isMade(lstatSync(file).ctimeMs)) && (yield* hasOwnCommits(gitFolder, "--all"))
})

/** The files and the repositories at or below `path` with work of their own. */
const inRepository = Effect.fnUntraced(function* (repo: Repo, path: string, isMade: IsMade): GitSteps<string[]> {
  const folder = join(repo.dir, path)
  const entries = [...(yield* uncommittedIn(folder, "--ignored")), ...(yield* submodulesOf(folder))]
  const { files, repositories } = yield* onDisk(() =>
    walk(
      repo,
      unique(entries).map((entry) => `${path}/${entry}`),
      isMade,
    ),
  )
  const deeper = yield* Effect.forEach(repositories, (inner) => inRepository(repo, inner, isMade))
  const folders = gitFoldersOf(folder)
  const hasCommits = folders !== undefined && (yield* hasUnsavedCommits(folders.own, isMade))
  return [...(hasCommits ? [`${path}/.git`] : []), ...files, ...deeper.flat()]
})

/** Histories whose files are content, or gone: a scaffolder's `git init`, and a submodule that is not checked out. */
const bareHistories = (repo: Repo, changed: readonly string[]): string[] => {
  const above = (path: string): string[] => (dirname(path) === "." ? [] : [dirname(path), ...above(dirname(path))])
  const scaffolds = unique(changed.flatMap(above)).flatMap((path) => gitFoldersOf(join(repo.dir, path))?.own ?? [])
  const modules = filesIn(repo.gitPath(""), "modules/**/config")
  return [...scaffolds, ...modules.map(dirname).filter((folder) => Bun.file(join(folder, "HEAD")).size > 0)]
}

export const findUnsaved = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<Unsaved> {
  const isMade = yield* madeByRuns(repo, loop)
  const content = yield* look(repo, loop)
  const committed = content.head.tree ?? (yield* emptyTree(repo))
  const changed = (yield* treeChanges(repo, loop.origin.tree, content.tree)).map(({ path }) => path)
  // The start's own uncommitted content is what `--setup` wrote.
  const isChanged = new Set(changed)
  const edits = (yield* treeChanges(repo, committed, content.tree)).filter(({ path }) => isChanged.has(path))
  const uncommitted = unique([...edits, ...(yield* stagedChanges(repo, committed))].map(({ path }) => path))
  const { branch, commit } = content.head
  const detached = branch === null && !(yield* repo.run(["for-each-ref", "--count=1", `--contains=${commit}`]))

  const leftOut = yield* readLeftOut(repo)
  const outside = fields(yield* repo.runPrivate(["ls-files", "-z", "--others", "--directory"]))
  const entries = unique([...outside, ...(yield* submodulesOf(repo.dir))])
  const { files, repositories } = yield* onDisk(() => walk(repo, entries, isMade))
  const loose = files.filter((path) => leftOut.get(path)?.why !== "output")
  const nested = (yield* Effect.forEach(repositories, (path) => inRepository(repo, path, isMade))).flat()
  const seen = repositories.map((path) => gitFoldersOf(join(repo.dir, path))?.own)
  const others = (yield* onDisk(() => bareHistories(repo, changed))).filter((folder) => !seen.includes(folder))
  const histories = yield* Effect.filter(others, (folder) => hasUnsavedCommits(folder, isMade))
  const credentials = new Set(loose.filter((path) => mustStayOut(repo, path)))
  return {
    content,
    uncommitted,
    detached,
    ignored: loose.filter((path) => !credentials.has(path)),
    unkeepable: unique([
      ...credentials,
      ...pathsLeftOut(leftOut, "unreadable"),
      ...nested,
      ...histories.map((folder) => folder.replace(`${repo.dir}/`, "")),
    ]),
  }
})

/** Puts all of it that a ref can hold under one, as a stash would. */
export const keepUnsaved = Effect.fnUntraced(function* (repo: Repo, { content, ignored }: Unsaved): GitSteps<string> {
  const { head } = content
  const tree = yield* withFiles(repo, content.tree, ignored)
  const staged = yield* stagedTree(repo, head.tree ?? (yield* emptyTree(repo)))
  const index = staged && (yield* commitTree(repo, staged, [head.commit], `hermes-loop: index of ${repo.id}`))
  return yield* keepTree(repo, `worktree-${tree.slice(0, 7)}`, tree, [head.commit, index])
})
