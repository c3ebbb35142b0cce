/** Copies from a project into a scratch checkout, so that no link leads back. */
import { isUtf8 } from "node:buffer"
import {
  accessSync,
  constants,
  copyFileSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  type Stats,
  statfsSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs"
import { dirname, join, relative, resolve } from "node:path"

const MOST_BYTES = 2 * 1024 ** 3
const MOST_SCRIPT_BYTES = 64 * 1024
/** Several checkouts exist at a time, and their checks need room too. */
const SHARE_OF_FREE_SPACE = 1 / 8

export const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined

export const isWithin = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder}/`)

export const copy = (from: string, to: string): void =>
  cpSync(from, to, {
    recursive: true,
    force: false,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  })

/** What belongs to another user is left out, since a check could not read it either. */
const isReadable = (path: string): boolean => {
  try {
    accessSync(path, constants.R_OK)
    return true
  } catch {
    return false
  }
}

export class Copier {
  private room: number

  constructor(
    private readonly project: string,
    readonly scratch: string,
    mostBytes = MOST_BYTES,
    /** Set when a sandbox shows the checkout at the project's path. It shows the project itself here. */
    private readonly projectAt?: string,
  ) {
    const { bavail, bsize } = statfsSync(scratch)
    this.room = Math.min(mostBytes, bavail * bsize * SHARE_OF_FREE_SPACE)
  }

  /** Where a link leads, or the same place in the checkout if that is within the project. */
  private targetOf(link: string): string {
    const target = resolve(realpathSync(dirname(link)), readlinkSync(link))
    return isWithin(this.project, target) && !this.projectAt
      ? join(this.scratch, relative(this.project, target))
      : target
  }

  link(from: string, to: string): void {
    if (isThere(to)) return
    mkdirSync(dirname(to), { recursive: true })
    const original = this.projectAt ? join(this.projectAt, relative(this.project, from)) : from
    symlinkSync(lstatSync(from).isSymbolicLink() ? this.targetOf(from) : original, to)
  }

  /** All that is under `from`, parents first. Undefined if that needs more room than is left. */
  private list(from: string, isLeftOut: (path: string) => boolean): [string, Stats][] | undefined {
    const entries: [string, Stats][] = []
    let bytes = 0
    const pending = [""]
    for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
      const stats = lstatSync(join(from, path), { throwIfNoEntry: false })
      if (!stats || (path !== "" && isLeftOut(path))) continue
      if (!stats.isSymbolicLink() && !isReadable(join(from, path))) continue
      entries.push([path, stats])
      bytes += stats.isFile() ? stats.size : 0
      if (bytes > this.room) return undefined
      if (stats.isDirectory()) for (const name of readdirSync(join(from, path))) pending.push(join(path, name))
    }
    this.room -= bytes
    return entries
  }

  /** Times are kept, so that a build tool takes nothing for newer than the checkout's sources. */
  private put(from: string, to: string, stats: Stats): void {
    if (stats.isDirectory()) mkdirSync(to, { recursive: true })
    else if (stats.isSymbolicLink()) this.link(from, to)
    else if (stats.isFile() && !isThere(to)) {
      copyFileSync(from, to, constants.COPYFILE_FICLONE)
      utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000)
    }
  }

  /** Whole or not at all: a package that is linked beside copied ones would load a second copy of what they share. */
  copyIfRoom(from: string, to: string, isLeftOut: (path: string) => boolean = () => false): boolean {
    const entries = this.list(from, isLeftOut)
    if (entries?.length) mkdirSync(dirname(to), { recursive: true })
    for (const [path, stats] of entries ?? []) this.put(join(from, path), join(to, path), stats)
    return entries !== undefined
  }

  /** A copied script that names the project would act on it, so it is made to name the checkout. */
  turnScript(script: string): void {
    const stats = lstatSync(script)
    const bytes = stats.isFile() && stats.size <= MOST_SCRIPT_BYTES ? readFileSync(script) : undefined
    if (!bytes?.includes(`${this.project}/`) || !isUtf8(bytes)) return
    rmSync(script)
    writeFileSync(script, `${bytes}`.split(`${this.project}/`).join(`${this.scratch}/`), { mode: stats.mode })
  }

  copyOrLink(from: string, to: string): void {
    if (!this.copyIfRoom(from, to)) this.link(from, to)
  }
}
