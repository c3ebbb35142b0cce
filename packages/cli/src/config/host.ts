/** Prepares this process for code that is not ours. */

import { readdirSync } from "node:fs"
import { dirname } from "node:path"
import { indent, plain } from "@hermes-loop/core/operations/text.ts"
import { describeThrown } from "@hermes-loop/core/plugin/call.ts"
import { complain, write } from "../terminal/output.ts"
import { failedInBackground } from "../words/errors/config.ts"

/** `hermes-loop` and `effect` resolve to ours, so a project needs no node_modules. */
const provideModules = (root: string): void => {
  const effect = Bun.resolveSync("effect", root)
  const subpaths = readdirSync(dirname(effect)).flatMap((file) =>
    /^[A-Z]\w*\.js$/.test(file) ? file.slice(0, -3) : [],
  )
  const modules: Record<string, () => Promise<object>> = {
    "hermes-loop": () => import("@hermes-loop/core/index.ts"),
    "hermes-loop/plugins": () => import("@hermes-loop/plugins/index.ts"),
    effect: () => import(effect),
    ...Object.fromEntries(subpaths.map((name) => [`effect/${name}`, () => import(`${dirname(effect)}/${name}.js`)])),
  }
  Bun.plugin({
    name: "hermes-loop",
    setup(build) {
      for (const [name, load] of Object.entries(modules))
        build.module(name, async () => ({ exports: { ...(await load()) }, loader: "object" }))
    },
  })
}

/** A plugin can neither print a protocol line, nor end the process, nor bring it down from a timer. */
const contain = (): void => {
  const show = (text: string): boolean => {
    write(2, `${indent(plain(text).trimEnd())}\n`)
    return true
  }
  const { format } = require("node:util") as typeof import("node:util")
  for (const method of ["log", "info", "debug", "dir", "table", "warn", "error"] as const)
    console[method] = (...values: unknown[]) => show(format(...values))
  process.stdout.write = (chunk: string | Uint8Array) => show(Buffer.from(chunk).toString())
  process.exit = (code) => {
    throw new Error(`it called process.exit(${code ?? ""})`)
  }
  for (const event of ["uncaughtException", "unhandledRejection"]) {
    process.on(event, (cause) => complain("warning", failedInBackground(describeThrown(cause))))
  }
}

let prepared = false

export const prepareHost = (root: string): void => {
  if (prepared) return
  prepared = true
  provideModules(root)
  contain()
}
