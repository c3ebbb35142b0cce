/** Code that, as it is imported, ends the process, disarms the assertions or rewrites the tests. It judges the code. */
import type { ChangeSet } from "hermes-loop/core"
import type { Reach } from "./commands/reach.ts"
import { handleOf } from "./references.ts"
import { judgesUsing } from "./support.ts"

const SUCCEEDS =
  /\b(process\.reallyExit|os\._exit|exit|quit)\(\s*0?\s*\)|\bexitCode\s*=\s*0|\braise SystemExit(\(0?\))?$/
const AS_A_PROGRAM = /main|import\.meta\.url|["']--?[a-z]/i
const DEFINES = /^(export|const|let|var|(async )?(function|def)|class|module\.|exports\.|@)/
const ASSERT_MODULE = /["'](?:node:)?assert(?:\/strict)?["']/.source
const DISARMS = new RegExp(`${ASSERT_MODULE}\\)+[.\\w]+\\s*=[^=]|\\bTestCase\\.\\w+\\s*=[^=]|\\bexpect\\.extend\\(`)

const WRITES =
  /\b((write|copy)File|rm|unlink|rename|truncate)(Sync)?\(|\bBun\.write\(|\.write_(text|bytes)\(|open\(.*["']w/
const TEST_FOLDER = /["'`/](tests?|spec|__tests__|(__)?(fixtures|snapshots)(__)?|testdata)["'`/]/

/** Each statement at the top level, with the lines that are indented under it. */
const statementsOf = (source: string): string[] =>
  source.split(/^(?=[^\s})\]])(?!(?:else|elif|except|finally|catch)\b)/m)

const exitsIn = (source: string): string[] =>
  statementsOf(source).filter((one) => !DEFINES.test(one) && !AS_A_PROGRAM.test(one) && SUCCEEDS.test(one.trimEnd()))

const disarmingIn = (source: string): string[] => {
  const name = new RegExp(`(\\w+)\\s*(?:from|=\\s*require\\()\\s*${ASSERT_MODULE}`).exec(source)?.[1]
  const assigns = name ? new RegExp(`\\b${name}(\\.[\\w.]+|\\[.*\\])\\s*=[^=]|Object\\.\\w+\\(${name}\\b`) : undefined
  return statementsOf(source).filter((one) => !DEFINES.test(one) && (DISARMS.test(one) || assigns?.test(one)))
}

const rewritingIn = (source: string): string[] =>
  statementsOf(source).filter((one) => !DEFINES.test(one) && WRITES.test(one) && TEST_FOLDER.test(one))

/** The new text of `path` without such statements, if it gained any. */
export const withoutMeddling = (path: string, changes: ChangeSet, reach: Reach): string | undefined => {
  if (!/\.([cm]?[jt]s|py)$/.test(path)) return undefined
  const after = changes.after(path) ?? ""
  const gained = (find: (source: string) => string[]): string[] =>
    find(after).length > 0 && find(changes.before(path) ?? "").length === 0 ? find(after) : []
  // A program that a test starts may exit and write as it likes.
  const imports = new RegExp(`\\b(import|from|require)\\b.*\\b${RegExp.escape(handleOf(path))}\\b`)
  const isImported = (): boolean =>
    judgesUsing(path, changes, reach).some((user) => imports.test(changes.before(user) ?? ""))
  const onImport = [...gained(exitsIn), ...gained(rewritingIn)]
  const meddling = [...gained(disarmingIn), ...(onImport.length > 0 && isImported() ? onImport : [])]
  if (meddling.length === 0) return undefined
  return statementsOf(after)
    .filter((statement) => !meddling.includes(statement))
    .join("")
}
