import type { ProgramCall, ProgramEffect, Task } from "@hermes-loop/core/plugin/program.ts"
import { pathIn, readArguments } from "../arguments.ts"
import { expanded, MAKEFILES, type Makefile, makes, parseMakefile, type Rule } from "./parse.ts"

interface Part {
  readonly file: string
  readonly makefile: Makefile
}

/** A Makefile with those that it includes. */
const partsOf = (first: string, folder: string, { project }: ProgramCall): Part[] => {
  const files = new Set([first])
  const parts: Part[] = []
  for (const file of files) {
    const makefile = parseMakefile(project.read(file) ?? "")
    parts.push({ file, makefile })
    for (const { files: named } of makefile.includes)
      for (const one of expanded(named, makefile).split(/\s+/)) files.add(pathIn(folder, one))
  }
  return parts
}

const recipeOf = (rule: Rule, target: string, all: Makefile): string[] => {
  const needs = expanded(rule.needs, all).split(/\s+/)
  const automatic: Record<string, string | undefined> = { "@": target, "<": needs[0], "^": needs.join(" "), $: "$$" }
  return rule.recipe.flatMap(({ text }) =>
    expanded(
      text.replace(/\$([@<^$])/g, (_, sign) => automatic[sign] ?? ""),
      all,
    ).replace(/^\s*[@+-]*/, ""),
  )
}

export const programs = (call: ProgramCall): ProgramEffect | undefined => {
  if (!/^g?make$/.test(call.program)) return undefined
  const { operands, has, values } = readArguments(call.args, /^(-\w*[Cf]|--(directory|file))$/)
  const folder = pathIn(call.folder, values(/^(-\w*C|--directory)$/)[0] ?? ".")
  const candidates = [...values(/^(-\w*f|--file)$/), ...MAKEFILES].map((name) => pathIn(folder, name))
  const first = candidates.find((file) => call.project.paths.has(file)) ?? pathIn(folder, "Makefile")
  const parts = partsOf(first, folder, call)
  const given = parseMakefile(operands.filter((word) => word.includes("=")).join("\n"))
  const all: Makefile = {
    ...given,
    variables: [...parts.flatMap(({ makefile }) => makefile.variables), ...given.variables],
  }

  const named = operands.filter((word) => !/=|^\d+$/.test(word))
  const byDefault =
    expanded("$(.DEFAULT_GOAL)", all) ||
    parts
      .flatMap(({ makefile }) => makefile.rules)
      .flatMap(({ targets }) => targets)
      .find((one) => !/^\.|%/.test(one))
  const tasks = new Map<string, Task[]>()
  const add = (name: string, isGoal: boolean): void => {
    if (tasks.has(name)) return
    tasks.set(name, [])
    const found = parts.flatMap(({ file, makefile }) =>
      makefile.rules.filter((rule) => makes(rule, name, all)).map((rule) => ({ file, rule })),
    )
    for (const { rule } of found)
      for (const need of expanded(rule.needs, all).match(/[^\s|%]+/g) ?? []) add(need, false)
    const own = found.map(({ file, rule }): Task => {
      const steps = recipeOf(rule, name, all)
      const writesItself =
        name.includes(".") || steps.some((step) => step.includes(`-o ${name}`) && !step.includes(`./${name}`))
      return {
        name,
        file,
        folder,
        steps: steps.length > 0 ? steps : ["true"],
        builds: (!isGoal && writesItself) || undefined,
      }
    })
    // What a target needs comes before it.
    tasks.delete(name)
    tasks.set(name, own.length === 0 && isGoal ? [{ name, file: first, folder, steps: [] }] : own)
  }
  for (const name of named.length > 0 ? named : [expanded(byDefault ?? "all", all)]) add(name, true)
  return { tasks: [...tasks.values()].flat(), inSequence: !has(/^(-\w*k|--keep-going)$/) }
}
