import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { byExamples } from "../examples.ts"
import { bunTest, testScript } from "./detect.ts"
import { denoGrants, grants } from "./grants.ts"
import { inSourceTests } from "./in-source-tests.ts"
import { installed } from "./installed.ts"
import { manifests, setupFiles } from "./manifests.ts"
import { files } from "./names.ts"
import { programs } from "./programs.ts"
import { borrowing } from "./runner-borrowing.ts"
import { runners } from "./runners.ts"
import { shortcuts } from "./shortcuts.ts"
import { syntax } from "./syntax.ts"

const SUPPRESSION =
  "(eslint|stylelint|oxlint)-disable|biome-ignore|@ts-(ignore|nocheck|expect-error)|(istanbul|c8|v8) ignore|node:coverage (ignore|disable)"

export const javascript: Ecosystem = {
  name: "javascript",
  packageFiles: ["package.json"],
  detect: testScript,
  syntax,
  grants,
  runners,
  borrowing,
  files,
  programs,
  manifests,
  setupFiles,
  inlineTests: byExamples(inSourceTests, /--includeSource/),
  testModules: {
    frameworks: /^(node:test|bun:test|vitest|@jest\/globals|mocha|ava|tape)$/,
    assertions: /^((node:)?assert(\/strict)?|chai|expect)$/,
  },
  suppressions: [new RegExp(String.raw`[ \t]*(//\s*(${SUPPRESSION}).*|/\*+\s*(${SUPPRESSION})[^]*?\*/)`)],
  shortcuts,
  installed,
}

/** These two have a test runner built in, which is used where the project has no script of its own. */
export const bun: Ecosystem = { name: "bun", detect: bunTest }

export const deno: Ecosystem = {
  name: "deno",
  packageFiles: ["deno.json", "deno.jsonc"],
  detect: ({ has }) => (has("deno.json", "deno.jsonc") ? "deno test" : undefined),
  grants: denoGrants,
  servers: [
    {
      kind: "database",
      file: /^package\.json$/,
      text: /(?<=")(pg|postgres|mysql2?|mongodb|mongoose|(io)?redis|@prisma\/client)(?=":)/,
    },
    { kind: "dev-server", file: /^playwright\.config\./, text: /\breuseExistingServer\b(?!: false)/ },
    { kind: "dev-server", file: /^(playwright|cypress)\.config\./, text: /^(?!.*\bwebServer\b).*?\b(baseUrl)\b/is },
  ],
}
