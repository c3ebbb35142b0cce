import type { Ecosystem } from "hermes-loop"
import { bunTest, testScript } from "./detect.ts"
import { denoGrants, grants } from "./grants.ts"
import { borrowing } from "./runner-borrowing.ts"
import { runners } from "./runners.ts"
import { syntax } from "./syntax.ts"

export const javascript: Ecosystem = {
  name: "javascript",
  packageFiles: ["package.json"],
  detect: testScript,
  syntax,
  grants,
  runners,
  borrowing,
}

/** These two have a test runner built in, which is used where the project has no script of its own. */
export const bun: Ecosystem = { name: "bun", detect: bunTest }

export const deno: Ecosystem = {
  name: "deno",
  packageFiles: ["deno.json", "deno.jsonc"],
  detect: ({ has }) => (has("deno.json", "deno.jsonc") ? "deno test" : undefined),
  grants: denoGrants,
}
