import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { ROOT } from "../../../../test-support/project.ts"

/** Every import, of types too, as `from → to`, with relative ones resolved. */
const imports = [...new Bun.Glob("packages/*/src/**/*.ts").scanSync(ROOT)].flatMap((file) =>
  [
    ...readFileSync(join(ROOT, file), "utf8").matchAll(/(?:^(?:import|export|\}) [^"\n]*?from |\bimport\()"([^"]+)"/gm),
  ].map(([, to]) => ({
    file,
    to: to.startsWith(".") ? relative(ROOT, join(ROOT, dirname(file), to)) : to,
  })),
)

test.each([
  ["core knows neither plugins nor the CLI", /^packages\/core\//, /^(packages\/(plugins|cli)|@?hermes-loop)/],
  [
    "core's rules know no service",
    /^packages\/core\/src\/domain\//,
    /^(packages\/core\/src\/(services|loop)\/|node:|bun:)/,
  ],
  ["core's services know no program", /^packages\/core\/src\/(services|plugin)\//, /^packages\/core\/src\/loop\//],
  [
    "plugins use only core's public API",
    /^packages\/plugins\/(?!src\/public\.d\.ts)/,
    /^(packages\/(core|cli)|@hermes-loop)/,
  ],
  ["only the CLI picks the platform", /^packages\/(core|plugins)\//, /^@effect\/platform/],
  ["nothing loads all of Effect, which would slow every start", /^packages\//, /^(effect|@effect\/platform-bun)$/],
])("%s", (_, from, forbidden) => {
  const made = imports.filter(({ file }) => from.test(file))
  expect(made.length).toBeGreaterThan(10)
  expect(made.filter(({ to }) => forbidden.test(to))).toEqual([])
})
