import type { FileNames } from "@hermes-loop/core/plugin/ecosystem.ts"

export const files: FileNames = {
  source: [/\.([cm]?[jt]sx?|vue|svelte|astro)$/],
  tests: [/[._-](tst|cy|e2e)\.[cm]?[jt]sx?$|\.(test|spec)-d\.ts$/],
  support: [
    // Where Jasmine, Playwright and Cypress keep theirs.
    /(^|\/)(spec|e2e|cypress)\/(.*\.[cm]?[jt]sx?$|(fixtures|support)\/)/,
    /(^|\/)(__tests?__|__mocks__|__snapshots__|__fixtures__)\/|\.snap$/,
    /(^|\/)(jest|vitest|mocha|bun)[._-]setup\.\w+$/i,
  ],
  settings: [
    /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.cjs|bunfig\.toml|node\.config\.json)$/,
    /(^|\/)(jest|vitest|ava|karma|playwright|cypress|babel|nyc)(\.[\w-]+)*\.(config|conf|workspace|projects)\.\w+$/,
    /(^|\/)\.(mocharc|taprc|nycrc|c8rc|babelrc|swcrc)(\.\w+)?$/,
    /(^|\/)(eslint\.config\.\w+|\.eslint(rc[\w.]*|ignore)|biome\.jsonc?|\.oxlintrc\.json|\.prettier(rc[\w.]*|ignore))$/,
  ],
  product: [/\.d\.[cm]?ts$/],
  lockfiles: [/(^|\/)((package-lock|npm-shrinkwrap)\.json|pnpm-lock\.yaml|bun\.lockb)$/],
}
