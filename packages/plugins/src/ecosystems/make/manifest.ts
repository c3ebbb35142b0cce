/** A Makefile both builds the product and runs its tests. */
import type { Manifest, Splice } from "@hermes-loop/core/plugin/ecosystem.ts"
import { type Block, edited, withBlocks } from "../edits.ts"
import { type Makefile, makes, namesIn, parseMakefile, type Rule } from "./parse.ts"

/** These change how every recipe runs. */
const GLOBAL = /^(\.IGNORE|\.ONESHELL|SHELL|\.SHELLFLAGS|MAKEFLAGS|\.DEFAULT_GOAL)$/
/** New code needs its new files in these. */
const OF_THE_PRODUCT = /^(?!.*TEST).*(SRC|SOURCE|OBJ|LIB|INC|HEADER|DEPS|(C|CXX|CPP|LD)FLAGS)/i
/** These flags change what the tests' own code means: `-DNDEBUG` turns `assert` off. */
const DEFINITIONS = /(?<=^|\s)(-[DU]|-include\s*)\S+/g

type Part = (makefile: Makefile) => readonly Block[]

const rulesFor =
  (target: string): Part =>
  (makefile) =>
    makefile.rules.filter((rule) => makes(rule, target, makefile))
const assignmentsOf =
  (wanted: string): Part =>
  (makefile) =>
    makefile.variables.filter(({ name }) => name === wanted)
const globals: Part = ({ rules, variables }) => [
  ...rules.filter(({ targets }) => targets.some((one) => GLOBAL.test(one))),
  ...variables.filter(({ name }) => GLOBAL.test(name)),
]
const includes: Part = (makefile) => makefile.includes

const withParts = (from: string, onto: string, parts: readonly Part[]): string =>
  parts.reduce((text, part) => withBlocks(from, text, (one) => part(parseMakefile(one))), onto)

/** The variables that these targets use, however indirectly. */
const variablesOf = (targets: Iterable<string>, text: string): Set<string> => {
  const makefile = parseMakefile(text)
  const usedIn = (part: Part): string[] => part(makefile).flatMap(({ start, end }) => namesIn(text.slice(start, end)))
  const names = new Set([...targets].flatMap((target) => usedIn(rulesFor(target))))
  for (const name of names) for (const inner of usedIn(assignmentsOf(name))) names.add(inner)
  return names
}

const settings: Splice = (from, onto, { checking }) => {
  const targets = [...checking].filter((target) => rulesFor(target)(parseMakefile(from)).length > 0)
  if (targets.length === 0) return onto
  const variables = [...variablesOf(targets, from)].filter((name) => !OF_THE_PRODUCT.test(name))
  return withParts(from, onto, [...targets.map(rulesFor), ...variables.map(assignmentsOf), globals])
}

const unknown: Splice = (from, onto, { checking, building }) => {
  // No check was followed into it, though one that could not be followed may use all of it.
  if (checking.size + building.size === 0) return from === "" ? onto : undefined
  const [old, now] = [parseMakefile(from), parseMakefile(onto)]
  const explained = variablesOf([...checking, ...building], from).union(variablesOf(building, onto))
  const definitions = ({ variables }: Makefile, wanted: string): string =>
    variables.flatMap(({ name, value }) => (name === wanted ? (value.match(DEFINITIONS) ?? []) : [])).join(" ")
  const names = [...new Set([...old.variables, ...now.variables].map(({ name }) => name))].filter((name) =>
    OF_THE_PRODUCT.test(name)
      ? definitions(old, name) !== definitions(now, name)
      : !explained.has(name) && !GLOBAL.test(name),
  )
  // A recipe that compiles its target is the product's. Any other may run tests on the way.
  const mayTest = ({ recipe }: Rule): boolean => recipe.length > 0 && !recipe.some(({ text }) => /\s-[co]\s/.test(text))
  const targets = [...building].filter((target) => old.rules.some((rule) => makes(rule, target, old) && mayTest(rule)))
  return withParts(from, onto, [...names.map(assignmentsOf), ...targets.map(rulesFor), includes])
}

export const makefile: Manifest = {
  name: /(^|\/)(GNUmakefile|[Mm]akefile)$|\.mk$/,
  settings,
  unknown,
  withScripts: (text, rewrite) =>
    edited(
      text,
      parseMakefile(text)
        .rules.flatMap(({ recipe }) => recipe)
        .map((line) => ({
          ...line,
          replacement: line.text.replace(/^(\s*[@+-]*)(.*)/s, (_, lead, script) => lead + rewrite(script)),
        })),
    ),
}
