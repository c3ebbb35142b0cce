/** A Makefile both builds the product and runs its tests. */

export const MAKEFILES = ["Makefile", "makefile", "GNUmakefile"]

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
