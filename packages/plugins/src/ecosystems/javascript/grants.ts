import { posix } from "node:path"
import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import {
  commandsIn,
  namesOrdinaryWork,
  namesShipping,
  onPath,
  type Tasks,
  taskShips,
  withArguments,
} from "../shell/grants.ts"
import { parseShell } from "../shell/parse.ts"
import { packageManager } from "./detect.ts"
import { scriptsIn } from "./manifests.ts"

const TOOLS = [
  ...["vitest", "jest", "mocha", "ava", "tap", "tape", "jasmine", "playwright test"],
  ...["tsc", "vue-tsc", "svelte-check", "esbuild", "rollup", "webpack", "tsup", "vite build", "next build"],
  ...["eslint", "biome", "oxlint", "prettier", "dprint", "stylelint", "standard", "xo"],
]
const NODE = ["-e", "-p", "--eval", "--print", "--input-type=module", "--test", "--check", "--version"]
const STARTS = ["start", "dev"]
const TEST_FOLDERS = ["test", "tests", "spec"]

const programOf = (command: string): string => command.split(" ")[0] ?? ""

const ordinaryScripts = (scripts: Readonly<Record<string, string>>): string[] => {
  const names = Object.keys(scripts)
  const tasks: Tasks = {
    bodiesOf: (name) => [`pre${name}`, name, `post${name}`].flatMap((one) => scripts[one] ?? []),
    calledBy: ([program = "", ...words]) =>
      /^(npm|pnpm|yarn|bun|run-[sp]|npm-run-all|concurrently|turbo)$/.test(program)
        ? names.filter((name) => words.some((word) => new Bun.Glob(word.replace(/^npm:/, "")).match(name)))
        : [],
  }
  const runsOnlyTools = (name: string): boolean =>
    tasks
      .bodiesOf(name)
      .flatMap(commandsIn)
      .every((words) => TOOLS.some((tool) => `${words.join(" ")} `.startsWith(`${tool} `)))
  return names.filter(
    (name) =>
      /^[\w:.-]+$/.test(name) &&
      (namesOrdinaryWork(name) || STARTS.includes(name) || (runsOnlyTools(name) && !namesShipping(name))) &&
      !taskShips(name, tasks),
  )
}

/** `node --import tsx --test`, where a script runs the tests so: one file needs the same flags. */
const nodeTestIn = (body: string): string[] =>
  parseShell(body).commands.flatMap(({ words }) => {
    const start = words.slice(0, words.indexOf("--test") + 1)
    return start[0] === "node" && start.every((word) => /^[\w@/.=-]+$/.test(word ?? "")) ? start.join(" ") : []
  })

export const grants = (project: ProjectFiles): string[] => {
  const { has, holds, nearest, read } = project
  if (!has("package.json") && !holds(/\.[cm]?[jt]sx?$/)) return []
  const [manager, scripts] = [packageManager(project), scriptsIn(read("package.json"))]
  const names = ordinaryScripts(scripts)
  const runs = names.flatMap((name) => [
    `npm run ${name}`,
    ...(name === "test" || name === "start" ? [`npm ${name}`] : []),
    ...(manager === "npm" ? [] : [`${manager} run ${name}`, `${manager} ${name}`]),
  ])
  // `npx` would download a tool that is not installed.
  const tools = [...TOOLS, "tsx -e", "tsx --test"].flatMap((tool) => {
    const installed = nearest(`node_modules/.bin/${programOf(tool)}`)
    if (!installed) return onPath(programOf(tool)) ? [tool] : []
    const path = `${posix.dirname(installed)}/${tool}`
    const own = { pnpm: ["pnpm exec", "pnpm"], yarn: ["yarn"], bun: ["bunx"] }[manager] ?? []
    return [...["npx", ...own].map((runner) => `${runner} ${tool}`), path, `./${path}`, tool]
  })
  return [
    ...withArguments([
      ...runs,
      ...tools,
      ...NODE.map((flag) => `node ${flag}`),
      ...names.flatMap((name) => nodeTestIn(scripts[name] ?? "")),
      ...(manager === "bun" ? ["bun test", "bun -e"] : []),
      ...["npm pkg", "npm ls"],
    ]),
    // With no file, the snippet comes on stdin.
    ...["node", "node -"],
    ...TEST_FOLDERS.filter((folder) => has(folder)).map((folder) => `node ${folder}/*`),
  ]
}

export const denoGrants = ({ has }: ProjectFiles): string[] =>
  has("deno.json", "deno.jsonc")
    ? withArguments(["test", "check", "lint", "fmt", "eval"].map((one) => `deno ${one}`))
    : []
