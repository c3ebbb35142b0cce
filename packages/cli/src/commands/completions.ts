import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import * as Completions from "effect/cli/Completions"
import * as Effect from "effect/Effect"
import { COMMANDS } from "../args/commands.ts"
import { FLAGS, type Flag, type FlagName, NEGATABLE, spelled } from "../args/flags.ts"
import { flagsOf } from "../args/parse.ts"
import { HELP_PAGES } from "../args/topics.ts"
import type { Command } from "../command.ts"
import { inLanguage } from "../terminal/language.ts"
import { print, printJson } from "../terminal/output.ts"
import { completionsTakeNoProject, needsShell } from "../words/errors/usage.ts"
import { FLAG_HELP } from "../words/flags.ts"
import { summaryOf } from "../words/help.ts"

const SHELLS = ["bash", "zsh", "fish"] as const

/** A value's name in the help says how to complete it: `a|b` is a choice. */
const typeOf = (value: string): Completions.ArgumentType => {
  if (/^[a-z-]+(\|[a-z-]+)+$/.test(value)) return { _tag: "Choice", values: value.split("|") }
  return /PATH|SPEC|DIR/.test(value)
    ? { _tag: "Path", pathType: value === "DIR" ? "directory" : "file" }
    : { _tag: "String" }
}

const flagDescriptor = (name: FlagName): Completions.FlagDescriptor => {
  const { value, repeats, short }: Flag = FLAGS[name]
  return {
    name: spelled(name),
    aliases: short ? [short] : [],
    description: inLanguage(FLAG_HELP[name]),
    type: value ? typeOf(value) : { _tag: "Boolean" },
    repeatable: repeats,
    negation: NEGATABLE.includes(name) ? undefined : false,
  }
}

export const completions: Command = ({ operands: [typed], flags }) => {
  const shell = SHELLS.find((name) => name === typed)
  if (!shell) return Effect.fail(new UsageError(needsShell(SHELLS.join(", "))))
  if (flags.projectDir !== undefined) return new UsageError(completionsTakeNoProject())
  const shown = Object.entries(COMMANDS).filter(([, { hidden }]) => !hidden)
  const pages = [...HELP_PAGES, ...shown.map(([name]) => name)].join("|")
  const subcommands = [...shown, ["help", { operands: [pages], flags: [] }] as const].map(([name, spec]) => ({
    name,
    description: inLanguage(summaryOf(name)),
    flags: flagsOf(spec).map(flagDescriptor),
    arguments: spec.operands.map((operand) => ({
      name: operand.replace(/\W/g, ""),
      description: undefined,
      required: false,
      variadic: false,
      type: typeOf(operand),
    })),
    subcommands: [],
  }))
  const script = Completions.generate("hermes-loop", shell, {
    name: "hermes-loop",
    description: undefined,
    flags: [],
    arguments: [],
    subcommands,
  })
  if (flags.json) printJson({ shell, script })
  else print(script)
  return Effect.succeed(0)
}
