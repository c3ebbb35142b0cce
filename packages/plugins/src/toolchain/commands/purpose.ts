/** What a check's command is for, and how to run it without its lint steps. */
import { posix } from "node:path"
import type { ChangeSet, Purpose, Unlinted } from "hermes-loop/core"
import { MAKEFILES } from "../grafts/makefile.ts"
import { withScripts } from "../grafts/manifests.ts"
import { testSources } from "../references.ts"
import { reachOf, type Tool } from "./reach.ts"
import { isShellScript } from "./scripts.ts"
import { simpleCommands } from "./shell.ts"
import { isCompiler, isLinter, isReader, runsInlineCode } from "./tools.ts"

const inspects = ({ line }: Tool): boolean => isReader(line) || isLinter(line) || isCompiler(line)

export const purposeOf = (command: string, changes: ChangeSet): Purpose => {
  const { tools, scripts, programs } = reachOf([command], changes)
  const running = tools.filter((tool) => !inspects(tool))
  const hasTests = testSources(changes).length > 0
  // npm's placeholder and its like only print and fail.
  const isStub = tools.length > 0 && tools.every(({ line }) => /^(echo|exit|true|false)\b/.test(line))
  if (running.length === 0 && !isStub) return "inspects"

  const existed = (path: string): boolean =>
    [...changes.startingPaths()].some((old) => `${old}/`.startsWith(`${path}/`))
  const isNew = (path: string): boolean =>
    changes.changes.some((change) => `${change.path}/`.startsWith(`${path}/`)) && !existed(path)
  if (running.length > 0 && running.every(({ paths }) => paths.some(isNew))) return "awaits"
  const judged = scripts.size + programs.size > 0 || tools.some(({ line }) => runsInlineCode(line))
  return hasTests || judged ? "tests" : "untested"
}

const lintsOnly = (step: string): boolean => {
  const [only, other] = simpleCommands(step)
  if (!only || other || /[;|(){}`\\]|^\s*(if|while|!)\s/.test(step)) return false
  const [first = "", ...args] = only.words
  return isLinter([posix.basename(first), ...args].join(" "))
}

/** Each step of a `&&` chain that only lints becomes `true`. */
export const withoutLintSteps = (script: string): string =>
  script.replace(/(^\t[@-]*|^|&&)((?:(?!&&).)+)/gm, (all, lead: string, step: string) =>
    lintsOnly(step) ? `${lead} true ` : all,
  )

export const withoutLinters = (changes: ChangeSet): Unlinted => {
  const { scripts } = reachOf(changes.commands, changes)
  const rewritten = (path: string, rewrite: (text: string) => string): [string, string][] => {
    const text = changes.after(path)
    return text === undefined || rewrite(text) === text ? [] : [[path, rewrite(text)]]
  }
  const shellScripts = [...scripts].filter((path) => isShellScript(path, changes.before(path) ?? ""))
  return {
    command: withoutLintSteps,
    files: [
      ...rewritten("package.json", (text) => withScripts(text, withoutLintSteps)),
      ...[...MAKEFILES, ...shellScripts].flatMap((path) => rewritten(path, withoutLintSteps)),
    ],
  }
}
