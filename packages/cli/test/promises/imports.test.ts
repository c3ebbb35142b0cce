import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { ROOT } from "../../../../test-support/project.ts"

/** Every import, of types too, as `from → to`, with our own resolved. */
const imports = [...new Bun.Glob("packages/*/src/**/*.ts").scanSync(ROOT)].flatMap((file) =>
  [
    ...readFileSync(join(ROOT, file), "utf8").matchAll(/(?:^((?:import|export)\b[^"=]*?)from |\bimport\()"([^"]+)"/gm),
  ].map(([, clause, to]) => ({
    file,
    to: to.startsWith(".") ? relative(ROOT, join(ROOT, dirname(file), to)).replace(/\.js$/, ".ts") : to,
    loadsAtOnce: clause !== undefined && !/^\w+ type\b/.test(clause),
  })),
)

test.each([
  ["core knows neither plugins nor the CLI", /^packages\/core\//, /^(packages\/(plugins|cli)|@?hermes-loop)/],
  [
    "core's rules touch nothing",
    /^packages\/core\/src\/(domain|plan\/(reading|state))\//,
    /^(node:(?!path|util|querystring)|bun:)/,
  ],
  ["git's inside is the services' own", /^packages\/(?!core\/src\/services\/)/, /\/services\/git\//],
  [
    "plugins use only core's plugin API",
    /^packages\/plugins\//,
    /^(packages\/cli|hermes-loop\/|(packages\/core\/src|@hermes-loop\/core)\/(?!plugin\/[a-z]|index))/,
  ],
  [
    "the CLI uses only core's operations and its plugin API",
    /^packages\/cli\/src\/(?!library\.public\.d\.ts)/,
    /^(packages\/core\/src|@hermes-loop\/core)\/(?!operations\/|plugin\/|index\.ts)/,
  ],
  [
    "only the lab makes a round of checks or a scratch checkout",
    /^packages\/(?!core\/src\/(gate\/lab\/|services\/(Verification|Workspace|verification\/|workspace\/)|testing\.ts))/,
    /\/services\/(verification\/checkout|workspace\/(scratch|borrow|mounts|writes))\.ts$|\/gate\/lab\/(bench|replay|experiment|scratch-runs)\.ts$/,
  ],
  ["only the CLI picks the platform", /^packages\/(core|plugins)\//, /^@effect\/platform/],
  ["nothing loads all of Effect, which would slow every start", /^packages\//, /^(effect|@effect\/platform-bun)$/],
])("%s", (_, from, forbidden) => {
  const made = imports.filter(({ file }) => from.test(file))
  expect(made.length).toBeGreaterThan(10)
  expect(made.filter(({ to }) => forbidden.test(to))).toEqual([])
})

test("the lab is the only door to a run of checks", () => {
  const filesWith = (pattern: RegExp) =>
    [...new Set(imports.map(({ file }) => file))]
      .filter((file) => pattern.test(readFileSync(join(ROOT, file), "utf8")))
      .map((file) => file.replace("packages/core/src/", ""))
      .sort()
  const taken = (names: string, service: string) =>
    filesWith(
      new RegExp(
        `${service}\\)?\\s*\\.(${names})\\b|\\{[^}]*\\b(${names})\\b[^}]*\\} = (yield\\* )?${service}\\b`,
        "i",
      ),
    )
  expect(taken("run|checkout", "verification")).toEqual([
    "gate/lab/bench.ts",
    "gate/lab/lab.ts",
    "gate/lab/scratch-runs.ts",
  ])
  expect(taken("scratch", "workspace")).toEqual(["services/verification/checkout.ts"])
  expect(filesWith(/\brunRound\(/)).toEqual(["services/Verification.ts", "testing.ts"])
})

test("core's folders import downwards only", () => {
  const levels = [
    ["operations"],
    ["propose", "doctor", "watch"],
    ["plan"],
    ["loop"],
    ["iteration"],
    ["gate"],
    ["services"],
    ["domain", "plan/reading", "plan/state"],
  ]
  const levelOf = (path: string) =>
    levels.findLastIndex((some) => some.some((name) => path.startsWith(`packages/core/src/${name}/`)))
  const upwards = imports.filter(
    ({ file, to, loadsAtOnce }) => loadsAtOnce && levelOf(to) >= 0 && levelOf(to) < levelOf(file),
  )
  expect(upwards).toEqual([])
})

test("no file loads itself through others", () => {
  const loads = Map.groupBy(
    imports.filter(({ loadsAtOnce }) => loadsAtOnce),
    ({ file }) => file,
  )
  const [circles, seen] = [[], new Set()]
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" → "))
    else if (seen.size < seen.add(file).size) for (const { to } of loads.get(file) ?? []) visit(to, [...path, file])
  }
  for (const file of loads.keys()) visit(file, [])
  expect([seen.size > 300, circles]).toEqual([true, []])
})

test("Korean stands only in a package's words/ and in its templates", () => {
  const korean = [...new Bun.Glob("packages/*/src/**/*").scanSync(ROOT)].filter((file) =>
    /\p{Script=Hangul}/u.test(readFileSync(join(ROOT, file), "utf8")),
  )
  expect(korean.length).toBeGreaterThan(10)
  expect(korean.filter((file) => !/^packages\/\w+\/src\/words\/|\.hbs$/.test(file))).toEqual([])
})
