/** Package managers and task runners: the scripts behind a call. */
import { posix } from "node:path"
import type { ProgramCall, ProgramEffect, Task } from "@hermes-loop/core/plugin/program.ts"
import { quote } from "../../runners/quote.ts"
import { pathIn, readArguments } from "../arguments.ts"
import { scriptsIn } from "./manifests.ts"

const MOST_PACKAGES = 200
const VALUED = /^(-[wFCtp]|--(workspace|filter|prefix|cwd|dir|scope|targets?|projects?|workspace-concurrency))$/
const SPANS = /^(-[wrF]|-ws|--(workspaces?|recursive|filter))$/

const allManifests = ({ project }: ProgramCall): string[] =>
  [...project.paths].filter((path) => posix.basename(path) === "package.json").slice(0, MOST_PACKAGES)

const nearestManifest = (folder: string, call: ProgramCall): string => {
  const here = posix.join(folder, "package.json")
  return call.project.paths.has(here) || posix.dirname(folder) === folder
    ? here
    : nearestManifest(posix.dirname(folder), call)
}

const tasksIn = (file: string, names: readonly string[], args: readonly string[], call: ProgramCall): Task[] => {
  const scripts = scriptsIn(call.project.read(file))
  const matching = (name: string): string[] => {
    if (/^\/.+\/$/.test(name))
      return Object.keys(scripts).filter((script) => script.includes(name.replace(/[^\w:-]/g, "")))
    return name.includes("*") ? Object.keys(scripts).filter((script) => new Bun.Glob(name).match(script)) : [name]
  }
  return names.flatMap(matching).map((name) => {
    const own = Object.hasOwn(scripts, name) ? [scripts[name], ...args.map(quote)].join(" ") : undefined
    const steps = [scripts[`pre${name}`], own, scripts[`post${name}`]].filter((step) => step !== undefined)
    return { name, file, folder: posix.dirname(file), steps }
  })
}

const packageManager = (call: ProgramCall): ProgramEffect => {
  const { program, args } = call
  const { operands, has, values } = readArguments(args, program === "pnpm" ? /^(-[FC]|--(filter|dir))$/ : VALUED)
  const folder = values(/^(-C|--(prefix|cwd|dir))$/)[0] ?? "."
  const [first] = operands
  const words = operands
    .slice(first === "workspace" ? 2 : first === "workspaces" ? 1 : 0)
    .filter((word) => word !== "foreach")
  const [action = "", ...rest] = words
  const after = (word: string): string[] => args.slice(args.indexOf(word) + 1).filter((one) => one !== "--")
  if (/^(exec|x|dlx)$/.test(action)) return { starts: [{ words: after(action), folder }] }
  if (/^(install|i|ci|add|audit|ls|outdated|pack|)$/.test(action)) return {}

  const typed = /^run(-script)?$/.test(action) ? (rest[0] ?? "") : action
  const spans = has(SPANS) || /^workspaces?$/.test(first ?? "")
  const files = spans ? allManifests(call) : [nearestManifest(pathIn(call.folder, folder), call)]
  const passed = program === "npm" ? (args.includes("--") ? args.slice(args.indexOf("--") + 1) : []) : after(typed)
  const tasks = files.flatMap((file) => tasksIn(file, [/^(t|tst)$/.test(typed) ? "test" : typed], passed, call))
  const isScript = program === "npm" || typed === "test" || tasks.some(({ steps }) => steps.length > 0)
  if (!isScript) return { starts: [{ words: [typed, ...after(typed)], folder }] }
  // npm and Bun go on to the next package after a failure.
  return { tasks, inSequence: /^(pnpm|yarn)$/.test(program) && !has(/^--no-bail$/) }
}

const acrossPackages = (call: ProgramCall): ProgramEffect => {
  const { operands, has, values } = readArguments(call.args, VALUED)
  const typed = [...operands, ...values(/^(-t|--targets?)$/)].flatMap((word) => [word, ...word.split(/[,:#]/)])
  const found = allManifests(call).flatMap((file) => tasksIn(file, [...new Set(typed)], [], call))
  const tasks = found.filter(({ steps }) => steps.length > 0)
  const inSequence = call.program === "nx" ? has(/^--nx-?[bB]ail$/) : !has(/^--(continue|no-bail)$/)
  return { tasks, inSequence }
}

export const packageScripts = (call: ProgramCall): ProgramEffect | undefined => {
  const { program, args } = call
  if (/^(npm|pnpm|yarn|bun)$/.test(program)) return packageManager(call)
  if (/^(turbo|nx|lerna)$/.test(program)) return acrossPackages(call)
  const { operands, has } = readArguments(args, /^(-[ncp]|--(names|prefix|prefix-colors|success))$/)
  if (program === "concurrently")
    return { script: operands.map((one) => `(${one.replace(/^npm:/, "run-p ")})`).join("\n") }
  if (!/^(run-[sp]|npm-run-all2?|node)$/.test(program)) return undefined
  const names = readArguments(args).operands.map((one) => one.split(" ")[0] ?? one)
  const tasks = tasksIn(nearestManifest(call.folder, call), names, [], call)
  return { tasks, inSequence: !has(/^(-c|--continue-on-error)$/) }
}
