/** Takes back what a run wrote in a scratch checkout, so that the next run finds none of it. */

import type { Stats } from "node:fs"
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs"
import { dirname, join } from "node:path"

/** A compiler checks these against their sources, so they may stay and spare it a build from nothing. */
const COMPILED = /\.(o|obj|d|class)$/

const stampOf = (stats: Stats): string =>
  stats.isDirectory() ? `${stats.mode}` : `${stats.mode} ${stats.ino} ${stats.size} ${Math.round(stats.mtimeMs)}`

/** Some caches tell versions of a file apart by its size and the second in which it was written. */
const replace = (file: string, content: string | Uint8Array, old: Stats | undefined): void => {
  // Writing through a link could reach the project.
  rmSync(file, { force: true })
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, content, { mode: old?.mode })
  const later = new Date((old?.mtimeMs ?? 0) + 1000)
  if (lstatSync(file).mtime < later) utimesSync(file, later, later)
}

/** A file's name need not be UTF-8, so entries are kept as bytes, one to a character. */
const asEntry = (path: string | Buffer): string => Buffer.from(path).toString("latin1")

export class Writes {
  private readonly stamps = new Map<string, string>()
  private readonly originals = new Map<string, Uint8Array>()

  /** Takes the folder as it is now for the state to come back to. `builds` are the folders of compilers' output. */
  constructor(
    private readonly folder: string,
    private readonly builds: readonly string[],
  ) {
    this.stampAll("")
  }

  private fileOf(entry: string): Buffer {
    return Buffer.from(join(asEntry(this.folder), entry), "latin1")
  }

  private isCompiled(path: string, stats: Stats): boolean {
    if (!stats.isDirectory()) return stats.isFile() && COMPILED.test(path)
    return this.builds.some((build) => asEntry(build).startsWith(`${path}/`) && existsSync(join(this.folder, build)))
  }

  private entriesOf(path: string): [string, Stats][] {
    return readdirSync(this.fileOf(path), "buffer")
      .map((name) => join(path, asEntry(name)))
      .map((entry): [string, Stats] => [entry, lstatSync(this.fileOf(entry))])
      .filter(([entry, stats]) => !this.isCompiled(entry, stats))
  }

  private stampAll(path: string): void {
    for (const [entry, stats] of this.entriesOf(path)) {
      this.stamps.set(entry, stampOf(stats))
      if (stats.isDirectory()) this.stampAll(entry)
    }
  }

  /** Removes what is new or changed under `path`, and gives the number of entries that are as they were. */
  private sweep(path: string): number {
    let intact = 0
    for (const [entry, stats] of this.entriesOf(path)) {
      const isIntact = this.stamps.get(entry) === stampOf(stats)
      const file = this.fileOf(entry)
      if (stats.isDirectory()) intact += this.sweep(entry)
      if (isIntact) intact += 1
      else if (!stats.isDirectory()) rmSync(file)
      else if (readdirSync(file).length === 0) rmdirSync(file)
    }
    return intact
  }

  private write(path: string, content: string | Uint8Array): void {
    const file = join(this.folder, path)
    replace(file, content, lstatSync(file, { throwIfNoEntry: false }))
    if (this.stamps.has(asEntry(path))) this.stamps.set(asEntry(path), stampOf(lstatSync(file)))
  }

  /** Writes whole files, until `undo`. */
  edit(files: ReadonlyMap<string, string>): void {
    for (const [path, text] of files) {
      if (existsSync(join(this.folder, path))) this.originals.set(path, readFileSync(join(this.folder, path)))
      this.write(path, text)
    }
  }

  /** False if the run changed or removed something of the checkout's own, which must then be put in again. */
  undo(): boolean {
    if (this.sweep("") < this.stamps.size) return false
    for (const [path, bytes] of this.originals) this.write(path, bytes)
    this.originals.clear()
    return true
  }
}
