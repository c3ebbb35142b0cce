/** What a called program is for. Each takes a command line that starts with the program's base name. */
import { any } from "../names.ts"

export const isShell = any(/^(ba|z|da)?sh( |$)/)

export const isInterpreter = any(
  /^(sh|bash|zsh|dash|source|\.|node|bun|deno|tsx|ts-node|python[\d.]*|ruby|perl|php|Rscript|go)( |$)/,
)

export const isTaskRunner = any(
  /^(npm|pnpm|yarn|turbo|nx|lerna|run-[sp]|npm-run-all|concurrently|g?make)( |$)/,
  /^bun (?!test( |$))/,
)

/** It runs the task in packages other than the one in its folder. */
export const spansPackages = any(
  /^(turbo|nx|lerna) /,
  / (-w|-ws|-r|-F|-C|--(workspaces?|recursive|filter|prefix|cwd|dir|directory)|workspaces?)( |$)/,
)

/** It reads or moves files, and runs none of the project's code. */
export const isReader = any(
  /^(cd|echo|printf|true|exit|set|fi|done|\[+|test|e?grep|rg|ls|wc|find|cat|head|tail|awk|sed|jq|git|rm|cp|sort|tr|cut)( |$)/,
)

export const isLinter = any(
  /^(python[\d.]* -m )?(ruff|black|isort|flake8|pylint|mypy|pyright)( |$)/,
  /^(eslint|biome|oxlint|prettier|standard|xo|stylelint|shellcheck|gofmt|golangci-lint|go vet)( |$)/,
  /^cargo (clippy|fmt|check)( |$)/,
  /^(vue-)?tsc .*--noEmit/,
  // A project's own linter.
  /^((node|bun|python[\d.]*|(ba)?sh) (\S*\/)?)?([\w-]+[_-])?lint(er)?([_-][\w-]+)?\.(c?m?js|ts|py|sh)( |$)/,
)

export const isCompiler = any(/^(vue-)?tsc( |$)/)

export const runsInlineCode = any(/^(node|bun|deno|python[\d.]*|ruby|perl) (-\S+ )*(-\w*e|-[cp]|--eval|eval) /)

export const loadsAFile = any(
  /^(-r|--(require|import|preload|loader|config|config-file|setup|env-file|test-reporter|file|rcfile))$/,
)
