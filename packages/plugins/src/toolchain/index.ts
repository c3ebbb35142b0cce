/** What the core needs to know of runners, package managers and project layouts. */
import { existsSync } from "node:fs"
import { basename, join } from "node:path"
import type { Ecosystem } from "hermes-loop"
import type { ToolchainService } from "hermes-loop/core"
import { withBuiltIn } from "../ecosystems/index.ts"
import { reviewer } from "../reviewer/index.ts"
import { fromFlags } from "../sources/index.ts"
import { purposeOf, withoutLinters } from "./commands/purpose.ts"
import { declaredTests } from "./declared.ts"
import { detectTestCommand, projectAt } from "./detect.ts"
import { handWritten } from "./hand-written.ts"
import { harnessOf, startingTests } from "./harness.ts"
import { isLockfile } from "./names.ts"
import { outlineBy } from "./outline.ts"
import { redirect } from "./redirect.ts"

const CACHES = [
  "__pycache__",
  ".pytest_cache",
  ".mypy_cache",
  ".ruff_cache",
  ".hypothesis",
  ".nyc_output",
  ".turbo",
  ".gradle",
  ".eslintcache",
  ".coverage",
  ".DS_Store",
]
const DEPENDENCIES =
  /^(node_modules|bower_components|\.yarn|\.pnp\..*|\.pnpm-store|\.tox|\.nox|\.bundle|Pods|.*\.egg-info)$/
const SUPPRESSION =
  /(eslint|stylelint|oxlint)-disable|biome-ignore|@ts-(ignore|nocheck|expect-error)|\b(istanbul|c8|v8) ignore|node:coverage (ignore|disable)|#\s*(noqa|nosec|type:\s*ignore|pragma:\s*no (cover|branch)|(pylint|rubocop):\s*disable|(pyright|mypy):\s*ignore|(ruff|flake8):\s*noqa)|\/\/\s*(nolint|lint:ignore|NOLINT)|#!?\[(allow|expect)\(|coverage\(off\)|@Suppress(Warnings)?\(|ExcludeFromCodeCoverage|pragma warning disable|LCOV_EXCL_|shellcheck disable/

/** The built-in ecosystems and these, as one service. */
export const toolchainOf = (registered: readonly Ecosystem[]): ToolchainService => ({
  detect: (cwd) => detectTestCommand(cwd, registered),
  isPackage: (folder) => projectAt(folder).has(...withBuiltIn(registered).flatMap((one) => one.packageFiles ?? [])),
  grants: (cwd) => [...new Set(withBuiltIn(registered).flatMap((one) => one.grants?.(projectAt(cwd)) ?? []))],
  borrowing: withBuiltIn(registered).flatMap(({ borrowing }) => borrowing ?? []),
  outline: outlineBy(withBuiltIn(registered)),
  sources: fromFlags,
  reviewer,
  harness: harnessOf,
  startingTests,
  declaredTests,
  purposeOf,
  withoutLinters,
  handWritten,
  redirect,
  isLockfile,
  neverContent: ["node_modules", ".venv", ...CACHES],
  suppresses: (line) => SUPPRESSION.test(line),
  kindOf: (path) => {
    const name = basename(path)
    const holds = (...marks: string[]): boolean => marks.some((mark) => existsSync(join(path, mark)))
    if (CACHES.includes(name) || name.endsWith(".tsbuildinfo")) return "cache"
    if (DEPENDENCIES.test(name) || (name === "vendor" && holds("modules.txt", "autoload.php", "bundle")))
      return "dependencies"
    if (/.\.\w+$/.test(name) && !/^\.?v?env/.test(name)) return undefined
    return holds("pyvenv.cfg", "conda-meta") ? "dependencies" : holds("CACHEDIR.TAG") ? "cache" : undefined
  },
})

export const toolchain: ToolchainService = toolchainOf([])
