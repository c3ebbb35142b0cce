/** Gives a scratch checkout what git does not hold: dependencies, ignored files and the folders around the project. */
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { basename, dirname, join, relative } from "node:path"
import type { PackageFolder } from "../../plugin/borrowing.ts"
import { Copier, copy, isThere, isWithin } from "../copier.ts"
import type { Repo } from "../git/repo.ts"
import { type IgnoredChanges, savedCopy } from "./ignored.ts"
import { mountFolders } from "./mounts.ts"

export const SMALL_BYTES = 1024 * 1024
const LARGE_BYTES = 16 * SMALL_BYTES
const MOST_NEIGHBOURS = 500

interface Packages {
  readonly from: string
  readonly to: string
  readonly layout: PackageFolder
  /** By path within the folder. */
  readonly isLeftOut: (path: string) => boolean
}

/** Package by package, so that what a tool adds or keeps there stays in the checkout, as do a workspace's own links. */
const linkPackages = (copier: Copier, packages: Packages, group = ""): void => {
  const { from, to, layout, isLeftOut } = packages
  mkdirSync(join(to, group), { recursive: true })
  for (const entry of readdirSync(join(from, group), { withFileTypes: true })) {
    const path = join(group, entry.name)
    const kind = layout.entry(path)
    if (isLeftOut(path)) continue
    if (kind === "group" && entry.isDirectory()) linkPackages(copier, packages, path)
    else if (kind === "state") copier.copyOrLink(join(from, path), join(to, path))
    else copier.link(join(from, path), join(to, path))
  }
}

const turnLaunchers = (repo: Repo, copier: Copier, folder: string): void => {
  // A folder that is only linked is the project's own.
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return
  const scratch = realpathSync(copier.scratch)
  for (const glob of repo.toolchain.borrowing.flatMap(({ launchers }) => launchers ?? []))
    for (const script of new Bun.Glob(glob).scanSync({ cwd: folder, absolute: true }))
      if (isWithin(scratch, realpathSync(script))) copier.turnScript(script)
}

export const addFolder = (
  repo: Repo,
  copier: Copier,
  folder: string,
  plantedByHand: readonly string[],
  isMoved: boolean,
): void => {
  const [from, to] = [join(repo.dir, folder), join(copier.scratch, folder)]
  const layout = repo.toolchain.borrowing.find(({ packages }) => packages?.name === basename(folder))?.packages
  if (!layout || !existsSync(from)) {
    copier.copyOrLink(from, to)
    if (isMoved) turnLaunchers(repo, copier, to)
    return
  }
  const isLeftOut = (path: string): boolean =>
    layout.entry(path) === "cache" || plantedByHand.includes(join(folder, path))
  // A link to a folder elsewhere leads to nothing of the project's.
  const isProjects = isWithin(realpathSync(repo.dir), realpathSync(from))
  if (!isProjects || !copier.copyIfRoom(from, to, isLeftOut)) linkPackages(copier, { from, to, layout, isLeftOut })
}

/** The nearest package folder of each kind above the project goes above the checkout. */
const addInherited = (repo: Repo, copier: Copier): void => {
  for (const { packages: layout } of repo.toolchain.borrowing) {
    if (!layout?.inherited) continue
    let folder = dirname(repo.dir)
    while (folder !== dirname(folder) && !existsSync(join(folder, layout.name))) folder = dirname(folder)
    const [from, to] = [join(folder, layout.name), join(dirname(copier.scratch), layout.name)]
    if (existsSync(from))
      linkPackages(copier, { from, to, layout, isLeftOut: (path) => layout.entry(path) === "cache" })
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

/**
 * Everything is copied while there is room, since a check can write through a link. Large files wait their turn.
 * With `projectAt`, a sandbox throws such writes away, and this gives the folders that it is to show in place of copies.
 */
export const addIgnored = (
  repo: Repo,
  scratch: string,
  { ignored, asTheyAre }: { readonly ignored: IgnoredChanges; readonly asTheyAre: (path: string) => boolean },
  projectAt?: string,
): string[] => {
  const copier = new Copier(repo.dir, scratch, undefined, projectAt)
  const asTheyWere = new Set(ignored.changed.filter((path) => !asTheyAre(path)))
  const mounted = projectAt ? mountFolders(repo, scratch, ignored, [...asTheyWere]) : []
  const isMissing = (path: string): boolean => !mounted.some((folder) => isWithin(folder, path))
  const add = (path: string): void => copier.copyOrLink(join(repo.dir, path), join(scratch, path))
  const link = (path: string): void => copier.link(join(repo.dir, path), join(scratch, path))

  for (const path of asTheyWere) addAsItWas(repo, scratch, path, ignored.grown.get(path))
  const files = [...ignored.files]
    .filter(([path]) => !asTheyWere.has(path) && isMissing(path))
    .sort(([, a], [, b]) => a.size - b.size)
  for (const [path, { size }] of files) if (size <= SMALL_BYTES) add(path)
  for (const folder of [...ignored.dependencies, ...ignored.bulky].filter(isMissing)) {
    if (projectAt && lstatSync(join(repo.dir, folder), { throwIfNoEntry: false })?.isSymbolicLink()) link(folder)
    else addFolder(repo, copier, folder, ignored.plantedByHand, !projectAt)
  }
  for (const path of ignored.plantedByHand.filter(asTheyAre).filter(isMissing)) add(path)
  for (const [path, { size }] of files) {
    if (projectAt && size > LARGE_BYTES) link(path)
    else if (size > SMALL_BYTES) add(path)
  }
  if (projectAt) return mounted

  addInherited(repo, copier)
  for (const path of repo.toolchain.borrowing.flatMap(({ buildOutput }) => buildOutput ?? []))
    copier.copyIfRoom(join(repo.dir, path), join(scratch, path))
  return []
}

/** A project may reach for `../library`. */
export const addNeighbours = (project: string, parent: string): void => {
  const around = dirname(project)
  try {
    const names = readdirSync(around).filter((name) => name !== ".git" && join(around, name) !== parent)
    const copier = new Copier(project, join(parent, basename(project)))
    if (names.length <= MOST_NEIGHBOURS) for (const name of names) copier.link(join(around, name), join(parent, name))
  } catch {
    // A folder that cannot be listed lends nothing.
  }
}

/** A link among the content may name the project by its full path. It is turned to the same place in the checkout. */
export const turnLinks = (project: string, scratch: string, links: readonly string[]): void => {
  for (const link of links.map((path) => join(scratch, path))) {
    const target = lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(link) : ""
    if (!isWithin(project, target)) continue
    rmSync(link)
    symlinkSync(join(scratch, relative(project, target)), link)
  }
}
