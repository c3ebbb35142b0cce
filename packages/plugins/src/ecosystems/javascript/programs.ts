import type { ProgramCall, ProgramEffect } from "@hermes-loop/core/plugin/program.ts"
import { pathIn, readArguments } from "../arguments.ts"
import { packageScripts } from "./package-scripts.ts"

const LOADS = /^(-r|--(require|import|preload|loader|experimental-loader|env-file|test-reporter|config))$/
const INLINE = /^(-[ep]|-pe|--(eval|print))$/
const VALUED = new RegExp(`${LOADS.source}|${INLINE.source}|^(-[Ct]|--(input-type|conditions|test-name-pattern|cwd))$`)
const LINTER = /^(eslint|biome|oxlint|prettier|standard|xo|stylelint|knip|dprint)$/
const WRAPPER_VALUED = /^(-[prxnoe]|--(package|reporter|exclude|include|lines|branches|functions|statements))$/

/** Node can leave the extension out. */
const spellings = (file: string): string[] => ["", ".js", ".ts", ".cjs", ".mjs"].map((extension) => file + extension)

const interpreter = ({ program, args, env }: ProgramCall): ProgramEffect => {
  const own = args.filter((word, at) => !(at === 0 && word === "run" && /^(bun|deno)$/.test(program)))
  const { operands, has, values } = readArguments(own, VALUED, "first")
  const [first = "-", second] = operands
  const loads = [...values(LOADS), ...readArguments(env.NODE_OPTIONS?.split(" ") ?? [], VALUED).values(LOADS)].flatMap(
    spellings,
  )
  const inline = program === "deno" && first === "eval" ? second : values(INLINE)[0]
  if (has(/^(-c|--check)$/) || (program === "deno" && /^(lint|fmt|check)$/.test(first)))
    return { does: "lints", reads: operands }
  if (has(/^--test$/) || (first === "test" && /^(bun|deno)$/.test(program))) return { loads: [...loads, ...operands] }
  return inline === undefined ? { loads, runs: spellings(first) } : { loads, inline }
}

/** `bun X` is a package script or an installed tool, unless X is a file or Bun's own runner. */
const bunRunsAFile = ({ args, folder, project }: ProgramCall): boolean => {
  const { operands, has } = readArguments(args, VALUED)
  const target = operands.find((word, at) => at > 0 || word !== "run") ?? ""
  const isFile = /\.[cm]?[jt]sx?$|^[./\0]/.test(target) || project.paths.has(pathIn(folder, target))
  return (operands[0] === "test" && !has(/^(-F|--filter)$/)) || has(INLINE) || isFile
}

export const programs = (call: ProgramCall): ProgramEffect | undefined => {
  const { program, args } = call
  const isScript = program === "node" ? args.includes("--run") : program === "bun" && !bunRunsAFile(call)
  if (/^(node|bun|deno|tsx|ts-node|zx)$/.test(program)) return isScript ? packageScripts(call) : interpreter(call)
  if (/^(npx|pnpx|bunx|corepack|cross-env|c8|nyc|dotenv)$/.test(program)) {
    const { operands, values } = readArguments(args, new RegExp(`${WRAPPER_VALUED.source}|^(-c|--call)$`), "first")
    const [script] = program === "npx" ? values(/^(-c|--call)$/) : []
    const [tool = "", ...rest] = operands
    return script ? { script } : { starts: [{ words: [tool.replace(/(?<=.)@[\w.^~]+$/, ""), ...rest] }] }
  }
  const { operands, has } = readArguments(args, /^(-[cp]|--(config|project))$/)
  if (LINTER.test(program)) return { does: "lints", reads: operands }
  if (/^(vue-)?tsc$/.test(program)) return { does: has(/^--noEmit$/) ? "lints" : "compiles", reads: operands }
  return packageScripts(call)
}
