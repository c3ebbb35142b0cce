/** Sorts a loop's changes into the code and what judges it. The gate then judges by running, not by this alone. */
import { posix } from "node:path"
import type { ChangeSet, HarnessChange } from "hermes-loop/core"
import { type Reach, reachOf } from "./commands.ts"
import { manifestGraft } from "./manifests.ts"
import {
  isOpaqueBuildFile,
  isProse,
  isRunnerConfig,
  isTestFile,
  isTestSupport,
  maybeTestSupport,
  soundsLikeHelper,
} from "./names.ts"
import { rustChanges } from "./rust.ts"

type Change = ChangeSet["changes"][number]

const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|rb|java|kt|cs|php|c|cc|cpp|h|swift|sh)$/
const ASSERTS =
  /["'](node:|bun:)?(assert(\/strict)?|test|vitest|chai|@jest\/globals|testing)["']|^\s*(import|from) (pytest|unittest)\b|^\s*assert /m
const IN_SOURCE_TESTS = /^\s*>>> .*(\n[ \t]*\S.*)*|if \(import\.meta\.vitest\)[\s\S]*/gm
const SETUP_SETTING =
  /(?:preload|setup\w*|globalSetup|require|import|testEnvironment|testRunner|runner)["']?\s*[:=]\s*(\[[^\]]*\]|\S+)/gi

const looksLikeTest = (path: string, changes: ChangeSet): boolean =>
  isTestFile(path) || isTestSupport(path) || changes.testFiles.has(path)

/** The text by which other files would import or open `path`. */
const handleOf = (path: string): string => {
  const { name, dir, base } = posix.parse(path)
  return !SOURCE.test(path)
    ? base
    : /^(index|mod|__init__)$/.test(name) || path.endsWith(".go")
      ? posix.basename(dir)
      : name
}

/** Whether the product itself imports or opens the file. */
const usedByCode = ({ path, kind }: Change, changes: ChangeSet): boolean => {
  const handle = handleOf(path)
  const isCode = (other: string): boolean =>
    other !== path && SOURCE.test(other) && !looksLikeTest(other, changes) && !maybeTestSupport(other)
  const reference = new RegExp(
    `(import|from|require|use|mod|include|open|read|load|URL|join).*\\b${RegExp.escape(handle)}\\b`,
    "i",
  )
  if (kind !== "added")
    return changes.mentioning(handle).some((other) => isCode(other) && reference.test(changes.before(other) ?? ""))
  return changes.changes
    .slice(0, 500)
    .some((other) => isCode(other.path) && reference.test(changes.after(other.path) ?? ""))
}

/** The files that the starting runner settings load before the tests. */
const setupFiles = (changes: ChangeSet): Set<string> =>
  new Set(
    [...changes.startingPaths()]
      .filter((path) => isRunnerConfig(path) || path === "package.json" || /^vite\.config\./.test(path))
      .slice(0, 100)
      .flatMap((config) =>
        [...(changes.before(config) ?? "").matchAll(SETUP_SETTING)]
          .filter(([setting]) => config !== "package.json" || /^(setup|globalSetup)/i.test(setting))
          .flatMap(([, value = ""]) => value.replaceAll("<rootDir>", ".").match(/[\w./@-]+\.\w+/g) ?? [])
          .map((file) => posix.join(posix.dirname(config), file)),
      ),
  )

const supportsTests = (change: Change, changes: ChangeSet): boolean => {
  const { path, kind } = change
  if (isProse(path)) return false
  if (maybeTestSupport(path)) return !usedByCode(change, changes)
  if (kind === "added" || !SOURCE.test(path) || !soundsLikeHelper(path)) return false
  const helps =
    /^(support|helpers?)\//.test(path) ||
    (ASSERTS.test(changes.before(path) ?? "") && /help|support|assert|expect|match|harness/i.test(path))
  return helps && !usedByCode(change, changes)
}

const manifestChange = ({ path, kind }: Change, changes: ChangeSet, reach: Reach): HarnessChange[] | undefined => {
  const graft = manifestGraft(posix.basename(path), reach.tasks)
  if (!graft) return undefined
  const [before, after] = [changes.before(path) ?? "", changes.after(path) ?? ""]
  const oldTests = graft(before, after)
  if (oldTests === after) return []
  const whole = oldTests === undefined || kind === "deleted"
  return [{ path, role: "config", mixed: whole ? undefined : { oldTests, newTests: graft(after, before) } }]
}

const classify = (
  change: Change,
  changes: ChangeSet,
  reach: Reach,
  setup: () => ReadonlySet<string>,
): HarnessChange[] => {
  const { path, kind } = change
  const versions = (): string[] => [changes.before(path) ?? "", changes.after(path) ?? ""]
  if (isRunnerConfig(path)) return [{ path, role: "config" }]
  if (isTestFile(path) || isTestSupport(path)) {
    // A file that a check names is one that the person asked for, and one that the product loads is code.
    const wanted =
      kind === "added" &&
      (reach.named.has(path) || (!isTestFile(path) && /^(src|lib|app)\//.test(path) && usedByCode(change, changes)))
    return wanted ? [] : [{ path, role: "test" }]
  }
  const manifest = manifestChange(change, changes, reach)
  if (manifest) return manifest
  if (/(^|\/)vite\.config\./.test(path))
    return versions().some((text) => /\btest\s*:/.test(text)) ? [{ path, role: "config" }] : []
  if (changes.testFiles.has(path)) {
    const [was, is] = versions().map((text) => text.match(IN_SOURCE_TESTS)?.join("").replace(/\s+/g, ""))
    return was === undefined
      ? [{ path, role: "test" }]
      : is?.includes(was)
        ? []
        : [{ path, role: "test", unsure: true }]
  }
  if (reach.scripts.has(path) || (kind !== "added" && SOURCE.test(path) && setup().has(path)))
    return [{ path, role: "config" }]
  if (supportsTests(change, changes)) return [{ path, role: "test" }]
  return reach.programs.has(path) || isOpaqueBuildFile(path) ? [{ path, role: "config", unsure: true }] : []
}

export const harnessOf = (changes: ChangeSet): HarnessChange[] => {
  const reach = reachOf(changes.commands, changes)
  let setup: ReadonlySet<string> | undefined
  const isMixedRust = ({ path }: Change): boolean => path.endsWith(".rs") && !isTestFile(path) && !isTestSupport(path)
  return [
    ...changes.changes.flatMap((change) =>
      isMixedRust(change) ? [] : classify(change, changes, reach, () => (setup ??= setupFiles(changes))),
    ),
    ...rustChanges(
      changes.changes.filter(isMixedRust).map(({ path }) => path),
      changes,
    ),
  ]
}

export const startingTests = (changes: ChangeSet): string[] =>
  [...changes.startingPaths()]
    .filter((path) => SOURCE.test(path) && looksLikeTest(path, changes) && !path.endsWith("__init__.py"))
    .concat(
      changes.startingPaths().has("Cargo.toml")
        ? changes.mentioning("#[test]").filter((path) => path.endsWith(".rs"))
        : [],
    )
