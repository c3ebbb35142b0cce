/** Finds the code that a config and its plugins would load, without running any of it. */

import { existsSync, realpathSync } from "node:fs"
import { dirname, isAbsolute, join, relative, resolve } from "node:path"
import type { Pins } from "@hermes-loop/core/operations/pins.ts"
import { digest, readIfThere } from "@hermes-loop/core/plugin/pins.ts"

export const CONFIG_NAMES = ["ts", "mts", "js", "mjs"].map((extension) => `hermes-loop.config.${extension}`)

const PROVIDED = /^(hermes-loop|effect|bun|node)([/:]|$)/

export const resolveFrom = (specifier: string, folder: string): string | undefined => {
  try {
    return Bun.resolveSync(specifier, folder)
  } catch {
    return undefined
  }
}

const importsOf = (file: string): string[] => {
  try {
    const loader = /\.[jt]sx$/.test(file) ? "tsx" : "ts"
    const source = /\.[cm]?[jt]sx?$/.test(file) ? (readIfThere(file) ?? "").replace(/^#!.*/, "") : ""
    return new Bun.Transpiler({ loader })
      .scanImports(source)
      .map(({ path }) => path)
      .filter((path) => !PROVIDED.test(path))
  } catch {
    // Loading it gives the syntax error, with its place.
    return []
  }
}

/** A path as typed becomes relative to the project, so that it holds from any folder. A package's name stays. */
export const pluginSpec = (typed: string, project: string): string =>
  typed !== "" && (/^[./]/.test(typed) || (/\.[cm]?[jt]sx?$/.test(typed) && existsSync(typed)))
    ? `./${relative(project, resolve(typed))}`
    : typed

/** The folder of an installed package, by the link that leads to it and not by where that leads today. */
const installedAt = (specifier: string, folder: string): string | undefined => {
  const here = join(folder, "node_modules", /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? "")
  return existsSync(here) ? here : dirname(folder) === folder ? undefined : installedAt(specifier, dirname(folder))
}

/** The project's own files, and those of each package that they import. What a package depends on is left out. */
const loadedFiles = (project: string, specs: readonly string[]): string[] => {
  const files = new Set(CONFIG_NAMES.map((name) => resolve(project, name)))
  const links = new Map<string, string>()
  const add = (specifier: string, folder: string): void => {
    const isPackage = !/^[./#]/.test(specifier)
    const file = isPackage && folder.includes("/node_modules/") ? undefined : resolveFrom(specifier, folder)
    if (!file || !isAbsolute(file)) return
    files.add(file)
    const link = isPackage && file.includes("/node_modules/") ? installedAt(specifier, folder) : undefined
    if (!link) return
    links.set(`${realpathSync(link)}/`, `${link}/`)
    files.add(join(link, "package.json"))
  }
  for (const spec of specs) add(spec, project)
  for (const file of files) for (const specifier of importsOf(file)) add(specifier, dirname(file))
  return [...files]
    .map((file) =>
      [...links].reduce((path, [real, link]) => (path.startsWith(real) ? link + path.slice(real.length) : path), file),
    )
    .map((file) => (file.startsWith(`${project}/`) ? relative(project, file) : file))
}

export const pin = (project: string, specs: readonly string[]): Pins =>
  Object.fromEntries(loadedFiles(project, specs).map((path) => [path, digest(readIfThere(resolve(project, path)))]))
