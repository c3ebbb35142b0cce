/** Follows the checks' commands through package scripts, Makefiles and shell scripts, as they were at the start. */
import { posix } from "node:path"
import type { ChangeSet } from "hermes-loop/core"
import { makeRule, scriptsIn } from "./manifests.ts"

export interface Reach {
  /** Package scripts and make targets that the checks run. */
  readonly tasks: ReadonlySet<string>
  /** Files that the checks run as scripts or load as settings. */
  readonly scripts: ReadonlySet<string>
  /** Files that the checks run, which may as well be the program under test. */
  readonly programs: ReadonlySet<string>
  /** Every word that could be a path. */
  readonly named: ReadonlySet<string>
  /** The tools that are finally called. */
  readonly tools: readonly string[]
}

interface Simple {
  readonly words: readonly string[]
  /** Its output is piped, redirected or captured, so something else judges it. */
  readonly observed: boolean
}

const TOKEN = /(?:\\.|'[^']*'|"(?:\\.|[^"\\$]|\$(?!\())*"|\d?[<>]&\d|[^\s;&|()`'"\\])+|\|\||&&|[;&|()`\n]/gs
const PREFIX =
  /^(\w+=.*|if|then|else|elif|do|while|!|\{|exec|env|time|command|npx|bunx|cross-env|timeout|nice|c8|nyc|\d+[smh]?|-.*)$/s
const INTERPRETER = /^(sh|bash|zsh|dash|source|\.|node|bun|deno|tsx|ts-node|python[\d.]*|ruby|perl|php|Rscript|go)$/
const TASK_RUNNER = /^(npm|pnpm|yarn|bun|turbo|nx|lerna|run-[sp]|npm-run-all|concurrently|make|gmake)$/
const LOADS_A_FILE =
  /^(-r|--(require|import|preload|loader|config|config-file|setup|env-file|test-reporter|file|rcfile))$/
const READER =
  /^(cd|echo|printf|true|exit|set|fi|done|\[+|test|e?grep|rg|ls|wc|find|cat|head|tail|awk|sed|jq|git|rm|cp)( |$)/
const LINTER =
  /^((python[\d.]* -m )?(ruff|black|isort|flake8|pylint|mypy|pyright)|eslint|biome|oxlint|prettier|(vue-)?tsc|stylelint|shellcheck|gofmt|golangci-lint|go vet|cargo (clippy|fmt|check))( |$)/
const CHECKING =
  /test|check|verif|valid|spec|lint|assert|smoke|e2e|accept|grade|judge|measure|bench|(^|[/_-])(ci|qa|run)([/._-]|$)/i
const PRODUCT = /^(src|lib|app|bin|cmd|pkg)\/|(^|\/)(main|index|app|cli|server|build|install|setup)\.\w+$/
/** Making the product is the code's business, unless that is all the check does. */
const BUILDING = /^(pre|post)?(build|compile|bundle|generate|codegen|all)\b/

const simpleCommands = (script: string): Simple[] => {
  const commands: Simple[] = []
  let [words, captured]: [string[], boolean] = [[], false]
  for (const token of [
    ...(script
      .replace(/(^|\s)#.*/g, "")
      .replace(/\\\n/g, " ")
      .match(TOKEN) ?? []),
    ";",
  ]) {
    if (!/^([;&|()`\n]|\|\||&&)$/.test(token)) {
      words.push(token.replace(/\\(.)|['"]/g, "$1"))
      continue
    }
    const start = words.findIndex((word) => !PREFIX.test(word))
    const options = words
      .slice(0, Math.max(0, start))
      .flatMap((word) => (/^NODE_OPTIONS=/.test(word) ? word.slice(13).split(" ") : []))
    if (start >= 0) commands.push({ words: [...words.slice(start), ...options], observed: captured || token === "|" })
    captured = token === "(" && words.at(-1)?.endsWith("$") === true
    words = []
  }
  return commands
}

export const reachOf = (commands: readonly string[], { before, startingPaths }: ChangeSet): Reach => {
  const reach = {
    tasks: new Set<string>(),
    scripts: new Set<string>(),
    programs: new Set<string>(),
    named: new Set<string>(),
    tools: [] as string[],
  }
  const followed = new Set<string>()

  const followTask = (tool: string, task: string, folder: string, alone: boolean): boolean => {
    const scripts = scriptsIn(before(posix.join(folder, "package.json")))
    const rule = /make$/.test(tool) ? makeRule(before(posix.join(folder, "Makefile")) ?? "", task) : undefined
    const [needs = "", ...recipe] = rule?.replace(/^[^:]*:+/, "").split("\n") ?? []
    const body = rule
      ? [`make ${needs}`, ...recipe.map((line) => line.replace(/^\t[@-]*/, ""))]
      : [`pre${task}`, task, `post${task}`].flatMap((name) => scripts[name] ?? [])
    if (BUILDING.test(task) && !alone) return body.length > 0
    for (const name of [`pre${task}`, task, `post${task}`]) reach.tasks.add(name)
    if (followed.size < followed.add(`${folder} ${task}`).size) follow(body.join("\n"), folder, "task")
    return body.length > 0
  }

  const follow = (script: string, from: string, level: "check" | "task" | "script"): void => {
    let folder = from
    const all = simpleCommands(script)
    for (const { words, observed } of all) {
      const pathOf = (word: string): string =>
        posix.join(folder, word.replace(/^\$\{?\w+\}?\//, "").replace(/::.*/, ""))
      const [first = "", ...args] = words.flatMap((word) => (/^--[\w-]+=/.test(word) ? word.split(/=(.*)/s, 2) : word))
      const tool = posix.basename(first)
      if (tool === "cd") folder = pathOf(args[0] ?? ".")
      for (const word of [first, ...args]) reach.named.add(pathOf(word))
      const loaded = READER.test(tool) ? [] : args.filter((_, index) => LOADS_A_FILE.test(args[index - 1] ?? ""))
      for (const path of loaded.map(pathOf)) if (startingPaths().has(path)) reach.scripts.add(path)
      if (/^(ba|z|da)?sh$/.test(tool) && args[0] === "-c") follow(args[1] ?? "", folder, level)

      const operands = args.filter((word) => !word.startsWith("-") && !loaded.includes(word))
      const file = [first, ...(INTERPRETER.test(tool) ? operands.slice(0, 2) : [])]
        .map(pathOf)
        .find((path) => startingPaths().has(path))
      const isTask = TASK_RUNNER.test(tool) && !file && !(tool === "bun" && args[0] === "test")
      const tasks = isTask
        ? operands
            .map((word) => (word === "t" ? "test" : word))
            .filter((word) => !/^(run|run-script|exec|x)$/.test(word))
        : []
      const found = tasks.filter((task) => followTask(tool, task, folder, level === "check" && all.length === 1))
      if (found.length === 0 && !(tool === "make" && args.length === 0)) reach.tools.push([tool, ...args].join(" "))
      if (!file) continue

      const shell = /\.(ba|z)?sh$/.test(file) || /^#!.*\b(ba|z|da)?sh\b/.test(before(file) ?? "")
      const judges = CHECKING.test(posix.basename(file))
        ? !/^(src|lib)\//.test(file) || shell
        : level !== "script" && !observed && !PRODUCT.test(file) && (shell || /^(scripts?|tools|ci|\.\w+)\//.test(file))
      const sourced = tool === "source" || tool === "."
      if (judges || sourced) reach.scripts.add(file)
      else if (!observed && level !== "script") reach.programs.add(file)
      if ((judges || sourced) && shell && followed.size < followed.add(file).size)
        follow(before(file) ?? "", folder, "script")
    }
  }

  for (const command of commands) follow(command, ".", "check")
  return reach
}

export const onlyInspects = (command: string, changes: ChangeSet): boolean =>
  reachOf([command], changes).tools.every((tool) => READER.test(tool) || LINTER.test(tool))
