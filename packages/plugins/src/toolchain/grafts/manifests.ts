/** Files that hold both dependencies and runner settings. A graft takes the settings from one version, the rest from another. */
import * as Predicate from "effect/Predicate"
import { MAKEFILES, makefileGraft } from "./makefile.ts"

/** Gives `code` itself when the settings are the same, and undefined when a version cannot be read. */
export type Graft = (settings: string, code: string) => string | undefined

type Table = Record<string, unknown>

interface Syntax {
  readonly parse: (text: string) => unknown
  readonly print: (table: Table) => string | undefined
}

const JSONC: Syntax = { parse: (text) => Bun.JSONC.parse(text), print: (table) => JSON.stringify(table, null, 2) }
const TOML: Syntax = {
  parse: (text) => Bun.TOML.parse(text),
  print: (table) => (Bun.TOML as unknown as { stringify: Syntax["print"] }).stringify(table),
}

const read = (syntax: Syntax, text: string): Table | undefined => {
  try {
    const value = text.trim() === "" ? {} : syntax.parse(text.replace(/^\ufeff/, ""))
    return Predicate.isObject(value) ? value : undefined
  } catch {
    return undefined
  }
}

const tableAt = (table: Table, key: string): Table => (Predicate.isObject(table[key]) ? table[key] : {})

/** `to` with the value at `path` as it is in `from`. */
const copied = (from: Table, to: Table, [key = "", ...rest]: readonly string[]): Table => {
  const value = rest.length > 0 ? copied(tableAt(from, key), tableAt(to, key), rest) : from[key]
  const absent = value === undefined || (rest.length > 0 && to[key] === undefined && Bun.deepEquals(value, {}))
  const { [key]: _, ...others } = to
  return absent ? others : { ...to, [key]: value }
}

const byKeys =
  (syntax: Syntax, keysOf: (settings: Table, code: Table) => readonly (readonly string[])[]): Graft =>
  (settings, code) => {
    const [from, to] = [read(syntax, settings), read(syntax, code)]
    if (!from || !to) return undefined
    const grafted = keysOf(from, to).reduce((table, path) => copied(from, table, path), to)
    return Bun.deepEquals(grafted, to) ? code : syntax.print(grafted)
  }

const dotted = (paths: string): string[][] => paths.split(" ").map((path) => path.split("."))

export const scriptsIn = (text: string | undefined): Record<string, string> =>
  Object.fromEntries(
    Object.entries(tableAt(read(JSONC, text ?? "") ?? {}, "scripts")).map(([name, body]) => [name, String(body)]),
  )

/** Gives `text` itself when no script changes. */
export const withScripts = (text: string, rewrite: (script: string) => string): string => {
  const scripts = scriptsIn(text)
  const rewritten = Object.fromEntries(Object.entries(scripts).map(([name, body]) => [name, rewrite(body)]))
  return Bun.deepEquals(scripts, rewritten) ? text : (JSONC.print({ ...read(JSONC, text), scripts: rewritten }) ?? text)
}

const packageJson = (tasks: ReadonlySet<string>): Graft =>
  byKeys(JSONC, () => [
    ...dotted("jest mocha ava vitest tap nyc c8 babel config eslintConfig eslintIgnore prettier"),
    ...[...tasks].map((task) => ["scripts", task]),
  ])

/** New code may need new aliases and libraries, but not laxer checks or an old alias that leads elsewhere. */
const tsconfig: Graft = byKeys(JSONC, (settings, code) => {
  const options = Object.keys({ ...tableAt(settings, "compilerOptions"), ...tableAt(code, "compilerOptions") })
  const aliases = Object.keys(tableAt(tableAt(settings, "compilerOptions"), "paths"))
  return [
    ...dotted("include exclude files extends"),
    ...options
      .filter((name) => /^(strict|no[A-Z]|skip|allowUn|checkJs|exactOptional)/.test(name))
      .map((name) => ["compilerOptions", name]),
    ...aliases.map((alias) => ["compilerOptions", "paths", alias]),
  ]
})

const pyproject: Graft = byKeys(TOML, () =>
  dotted(
    "tool.pytest tool.coverage tool.tox tool.ruff tool.mypy tool.pyright tool.pylint tool.poe tool.pdm.scripts tool.hatch.envs.default.scripts tool.hatch.envs.test.scripts",
  ),
)

const cargo: Graft = byKeys(TOML, () =>
  dotted(
    "test lints package.autotests lib.test lib.doctest lib.harness profile.test profile.dev.debug-assertions profile.dev.overflow-checks workspace.default-members",
  ),
)

const setupCfg: Graft = (settings, code) => {
  const sections = (text: string, wanted: boolean): string[] =>
    text
      .split(/^(?=\[)/m)
      .filter((section) => /^\[(tool:pytest|coverage:|flake8|mypy|tox:)/.test(section) === wanted)
      .map((section) => section.trim())
  return Bun.deepEquals(sections(settings, true), sections(code, true))
    ? code
    : `${[...sections(code, false), ...sections(settings, true)].join("\n\n")}\n`
}

export const manifestGraft = (name: string, tasks: ReadonlySet<string>): Graft | undefined =>
  /^[jt]sconfig.*\.json$/.test(name)
    ? tsconfig
    : new Map([
        ["package.json", packageJson(tasks)],
        ["pyproject.toml", pyproject],
        ["Cargo.toml", cargo],
        ["setup.cfg", setupCfg],
        ...MAKEFILES.map((one) => [one, makefileGraft(tasks)] as const),
      ]).get(name)
