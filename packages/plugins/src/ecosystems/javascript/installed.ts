import { existsSync, realpathSync } from "node:fs"
import { basename, join } from "node:path"
import type { ChangeSet } from "@hermes-loop/core/plugin/change-set.ts"
import type { Installed } from "@hermes-loop/core/plugin/ecosystem.ts"
import { isNewlyDeclared, mentions, namesIn, statOf, textOf, writtenSince } from "../hand-written.ts"
import { findNewCode } from "../new-code.ts"

const DECLARES = /(^|\/)((package|package-lock|npm-shrinkwrap)\.json|pnpm-lock\.yaml)$|\.(lockb?|patch)$/
/** These write into their own folder when the project's code is generated. */
const GENERATED = /^(@prisma\/|\.(bin|pnpm|bun|prisma|store|package-lock|modules|yarn))/

const inNodeModules = (folder: string, since: number, changes: ChangeSet): string[] => {
  const entries = namesIn(folder).flatMap((name) =>
    name.startsWith("@") ? namesIn(join(folder, name)).map((inner) => `${name}/${inner}`) : name,
  )
  const root = realpathSync(folder)
  const present = entries.filter((name) => !GENERATED.test(name) && existsSync(join(folder, name)))
  const packages = present
    .filter((name) => !name.startsWith("."))
    .map((name) => ({ name, path: realpathSync(join(folder, name)) }))
    // A link that leads out is a workspace's own package.
    .filter(({ path }) => path.startsWith(`${root}/`))
  const paths = packages.map(({ path }) => path)
  const isNew = findNewCode(paths, since, /\.[cm]?[jt]s$/)
  const touched = [
    ...present.filter((name) => name.startsWith(".") && changes.newlyMentions(`node_modules/${name}`)),
    ...packages.filter((_, index) => isNew[index]).map(({ name }) => name),
  ]
  // An install makes a package's folder or writes its manifest, and something asks for that package.
  const isInstalled = (name: string): boolean =>
    writtenSince(join(folder, name, "package.json"), since) || (statOf(join(folder, name))?.birthtimeMs ?? 0) > since
  const manifests = touched.length > 0 ? entries.map((name) => textOf(join(folder, name, "package.json"))) : []
  const isAskedFor = (name: string): boolean =>
    manifests.some((text, at) => entries[at] !== name && text.includes(`"${name}":`)) ||
    isNewlyDeclared(name, changes, DECLARES) ||
    changes.mentioning(name).some((path) => DECLARES.test(path) && mentions(changes.before(path), name))
  const isPatched = (name: string): boolean =>
    changes.changes.some(({ path }) => path.endsWith(".patch") && path.includes(basename(name)))
  return touched.filter((name) => !(isInstalled(name) ? isAskedFor(name) : isPatched(name)))
}

export const installed: Installed = {
  caches: [".nyc_output", ".turbo", ".eslintcache"],
  neverCommitted: ["node_modules"],
  kindOf: (path) => {
    if (path.endsWith(".tsbuildinfo")) return "cache"
    return /^(node_modules|bower_components|\.yarn|\.pnp\..*|\.pnpm-store)$/.test(basename(path))
      ? "dependencies"
      : undefined
  },
  handWritten: (folder, since, changes) =>
    basename(folder) === "node_modules"
      ? inNodeModules(folder, since, changes).map((path) => ({ path, separable: true }))
      : [],
  searchPaths: ["NODE_PATH"],
  // pnpm would install before it runs a script, through the links and into the project.
  redirect: () => ({ pnpm_config_verify_deps_before_run: "false" }),
}
