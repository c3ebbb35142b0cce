/** A Makefile both builds the product and runs its tests. */
import type { Graft } from "./manifests.ts"

export const MAKEFILES = ["Makefile", "makefile", "GNUmakefile"]

/** These change how every recipe runs. */
const GLOBAL = /^(\.IGNORE\s*:|\.ONESHELL\s*:|(SHELL|\.SHELLFLAGS|MAKEFLAGS|\.DEFAULT_GOAL)\s*[:+?]?=).*/gm
/** New code needs its new files in these. */
const OF_THE_PRODUCT = /^(?!.*TEST).*(SRC|SOURCE|OBJ|LIB|INC|HEADER|DEPS|(C|CXX|CPP|LD)FLAGS)/i

export const rulesFor = (makefile: string, target: string): string[] =>
  makefile.match(new RegExp(`^${RegExp.escape(target)}[ \\t]*::?(?!=).*(?:\\r?\\n\\t.*)*`, "gm")) ?? []

export const defaultTarget = (makefile: string): string => /^(\w[\w-]*)[ \t]*:(?!=)/m.exec(makefile)?.[1] ?? "all"

const assignmentsOf = (makefile: string, name: string): string[] =>
  makefile.match(new RegExp(`^(?:export |override )?${name}[ \\t]*[:+?]*=(?:.*\\\\\\n)*.*`, "gm")) ?? []

const VARIABLE = /\$[({](\w+)[)}]/g

export const expanded = (text: string, makefile: string): string =>
  text.replace(VARIABLE, (all, name: string) =>
    name === "MAKE" ? "make" : (assignmentsOf(makefile, name)[0]?.replace(/^[^=]*=\s*/, "") ?? all),
  )

/** `text` with `wanted` in place of `found`. */
const replaced = (text: string, found: readonly string[], wanted: readonly string[]): string => {
  if (Bun.deepEquals(found, wanted)) return text
  const [first, ...others] = found
  if (first === undefined) return `${text}\n${wanted.join("\n")}\n`
  const line = (one: string): RegExp => new RegExp(`^${RegExp.escape(one)}$`, "m")
  return others.reduce((rest, one) => rest.replace(line(one), ""), text).replace(line(first), () => wanted.join("\n"))
}

export const makefileGraft =
  (tasks: ReadonlySet<string>): Graft =>
  (settings, code) => {
    const targets = [...tasks].filter((task) => !task.includes(".") && rulesFor(settings, task).length > 0)
    const variables = targets
      .flatMap((target) => [...rulesFor(settings, target).join("\n").matchAll(VARIABLE)])
      .flatMap(([, name = ""]) => (OF_THE_PRODUCT.test(name) ? [] : name))
    const parts = [
      ...targets.map((target) => (text: string) => rulesFor(text, target)),
      ...variables.map((name) => (text: string) => assignmentsOf(text, name)),
      ...(targets.length > 0 ? [(text: string): string[] => text.match(GLOBAL) ?? []] : []),
    ]
    return parts.reduce((text, partOf) => replaced(text, partOf(text), partOf(settings)), code)
  }
