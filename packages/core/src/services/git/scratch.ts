/** "These tests on that code": a checkout outside the project, built without writing to the project. */
import {
  constants,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { basename, dirname, join, relative, resolve } from "node:path"
import * as Effect from "effect/Effect"
import { type OutsideChanges, savedCopy } from "./outside.ts"
import { type Entry, indexInfo, NESTED_REPOSITORY, onDisk, type Repo, trimmed, UPDATE_INDEX } from "./repo.ts"
import { fields, git } from "./run.ts"

export interface ScratchPlan {
  readonly tree: string
  /** Paths that differ from `tree`: another entry, or text. An entry of mode zero removes the path. */
  readonly overlay: readonly (readonly [path: string, content: Entry | string])[]
  readonly outside: OutsideChanges
  /** Which changed files outside the content come as they are now. The rest come as they were at the start. */
  readonly asTheyAre: (path: string) => boolean
}

const COPIED_BYTES = 256 * 1024 * 1024

const copy = (from: string, to: string): void =>
  cpSync(from, to, {
    recursive: true,
    force: false,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  })

const link = (target: string, at: string): void => {
  if (lstatSync(at, { throwIfNoEntry: false })) return
  mkdirSync(dirname(at), { recursive: true })
  symlinkSync(target, at)
}

/** Links package by package, so that a workspace's link to its own package leads into the scratch checkout. */
const borrowPackages = (from: string, to: string, project: string, scratch: string): void => {
  mkdirSync(to, { recursive: true })
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)]
    const leadsTo = entry.isSymbolicLink() ? resolve(realpathSync(from), readlinkSync(source)) : undefined
    if (leadsTo?.startsWith(`${project}/`)) link(join(scratch, relative(project, leadsTo)), target)
    else if (entry.isDirectory() && /^(@|\.bin$)/.test(entry.name)) borrowPackages(source, target, project, scratch)
    else if (!/^\.(cache|vite|vitest|tmp)/.test(entry.name)) link(source, target)
  }
}

const addOutside = (repo: Repo, scratch: string, { outside, asTheyAre }: ScratchPlan): void => {
  for (const path of [...outside.dependencies, ...outside.bulky]) {
    const [from, to] = [join(repo.dir, path), join(scratch, path)]
    if (basename(path) === "node_modules" && existsSync(from)) borrowPackages(from, to, repo.dir, scratch)
    else link(from, to)
  }
  const asTheyWere = new Set(outside.changed.filter((path) => !asTheyAre(path)))
  for (const path of asTheyWere) if (existsSync(savedCopy(repo, path))) copy(savedCopy(repo, path), join(scratch, path))
  let room = COPIED_BYTES
  for (const [path, { size }] of [...outside.files].sort(([, a], [, b]) => a.size - b.size)) {
    if (asTheyWere.has(path) || !lstatSync(join(repo.dir, path), { throwIfNoEntry: false })) continue
    room -= size
    if (room >= 0) copy(join(repo.dir, path), join(scratch, path))
    else link(join(repo.dir, path), join(scratch, path))
  }
}

/** Checks may call git, so the checkout is a repository of its own that reads the project's objects and refs. */
const makeRepository = Effect.fnUntraced(function* (repo: Repo, scratch: string) {
  const facts = yield* repo.run(["rev-parse", "--show-object-format", "--path-format=absolute", "--git-common-dir"])
  const [format, common = ""] = facts.split("\n")
  const refs = yield* repo.run(["for-each-ref", "--format=%(objectname) %(refname)"])
  const head = yield* trimmed(repo.run(["rev-parse", "-q", "--verify", "HEAD"], { mayBeEmpty: true }))
  yield* git(["init", "-q", "--template=", `--object-format=${format}`], {
    cwd: scratch,
    env: { GIT_DEFAULT_REF_FORMAT: "files" },
  })
  yield* onDisk(() => {
    writeFileSync(join(scratch, ".git/objects/info/alternates"), `${join(common, "objects")}\n`)
    writeFileSync(join(scratch, ".git/packed-refs"), refs)
    if (head) writeFileSync(join(scratch, ".git/HEAD"), `${head}\n`)
    for (const name of ["shallow", "info/exclude"])
      if (existsSync(join(common, name))) copy(join(common, name), join(scratch, ".git", name))
  })
})

export const buildScratch = Effect.fnUntraced(function* (repo: Repo, parent: string, plan: ScratchPlan) {
  const scratch = join(parent, basename(repo.dir))
  yield* onDisk(() => mkdirSync(scratch))
  if (repo.real) yield* makeRepository(repo, scratch)
  const index = repo.real ? join(scratch, ".git/index") : `${scratch}.index`
  const there = { env: { GIT_INDEX_FILE: index, GIT_WORK_TREE: scratch }, config: ["core.sparseCheckout=false"] }
  const entries = plan.overlay.flatMap(([path, content]) =>
    typeof content === "string" ? [] : [[path, content] as const],
  )
  yield* repo.run(["read-tree", plan.tree], there)
  yield* repo.run(UPDATE_INDEX, { ...there, stdin: indexInfo(entries) })
  yield* repo.run(["checkout-index", "--all", "--force", "--index"], there)
  const nested = fields(yield* repo.run(["ls-files", "-z", "--stage"], there)).filter((line) =>
    line.startsWith(NESTED_REPOSITORY),
  )
  yield* onDisk(() => {
    for (const [path, content] of plan.overlay) {
      if (typeof content !== "string") continue
      const file = join(scratch, path)
      // Writing through a link could reach the project.
      if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(file)
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, content)
    }
    for (const path of nested.map((line) => line.slice(line.indexOf("\t") + 1))) {
      if (!existsSync(join(repo.dir, path)) || (plan.outside.changed.includes(path) && !plan.asTheyAre(path))) continue
      copy(join(repo.dir, path), join(scratch, path))
      rmSync(join(scratch, path, ".git"), { recursive: true, force: true })
    }
    addOutside(repo, scratch, plan)
  })
  return scratch
})
