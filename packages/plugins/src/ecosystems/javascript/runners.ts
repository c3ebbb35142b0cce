import { basename } from "node:path"
import type { Runner } from "@hermes-loop/core/plugin/runner.ts"
import { versionOf } from "../../runners/version.ts"
import bun from "./runner-hooks/bun.sh" with { type: "text" }
import capture from "./runner-hooks/capture.cjs" with { type: "text" }
import jest from "./runner-hooks/jest.cjs" with { type: "text" }
import mocha from "./runner-hooks/mocha.cjs" with { type: "text" }
import node from "./runner-hooks/node.sh" with { type: "text" }
import nodeTest from "./runner-hooks/node-test.cjs" with { type: "text" }
import playwright from "./runner-hooks/playwright.cjs" with { type: "text" }
import preload from "./runner-hooks/preload.cjs" with { type: "text" }
import recordBun from "./runner-hooks/record-bun.mjs" with { type: "text" }
import recordPreload from "./runner-hooks/record-preload.cjs" with { type: "text" }
import recordVitest from "./runner-hooks/record-vitest.mjs" with { type: "text" }
import recorder from "./runner-hooks/recorder.cjs" with { type: "text" }
import tape from "./runner-hooks/tape.cjs" with { type: "text" }
import vitest from "./runner-hooks/vitest.cjs" with { type: "text" }

/** A runner that is a package, and that preload.cjs joins. */
const fromPackage = (name: string, hook: string, version = `${name} --version`): Runner => ({
  name,
  files: { [`${name}.cjs`]: hook },
  versionCommand: (words) =>
    words.some((word) => basename(word) === name) ? `PATH="node_modules/.bin:$PATH" ${version}` : undefined,
})

export const runners: readonly Runner[] = [
  {
    name: "node",
    shim: { programs: ["node"], script: node },
    files: {
      "preload.cjs": preload,
      "capture.cjs": capture,
      "node-test.cjs": nodeTest,
      "recorder.cjs": recorder,
      "record-preload.cjs": recordPreload,
    },
    searchEntries: (hooks) => [{ variable: "NODE_OPTIONS", text: `--require "${hooks}/preload.cjs"`, separator: " " }],
    versionCommand: versionOf(["node", "tsx"], ["--test"], "--version"),
  },
  {
    name: "bun",
    shim: { programs: ["bun"], script: bun },
    files: { "record-bun.mjs": recordBun },
    missingTask: /^error: Script not found "(.+)"/m,
    versionCommand: (words) => (words[1] === "run" ? undefined : versionOf(["bun"], ["test"], "--version")?.(words)),
  },
  fromPackage("jest", jest),
  { ...fromPackage("vitest", vitest), files: { "vitest.cjs": vitest, "record-vitest.mjs": recordVitest }, oldest: "1" },
  fromPackage("mocha", mocha),
  fromPackage("playwright", playwright),
  fromPackage("tape", tape, `node -p 'require("tape/package.json").version'`),
  { name: "npm", missingTask: /^npm (?:error|ERR!) Missing script: "(.+)"/m },
  { name: "pnpm", missingTask: /(?:Missing script: |Command ")([^\s"]+)(?:" not found|$)/m },
  { name: "yarn", missingTask: /(?:^error Command|Couldn't find a script named) "(.+?)"/m },
  // A task that comes from the cache starts no runner, and its tests would seem to be gone.
  { name: "turbo", env: { TURBO_FORCE: "true" }, missingTask: /Could not find task `(.+?)` in project/ },
  // Nx's daemon would outlive the check, with the hooks of this run in its environment.
  { name: "nx", env: { NX_SKIP_NX_CACHE: "true", NX_DAEMON: "false" } },
]
