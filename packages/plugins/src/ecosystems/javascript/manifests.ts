import type { Manifest } from "@hermes-loop/core/plugin/ecosystem.ts"
import { byKeys, dotted, JSONC, keysUnder, readTable, tableAt } from "../tables.ts"

export const scriptsIn = (text: string | undefined): Record<string, string> =>
  Object.fromEntries(
    Object.entries(tableAt(readTable(JSONC, text), "scripts")).map(([name, body]) => [name, String(body)]),
  )

const SETTINGS = "jest mocha ava vitest tap nyc c8 babel config eslintConfig eslintIgnore prettier"
/** The keys that package managers define. Any other is some tool's settings. */
const OF_THE_PACKAGE =
  /^(name|version|description|keywords|homepage|bugs|licen[cs]es?|author|contributors|maintainers|funding|repository|private|type|main|module|browser|types|typings|typesVersions|bin|man|files|directories|exports|imports|sideEffects|engines|os|cpu|packageManager|publishConfig|overrides|resolutions|pnpm|scripts|\w*[dD]ependencies(Meta)?)$/

const packageJson: Manifest = {
  name: /(^|\/)package\.json$/,
  settings: byKeys(JSONC, (_, { checking }) => [
    ...dotted(SETTINGS),
    ...[...checking].map((name) => ["scripts", name]),
  ]),
  // A build can be told to pass, and a command that could not be followed may run any script with its hooks.
  unknown: byKeys(JSONC, (both, { checking }) => {
    const existed = (name: string): boolean => name in tableAt(both[0], "scripts")
    const mayRun = (name: string): boolean => existed(name) || existed(name.replace(/^(pre|post)/, ""))
    return [
      ...keysUnder(both, [], (key) => !OF_THE_PACKAGE.test(key) && !SETTINGS.split(" ").includes(key)),
      ...keysUnder(both, ["scripts"], (name) => mayRun(name) && !checking.has(name)),
    ]
  }),
  withScripts: (text, rewrite) => {
    const scripts = scriptsIn(text)
    const rewritten = Object.fromEntries(Object.entries(scripts).map(([name, body]) => [name, rewrite(body)]))
    return Bun.deepEquals(scripts, rewritten)
      ? text
      : (JSONC.print({ ...readTable(JSONC, text), scripts: rewritten }) ?? text)
  },
}

const STRICTNESS = /^(strict|no[A-Z]|skip|allowUn|checkJs|exactOptional|useUnknown|suppress|alwaysStrict)/

/** New code may need new aliases and libraries, but not laxer checks or an old alias that leads elsewhere. */
const tsconfig: Manifest = {
  name: /(^|\/)[jt]sconfig[^/]*\.json$/,
  settings: byKeys(JSONC, (both) => [
    ...dotted("include exclude files extends"),
    ...keysUnder(both, ["compilerOptions"], (name) => STRICTNESS.test(name)),
    ...keysUnder([both[0]], ["compilerOptions", "paths"], () => true),
  ]),
  unknown: byKeys(JSONC, (both) =>
    keysUnder(both, [], (key) => !/^(compilerOptions|include|exclude|files|extends|\$schema)$/.test(key)),
  ),
}

const denoJson: Manifest = {
  name: /(^|\/)deno\.jsonc?$/,
  settings: byKeys(JSONC, () => dotted("test lint exclude")),
  unknown: byKeys(JSONC, (both) =>
    keysUnder(both, [], (key) => !/^(name|version|exports|imports|test|lint|exclude)$/.test(key)),
  ),
}

const viteConfig: Manifest = {
  name: /(^|\/)vite\.config\.\w+$/,
  settings: (from, onto) => (/\btest\s*:/.test(from + onto) ? undefined : onto),
  unknown: () => undefined,
}

export const manifests: readonly Manifest[] = [packageJson, tsconfig, denoJson, viteConfig]

const SETUP_SETTING =
  /(?:preload|setup\w*|globalSetup|require|import|testEnvironment|testRunner|runner)["']?\s*[:=]\s*(\[[^\]]*\]|\S+)/gi

/** Settings come as JavaScript, JSON, TOML and YAML, which all write a key and its value much alike. */
export const setupFiles = (path: string, text: string): string[] =>
  [...text.matchAll(SETUP_SETTING)]
    // A package's `exports` have the keys `require` and `import` too.
    .filter(([setting]) => !packageJson.name.test(path) || /^(setup|globalSetup)/i.test(setting))
    .flatMap(([, value = ""]) => value.replaceAll("<rootDir>", ".").match(/[\w./@-]+\.\w+/g) ?? [])
