/** The commands that a plan's sections hold. */
import { CHECKING_COMMAND, EXPECTS_FAILURE, UNFIT_COMMAND } from "../../words/typed-plan.ts"
import type { Block } from "./outline.ts"

const CODE_SPAN = /(`+) ?(.+?) ?\1/g

const spansIn = (text: string): string[] => [...text.matchAll(CODE_SPAN)].map(([, , code = ""]) => code)

const linesOf = (lines: readonly string[]): string[] =>
  lines
    .map((line) => line.trim().replace(/^\$ /, ""))
    .filter((line) => !line.startsWith("#"))
    .join("\n")
    .replaceAll("\\\n", "")
    .split("\n")
    .filter(Boolean)

/** Under "Validation Commands", each item and each line of code is one. */
export const listedCommands = (block: Block): string[] => {
  if (block.kind === "item") return [spansIn(block.text)[0] ?? block.box?.text ?? block.text]
  return block.kind === "code" ? linesOf(block.lines) : []
}

export const isShell = (block: Block): boolean =>
  block.kind === "code" && /^(sh|bash|zsh|shell|console)$/.test(block.language)

const isCheck = (command: string): boolean => {
  const [program = "", ...args] = command.replace(/^cd \S+ && /, "").split(/\s+/)
  const isProgram = program.startsWith("./") || (/^[\w.-]+$/.test(program) && Bun.which(program) !== null)
  const isJustAWord = program === "test" && !/^[-!]/.test(args[0] ?? "")
  return isProgram && !isJustAWord && CHECKING_COMMAND.test(command) && !UNFIT_COMMAND.test(command)
}

/**
 * A closing "Verification" is written for a person, and may start a server or deploy. So only what plainly checks is taken.
 * `isAll` says that the block holds nothing else.
 */
export const checksIn = (block: Block): { readonly commands: readonly string[]; readonly isAll: boolean } => {
  if (block.kind === "heading") return { commands: [], isAll: false }
  const found = block.kind === "code" ? linesOf(block.lines) : spansIn(block.text)
  const needsItsSetting =
    block.kind === "code"
      ? found.some((line) => /^(cd \S+$|export |source |\. )/.test(line))
      : EXPECTS_FAILURE.test(block.text)
  const commands = needsItsSetting ? [] : found.filter(isCheck)
  return { commands, isAll: commands.length > 0 && commands.length === found.length }
}
