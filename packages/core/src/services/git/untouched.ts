/** In a small project, looking at each file shows sooner than git can start that the checks wrote nothing. */
import { lstatSync, readdirSync } from "node:fs"
import { mayBeCredential } from "../../domain/credentials.ts"
import type { Repo } from "./repo.ts"

/** Past this, git is quicker. */
const MOST_ENTRIES = 100

/** Undefined where only git can tell. */
const stampsOf = ({ dir }: Repo): string | undefined => {
  try {
    const paths = readdirSync(dir).filter((name) => name !== ".git" && name !== ".hermes")
    let stamps = ""
    for (const path of paths) {
      if (paths.length > MOST_ENTRIES || mayBeCredential(path)) return undefined
      const stat = lstatSync(`${dir}/${path}`)
      // A disk that counts whole seconds would hide a quick edit.
      if (stat.ctimeMs % 1000 === 0) return undefined
      stamps += `${path}\0${stat.ctimeMs}\0`
      if (stat.isDirectory()) paths.push(...readdirSync(`${dir}/${path}`).map((name) => `${path}/${name}`))
    }
    return stamps
  } catch {
    return undefined
  }
}

const noted = new WeakMap<Repo, string | undefined>()

/** Call before git reads the folder. Once only git can tell, it is not tried again. */
export const noteFolder = (repo: Repo): void => {
  if (!noted.has(repo) || noted.get(repo) !== undefined) noted.set(repo, stampsOf(repo))
}

/** True only if the folder is certain to be as it was noted, and holds no file that may be a credential. */
export const isUntouched = (repo: Repo): boolean => {
  const stamps = noted.get(repo)
  return stamps !== undefined && stamps === stampsOf(repo)
}
