import type { ProgramCall, ProgramEffect } from "@hermes-loop/core/plugin/program.ts"
import { pathIn, readArguments } from "../arguments.ts"

const LINTER =
  /^(ruff|black|isort|flake8|pylint|mypy|pyright|ty|pyflakes|pycodestyle|pydocstyle|bandit|py_compile|compileall|json\.tool)$/
const MANAGER = /^(uv|poetry|pipenv|pdm|hatch|rye|pixi|conda)$/
const MANAGER_VALUED = /^(-[npC]|--(with(-\w+)?|python|extra|group|package|project|directory|name|from|env-file))$/

const python = (call: ProgramCall): ProgramEffect => {
  const { args, folder, project } = call
  // The interpreter's own options end with `-m` or `-c`.
  const last = args.findIndex(
    (word, at) => /^-[A-Za-z]*[mc]$/.test(word) || (!word.startsWith("-") && !/^-[WX]$/.test(args[at - 1] ?? "")),
  )
  const [word = "-", value = "", ...rest] = last < 0 ? [] : args.slice(last)
  if (!word.startsWith("-") || word === "-") return { runs: [word, `${word}/__main__.py`] }
  if (word.endsWith("c")) return { inline: value }
  const path = value.replaceAll(".", "/")
  const own = [`${path}.py`, `${path}/__main__.py`].flatMap((file) => [file, `src/${file}`])
  return own.some((file) => project.paths.has(pathIn(folder, file)))
    ? { runs: own }
    : { starts: [{ words: [value, ...rest] }] }
}

export const programs = (call: ProgramCall): ProgramEffect | undefined => {
  const { program, args } = call
  if (/^(python|pypy)[\d.]*$/.test(program)) return python(call)
  if (LINTER.test(program)) return { does: "lints", reads: readArguments(args, /^--(config(-file)?|rcfile)$/).operands }
  if (program === "coverage" && args[0] === "run")
    return python({
      ...call,
      args: args
        .slice(1)
        .filter((word, at) => !/^--(source|include|omit|rcfile)$/.test(args[at] ?? "") && word !== "--"),
    })
  if (program !== "uvx" && !(MANAGER.test(program) && args.includes("run"))) return undefined
  const { operands } = readArguments(args.slice(args.indexOf("run") + 1), MANAGER_VALUED, "first")
  const folder = readArguments(args, MANAGER_VALUED).values(/^(-C|--directory)$/)[0]
  const isModule = args.slice(0, args.length - operands.length).includes("-m")
  return { starts: [{ words: isModule ? ["python", "-m", ...operands] : operands, folder }] }
}
