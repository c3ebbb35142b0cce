/** What a check's command is for, and how to run it without its lint steps. */
import type { Purpose, Unlinted } from "@hermes-loop/core/plugin/toolchain.ts"
import { edited } from "../../ecosystems/edits.ts"
import { shellTree } from "../../ecosystems/shell/parse.ts"
import { looksLikeTest, type Project } from "../project.ts"
import { atStart, isShellScript } from "../reading.ts"
import { reachOf } from "./follow.ts"

/** The starting files that hold tests. */
export const testSources = (project: Project): string[] =>
  project.once("test sources", () => {
    const sources = [...project.startingPaths()].filter(project.isSource)
    const marks = new Set(sources.flatMap((path) => project.languageOf(path)?.inlineTestMark ?? []))
    const inline = [...marks].flatMap(project.mentioning).filter(project.isSource)
    return [...sources.filter((path) => looksLikeTest(path, project) && !/(^|\/)__\w+__\.\w+$/.test(path)), ...inline]
  })

const findPurpose = (command: string, project: Project): Purpose => {
  const { tools: all, scripts, undecided, products } = reachOf(command, project)
  const tools = all.filter(({ building }) => !building)
  const running = tools.filter(({ does }) => does === "runs")
  // npm's placeholder and its like only print and fail.
  const isStub = tools.length > 0 && tools.every(({ words }) => /^(echo|exit|true|false)$/.test(words[0] ?? ""))
  if (running.length === 0 && !isStub) return "inspects"

  const existed = (path: string): boolean =>
    [...project.startingPaths()].some((old) => `${old}/`.startsWith(`${path}/`))
  const isNew = (path: string): boolean =>
    project.changes.some((change) => `${change.path}/`.startsWith(`${path}/`)) && !existed(path)
  if (running.length > 0 && running.every(({ paths }) => paths.some(isNew))) return "awaits"
  const judged = scripts.size + undecided.size + products.size > 0 || tools.some(({ inline }) => inline !== undefined)
  return judged || testSources(project).length > 0 ? "tests" : "untested"
}

export const purposeOf = (command: string, project: Project): Purpose =>
  project.once(`purpose ${command}`, () => findPurpose(command, project))

/** Each step that only lints becomes `true`, where it stands alone, in a chain of `&&`, or last after `||`. */
export const withoutLintSteps = (script: string, project: Project): string => {
  const steps = shellTree(script).commands.flatMap(({ command }) =>
    command.type !== "AndOr"
      ? [command]
      : command.operators.includes("||")
        ? command.commands.slice(-1)
        : command.commands,
  )
  const linting = steps.filter(({ type, pos, end }) => {
    const reach = type === "Command" ? reachOf(script.slice(pos, end), project) : undefined
    return reach?.tools.length === 1 && reach.tools[0]?.does === "lints"
  })
  return edited(
    script,
    linting.map(({ pos, end }) => ({ start: pos, end, replacement: "true" })),
  )
}

export const withoutLinters = (project: Project): Unlinted => {
  const rewrite = (script: string): string => withoutLintSteps(script, project)
  const reaches = project.commands.map((command) => reachOf(command, project))
  const paths = new Set(reaches.flatMap(({ tasks, scripts }) => [...tasks.keys(), ...scripts]))
  const files = [...paths].flatMap((path): [string, string][] => {
    const text = project.after(path) ?? ""
    const rewritten = isShellScript(atStart(path, project))
      ? rewrite(text)
      : project.manifestOf(path)?.withScripts?.(text, rewrite)
    return rewritten === undefined || rewritten === text ? [] : [[path, rewritten]]
  })
  return { command: rewrite, files }
}
