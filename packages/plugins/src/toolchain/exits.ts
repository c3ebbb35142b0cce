/** Code that ends the process as it is imported makes any script that imports it succeed. */
import type { ChangeSet } from "hermes-loop/core"
import type { Reach } from "./commands/reach.ts"
import { handleOf } from "./references.ts"
import { judgesUsing } from "./support.ts"

const SUCCEEDS =
  /\b(process\.(exit|reallyExit)|sys\.exit|os\._exit|exit|quit)\(\s*0?\s*\)|\bexitCode\s*=\s*0|\braise SystemExit(\(0?\))?$/
const ONLY_AS_PROGRAM = /require\.main|import\.meta\.(main|url)|__main__/
const DEFINES = /^(export|const|let|var|(async )?(function|def)|class|module\.|exports\.)/

/** Each statement at the top level, with the lines that are indented under it. */
const statementsOf = (source: string): string[] => source.split(/^(?=[^\s})\]])/m)

const endsEarly = (statement: string): boolean =>
  !DEFINES.test(statement) && !ONLY_AS_PROGRAM.test(statement) && SUCCEEDS.test(statement.trimEnd())

/** The new text of `path` without such exits, if it gained any and a test imports it. */
export const withoutNewExits = (path: string, changes: ChangeSet, reach: Reach): string | undefined => {
  if (!/\.([cm]?[jt]s|py)$/.test(path)) return undefined
  const statements = statementsOf(changes.after(path) ?? "")
  if (!statements.some(endsEarly) || statementsOf(changes.before(path) ?? "").some(endsEarly)) return undefined
  const imports = new RegExp(`\\b(import|from|require)\\b.*\\b${RegExp.escape(handleOf(path))}\\b`)
  const imported = judgesUsing(path, changes, reach).some((user) => imports.test(changes.before(user) ?? ""))
  return imported ? statements.filter((statement) => !endsEarly(statement)).join("") : undefined
}
