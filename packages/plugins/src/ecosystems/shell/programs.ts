/** The shells, and the small programs that scripts are made of. */
import { posix } from "node:path"
import type { ProgramCall, ProgramEffect } from "@hermes-loop/core/plugin/program.ts"
import { pathIn, ROOT, readArguments } from "../arguments.ts"
import { filesUnder, find, wildcard, xargs } from "./find.ts"

/** Programs that start another: the options that take a value, and how many operands come before the command. */
const WRAPPERS = new Map<string, readonly [valued?: RegExp, operands?: number]>([
  ["env", [/^(-[uCS]|--(unset|chdir))$/]],
  ["timeout", [/^(-[ks]|--(kill-after|signal))$/, 1]],
  ["nice", [/^-n$/]],
  ["time", [/^-[fo]$/]],
  ["stdbuf", [/^-[ioe]$/]],
  ["flock", [/^-[wE]$/, 1]],
  ["xvfb-run", [/^-[nsefp]$/]],
  ...["exec", "command", "nohup", "setsid"].map((name): [string, []] => [name, []]),
])

const READS = /^(cat|head|tail|wc|sort|uniq|tr|cut|stat|du|file|nl|tac|rev|awk|sed|jq|yq|sha\d+sum|md5sum)$/
const LOOKS_AT_NOTHING =
  /^(:|true|false|exit|return|shift|trap|wait|unset|popd|sleep|seq|date|mktemp|mkdir|rmdir|touch|chmod|rm|cp|mv|ln|tee|which|type)$/

const printing = (prints: readonly string[]): ProgramEffect => ({ does: "inspects", prints })

const shell = ({ args, input }: ProgramCall): ProgramEffect => {
  const { operands, has } = readArguments(args, /^-\w*o$/, "first")
  const [first, ...rest] = operands
  if (has(/^-\w*n/)) return { does: "lints", reads: operands }
  const strict = has(/^-[a-z]*e/) ? "set -e\n" : ""
  if (has(/^-[a-z]*c/)) return { script: strict + (first ?? "").replace(/\$\{?(\d)\}?/g, (all, n) => rest[n] ?? all) }
  return first === undefined && input ? { script: strict + input.join(" ") } : { runs: [first ?? "-"] }
}

const grep = ({ args }: ProgramCall): ProgramEffect => {
  const { operands, has, values } = readArguments(args, /^-([a-zA-Z]*[ef]|[ABCmgt])$|^--(regexp|file|glob)$/)
  const files = operands.slice(has(/^-[a-zA-Z]*[ef]$|^--(regexp|file)$/) ? 0 : 1)
  const reads = files.length === 0 && has(/^-\w*[rR]/) ? ["."] : files
  return { does: "inspects", reads, compares: values(/^-[a-zA-Z]*f$|^--file$/) }
}

const git = (call: ProgramCall): ProgramEffect => {
  const [action, ...rest] = readArguments(call.args, /^-[Cc]$/).operands
  if (call.args.includes("--show-toplevel")) return printing([ROOT])
  if (action !== "ls-files") return { does: "inspects", reads: action === "grep" ? ["."] : [] }
  const patterns = rest.map(wildcard)
  return printing([
    ...filesUnder(rest.length > 0 ? rest : ["."], call),
    ...filesUnder(["."], call).filter((path) => patterns.some((one) => one.test(path))),
  ])
}

export const programs = (call: ProgramCall): ProgramEffect | undefined => {
  const { program, args, folder } = call
  const wrapper = WRAPPERS.get(program)
  if (wrapper) {
    const { operands, has, values } = readArguments(args, wrapper[0], "first")
    if (program === "command" && has(/^-[vV]$/)) return printing([])
    const words = [...values(/^-S$/).flatMap((line) => line.split(" ")), ...operands.slice(wrapper[1])]
    return { starts: [{ words, folder: values(/^(-C|--chdir)$/)[0] }] }
  }
  if (/^(ba|z|da|k|a)?sh$/.test(program)) return shell(call)
  if (/^([ef]?grep|rg)$/.test(program)) return grep(call)
  const { operands, has, values } = readArguments(args)
  if (READS.test(program)) {
    const scripted = /^(awk|sed|jq)$/.test(program) ? readArguments(args, /^-f$/).values(/^-f$/) : []
    const sums = program.endsWith("sum") && has(/^(-c|--check)$/) ? operands : []
    const reorders = /^(sort|uniq|tac)$/.test(program) && operands.length === 0
    return {
      does: "inspects",
      reads: operands,
      loads: [...scripted, ...sums],
      prints: reorders ? call.input : undefined,
    }
  }
  if (LOOKS_AT_NOTHING.test(program)) return { does: "inspects" }
  switch (program) {
    case "source":
    case ".":
      return { runs: args.slice(0, 1) }
    case "eval":
      return { script: args.join(" ") }
    case "find":
      return find(call)
    case "xargs":
      return xargs(call)
    case "git":
      return git(call)
    case "test":
    case "[":
      return { does: "inspects", reads: operands, compares: [] }
    case "diff":
    case "cmp":
    case "comm":
      return { does: "inspects", compares: [...operands, ...values(/^--(from|to)-file$/)] }
    case "echo":
      return printing(operands)
    case "ls":
      return { ...printing(operands), reads: operands }
    case "printf":
      return printing(operands.length > 1 ? operands.slice(1) : operands)
    case "dirname":
      return printing(operands.map(posix.dirname))
    case "pwd":
    case "realpath":
    case "readlink":
      return printing([posix.join(ROOT, pathIn(folder, operands[0] ?? "."))])
    case "bats":
      return { loads: operands }
    case "shellcheck":
      return { does: "lints", reads: operands }
    default:
      return undefined
  }
}
