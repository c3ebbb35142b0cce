import { mkdirSync, writeFileSync } from "node:fs"
import { basename, delimiter, join } from "node:path"
import type { ChangeSet } from "@hermes-loop/core/plugin/change-set.ts"
import type { Installed, Scratch } from "@hermes-loop/core/plugin/ecosystem.ts"
import { untraced } from "../../runners/untraced.ts"
import { holdsAny, isNewlyDeclared, namesIn, textOf, writtenSince } from "../hand-written.ts"
import { findNewCode } from "../new-code.ts"
import sitecustomize from "./sitecustomize.py" with { type: "text" }

const DECLARES = /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|[\w-]*requirements[\w/-]*\.(txt|in))$|\.(lock|patch)$/

const inVirtualEnvironment = (folder: string, since: number, changes: ChangeSet): string[] =>
  namesIn(join(folder, "lib")).flatMap((python) => {
    const site = join("lib", python, "site-packages")
    const names = namesIn(join(folder, site))
    const installed = names
      .map((name) => join(folder, site, name, "RECORD"))
      .filter((record) => record.endsWith(".dist-info/RECORD") && writtenSince(record, since))
      .flatMap((record) => textOf(record).match(/^[^/,]+/gm) ?? [])
    const others = names.filter((name) => !/-info$|^__pycache__$/.test(name) && !installed.includes(name))
    const paths = others.map((name) => join(folder, site, name))
    const isNew = findNewCode(paths, since, /\.(py|pth)$/)
    return others
      .filter((_, index) => isNew[index])
      .filter((name) => !isNewlyDeclared(name.replace(/\.\w+$/, ""), changes, DECLARES))
      .map((name) => join(site, name))
  })

/** Tests can see these variables, so a checkout that stands in the project's own place gets none. */
const redirectImports = ({ folders, checkout, tmp, searchPaths }: Scratch): Record<string, string> => {
  if (folders.every((folder) => folder === checkout)) return {}
  const python = join(tmp, "python")
  mkdirSync(python, { recursive: true })
  const file = join(python, "sitecustomize.py")
  // An agent that runs the checks finds the file there, and cannot write it.
  if (textOf(file) !== untraced(sitecustomize)) writeFileSync(file, untraced(sitecustomize))
  return {
    PYTHONPATH: [python, searchPaths.PYTHONPATH].filter(Boolean).join(delimiter),
    HERMES_REDIRECT: JSON.stringify([folders, checkout]),
  }
}

export const installed: Installed = {
  caches: ["__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".coverage"],
  neverCommitted: [".venv"],
  kindOf: (path) => {
    const name = basename(path)
    // A name with an extension is a file's, which spares a look at the disk.
    const mayBeEnvironment = !/.\.\w+$/.test(name) || /^\.?v?env/.test(name)
    const isEnvironment = mayBeEnvironment && holdsAny(path, "pyvenv.cfg", "conda-meta")
    return isEnvironment || /^(\.tox|\.nox|.*\.egg-info)$/.test(name) ? "dependencies" : undefined
  },
  handWritten: (folder, since, changes) =>
    inVirtualEnvironment(folder, since, changes).map((path) => ({ path, separable: false })),
  searchPaths: ["PYTHONPATH"],
  redirect: (scratch) => ({
    ...redirectImports(scratch),
    // These would write to the project's own environment.
    PYTHONDONTWRITEBYTECODE: "1",
    ...(holdsAny(scratch.checkout, ".venv") && { UV_NO_SYNC: "1" }),
  }),
}
