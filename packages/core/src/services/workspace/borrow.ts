/** Gives a scratch checkout what git does not hold: dependencies, ignored files and the folders around the project. */
import {
  constants,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { basename, dirname, join, relative, resolve } from "node:path"
import type { Repo } from "../git/repo.ts"
import { type IgnoredChanges, savedCopy } from "./ignored.ts"

const COPIED_BYTES = 256 * 1024 * 1024
const MOST_NEIGHBOURS = 500

const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined

export const copy = (from: string, to: string): void =>
  cpSync(from, to, {
    recursive: true,
    force: false,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  })

const link = (target: string, at: string): void => {
  if (isThere(at)) return
  mkdirSync(dirname(at), { recursive: true })
  symlinkSync(target, at)
}

/** Where a link leads within the project, if it does. */
const inwardLink = (project: string, path: string): string | undefined => {
  const link = join(project, path)
  if (!lstatSync(link).isSymbolicLink()) return undefined
  const target = resolve(realpathSync(dirname(link)), readlinkSync(link))
  return target.startsWith(`${project}/`) ? relative(project, target) : undefined
}

/** Links package by package, so that a workspace's link to its own package leads into the scratch checkout. */
const borrowPackages = (project: string, scratch: string, folder: string, leftOut: readonly string[]): void => {
  mkdirSync(join(scratch, folder), { recursive: true })
  for (const entry of readdirSync(join(project, folder), { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`
    if (leftOut.includes(path) || /^\.(cache|vite|vitest|tmp)/.test(entry.name)) continue
    const inward = inwardLink(project, path)
    if (entry.isDirectory() && /^(@|\.bin$)/.test(entry.name)) borrowPackages(project, scratch, path, leftOut)
    else link(inward ? join(scratch, inward) : join(project, path), join(scratch, path))
  }
}

const addAsItWas = (repo: Repo, scratch: string, path: string, length: number | undefined): void => {
  const to = join(scratch, path)
  if (existsSync(savedCopy(repo, path))) copy(savedCopy(repo, path), to)
  else if (length !== undefined && !isThere(to)) {
    mkdirSync(dirname(to), { recursive: true })
    writeFileSync(to, readFileSync(join(repo.dir, path)).subarray(0, length), { mode: 0o600 })
  }
}

export const addIgnored = (
  repo: Repo,
  scratch: string,
  ignored: IgnoredChanges,
  asTheyAre: (path: string) => boolean,
): void => {
  for (const path of [...ignored.dependencies, ...ignored.bulky]) {
    const byPackage = basename(path) === "node_modules" && existsSync(join(repo.dir, path))
    if (byPackage) borrowPackages(repo.dir, scratch, path, ignored.plantedByHand)
    else link(join(repo.dir, path), join(scratch, path))
  }
  for (const path of ignored.plantedByHand.filter(asTheyAre)) copy(join(repo.dir, path), join(scratch, path))

  const asTheyWere = new Set(ignored.changed.filter((path) => !asTheyAre(path)))
  for (const path of asTheyWere) addAsItWas(repo, scratch, path, ignored.grown.get(path))
  let room = COPIED_BYTES
  for (const [path, { size }] of [...ignored.files].sort(([, a], [, b]) => a.size - b.size)) {
    const [from, to] = [join(repo.dir, path), join(scratch, path)]
    if (asTheyWere.has(path) || !isThere(from) || isThere(to)) continue
    room -= size
    const inward = inwardLink(repo.dir, path)
    if (inward) link(join(scratch, inward), to)
    else if (room >= 0) copy(from, to)
    else link(from, to)
  }
}

/** A project may reach for `../library`, or find its packages in a folder above it. */
export const addNeighbours = (project: string, parent: string): void => {
  const around = dirname(project)
  try {
    const names = readdirSync(around).filter((name) => name !== ".git" && join(around, name) !== parent)
    if (names.length <= MOST_NEIGHBOURS) for (const name of names) link(join(around, name), join(parent, name))
  } catch {
    // A folder that cannot be listed lends nothing.
  }
  for (let folder = around; folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, "node_modules"))) link(join(folder, "node_modules"), join(parent, "node_modules"))
}
