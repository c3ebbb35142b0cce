/** In a small project, looking at each file shows sooner than git can that the checks wrote nothing. */
import { lstatSync, readdirSync, type Stats, utimesSync } from "node:fs"
import { mayBeCredential } from "../../domain/credentials.ts"
import { orElse } from "../or-else.ts"
import { lastingExcludes } from "./left-out.ts"
import type { Repo } from "./repo.ts"

/** Past this, git is as quick. */
const MOST_ENTRIES = 1000

interface Moment {
  /** The time by the disk's own clock, which may be coarse or another machine's, and the disk that it holds for. */
  readonly ctimeMs: number
  readonly dev: number
  readonly clockOffset: number
}

/** Falls when the clock is put back, after which a new file could pass for an old one. */
const clockOffset = (): number => Date.now() - performance.now()
const CLOCK_NOISE_MS = 2

const now = (repo: Repo): Moment => {
  const touched = lastingExcludes(repo)
  utimesSync(touched, new Date(), new Date())
  const { ctimeMs, dev } = lstatSync(touched)
  return { ctimeMs, dev, clockOffset: clockOffset() }
}

/** The folder and all that is in it. Undefined where only git can tell: there is too much, or maybe a credential. */
const entriesOf = (dir: string): string[] | undefined => {
  const paths = [`${dir}/.`]
  const folders = [dir]
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (folder === dir && (entry.name === ".git" || entry.name === ".hermes")) continue
      if (paths.length > MOST_ENTRIES || mayBeCredential(entry.name)) return undefined
      paths.push(`${folder}/${entry.name}`)
      if (entry.isDirectory()) folders.push(`${folder}/${entry.name}`)
    }
  }
  return paths
}

const noted = new WeakMap<Repo, { readonly moment: Moment; readonly paths: readonly string[] }>()
const leftToGit = new WeakSet<Repo>()

/** Call before git reads the folder. Once only git can tell, it is not tried again. */
export const noteFolder = (repo: Repo): void => {
  noted.delete(repo)
  const moment = leftToGit.has(repo) ? undefined : orElse(() => now(repo), undefined)
  if (!moment) return
  // Listed while git works. What comes or goes meanwhile shows in its folder's time of change.
  setImmediate(() => {
    const paths = orElse(() => entriesOf(repo.dir), undefined)
    if (paths) noted.set(repo, { moment, paths })
    else leftToGit.add(repo)
  })
}

/** True only if the folder is certain to be as it was noted, and holds no file that may be a credential. */
export const isUntouched = (repo: Repo): boolean => {
  const { moment, paths = [] } = noted.get(repo) ?? {}
  if (!moment || clockOffset() < moment.clockOffset - CLOCK_NOISE_MS) return false
  const isOlder = ({ dev, ctimeMs }: Stats): boolean => dev === moment.dev && ctimeMs < moment.ctimeMs
  return orElse(() => paths.every((path) => isOlder(lstatSync(path))), false)
}
