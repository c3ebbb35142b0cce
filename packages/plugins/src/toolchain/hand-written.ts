/** Finds what was written among the installed dependencies since the start, other than by a package manager. */
import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, realpathSync, type Stats } from "node:fs"
import { basename, join } from "node:path"
import type { ChangeSet, HandWritten } from "hermes-loop/core"
import { isLockfile } from "./names.ts"

const CODE = /\.([cm]?[jt]s|py|pth)$/
const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|setup\.(py|cfg)|Pipfile|[\w-]*requirements[\w/-]*\.(txt|in))$|\.patch$/
/** These write into their own folder when the project's code is generated. */
const GENERATED = /^(@prisma\/|\.(bin|pnpm|bun|prisma|store|package-lock|modules|yarn))/
const MOST_IN_A_PACKAGE = 5000

const entriesIn = (folder: string): Dirent[] => {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

const namesIn = (folder: string): string[] => entriesIn(folder).map(({ name }) => name)

const statOf = (path: string): Stats | undefined => (existsSync(path) ? lstatSync(path) : undefined)

const writtenSince = (path: string, since: number): boolean => (statOf(path)?.mtimeMs ?? 0) > since

const holdsNewCode = (root: string, since: number): boolean => {
  if (!statOf(root)?.isDirectory()) return CODE.test(root) && writtenSince(root, since)
  const pending = [root]
  for (let seen = 0, folder = pending.pop(); folder && seen < MOST_IN_A_PACKAGE; folder = pending.pop()) {
    for (const entry of entriesIn(folder)) {
      const path = `${folder}/${entry.name}`
      seen++
      if (entry.isFile() && CODE.test(entry.name) && lstatSync(path).mtimeMs > since) return true
      if (entry.isDirectory() && !/^(node_modules|__pycache__|\..*)$/.test(entry.name)) pending.push(path)
    }
  }
  return false
}

const textOf = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "")

const mentions = (text: string | undefined, name: string): boolean =>
  new RegExp(`(?<![\\w@-])${RegExp.escape(name)}(?![\\w-])`, "i").test(text ?? "")

const isManifest = (path: string): boolean => MANIFEST.test(path) || isLockfile(path)

/** Whether a line that names the package was added to a manifest, a lockfile or a patch. */
const isNewlyDeclared = (name: string, changes: ChangeSet): boolean =>
  changes.changes.some(({ path }) => {
    if (!isManifest(path)) return false
    const old = new Set(changes.before(path)?.split("\n"))
    const added =
      changes
        .after(path)
        ?.split("\n")
        .filter((line) => !old.has(line)) ?? []
    return added.some((line) => mentions(line, name))
  })

const inNodeModules = (folder: string, since: number, changes: ChangeSet): string[] => {
  const entries = namesIn(folder).flatMap((name) =>
    name.startsWith("@") ? namesIn(join(folder, name)).map((inner) => `${name}/${inner}`) : name,
  )
  const root = realpathSync(folder)
  const touched = entries.filter((name) => {
    const path = join(folder, name)
    if (GENERATED.test(name) || !existsSync(path)) return false
    if (name.startsWith(".")) return changes.newlyMentions(`node_modules/${name}`)
    // A link that leads out is a workspace's own package.
    return realpathSync(path).startsWith(`${root}/`) && holdsNewCode(realpathSync(path), since)
  })
  // An install makes a package's folder or writes its manifest, and something asks for that package.
  const isInstalled = (name: string): boolean =>
    writtenSince(join(folder, name, "package.json"), since) || (statOf(join(folder, name))?.birthtimeMs ?? 0) > since
  const manifests = touched.length > 0 ? entries.map((name) => textOf(join(folder, name, "package.json"))) : []
  const isAskedFor = (name: string): boolean =>
    manifests.some((text, at) => entries[at] !== name && text.includes(`"${name}":`)) ||
    isNewlyDeclared(name, changes) ||
    changes.mentioning(name).some((path) => isManifest(path) && mentions(changes.before(path), name))
  const isPatched = (name: string): boolean =>
    changes.changes.some(({ path }) => path.endsWith(".patch") && path.includes(basename(name)))
  return touched.filter((name) => !(isInstalled(name) ? isAskedFor(name) : isPatched(name)))
}

const inVirtualEnvironment = (folder: string, since: number, changes: ChangeSet): string[] =>
  namesIn(join(folder, "lib")).flatMap((python) => {
    const site = join("lib", python, "site-packages")
    const names = namesIn(join(folder, site))
    const installed = names
      .map((name) => join(folder, site, name, "RECORD"))
      .filter((record) => record.endsWith(".dist-info/RECORD") && writtenSince(record, since))
      .flatMap((record) => textOf(record).match(/^[^/,]+/gm) ?? [])
    return names
      .filter((name) => !/-info$|^__pycache__$/.test(name) && !installed.includes(name))
      .filter((name) => holdsNewCode(join(folder, site, name), since))
      .filter((name) => !isNewlyDeclared(name.replace(/\.\w+$/, ""), changes))
      .map((name) => join(site, name))
  })

export const handWritten = (folder: string, since: number, changes: ChangeSet): HandWritten[] => {
  if (!existsSync(folder)) return []
  return basename(folder) === "node_modules"
    ? inNodeModules(folder, since, changes).map((path) => ({ path, separable: true }))
    : inVirtualEnvironment(folder, since, changes).map((path) => ({ path, separable: false }))
}
