/** In a monorepo, a loop can be about one package. The branch, the config and `.hermes` stay the repository's. */

import { statSync } from "node:fs"
import { dirname, join, relative, resolve } from "node:path"
import * as Effect from "effect/Effect"
import { splitCondition } from "../domain/contract.ts"
import { UsageError } from "../domain/errors.ts"
import type { Terms } from "../domain/requests.ts"
import { shellQuote } from "../domain/text.ts"
import type { ToolchainService } from "../plugin/toolchain.ts"
import { noSuchPackage } from "../words/errors/start.ts"

/** Commands always start at the top, so one that is meant for a package goes there first. */
const runIn = (folder: string, command: string): string =>
  command.trim() === "" ? command : `cd ${shellQuote(folder.replace(/^-/, "./-"))} && ${command}`

/** The terms, with each of their commands run in `folder`. */
export const inPackage = <T extends Terms>(terms: T, folder: string): T => {
  const there = (command: string): string => runIn(folder, command)
  const withCommand = (line: string): string => {
    const { text, command } = splitCondition(line)
    return command ? `${text} :: ${there(command)}` : line
  }
  return {
    ...terms,
    verify: terms.verify?.map(there),
    lint: terms.lint && there(terms.lint),
    measure: terms.measure && there(terms.measure),
    prepare: terms.prepare && there(terms.prepare),
    final: terms.final?.map(there),
    holdout: terms.holdout?.map(there),
    conditions: terms.conditions?.map(withCommand),
  }
}

/** A folder that was named as the package, from the top. Empty for the top itself. */
export const namedPackage = (project: string, typed: string): Effect.Effect<string, UsageError> => {
  const folder = relative(project, resolve(project, typed))
  if (folder.split("/")[0] !== ".." && statSync(join(project, folder), { throwIfNoEntry: false })?.isDirectory())
    return Effect.succeed(folder)
  return new UsageError(noSuchPackage(typed, project))
}

/** The test command of the nearest package at or above `folder` that has one, else the project's. */
export const detectFrom = (
  toolchain: ToolchainService,
  project: string,
  folder: string,
): { readonly command: string; readonly package: string } | undefined => {
  const atTop = folder === "" || folder === "."
  const path = join(project, folder)
  const command = atTop || toolchain.isPackage(path) ? toolchain.detect(path) : undefined
  if (atTop) return command === undefined ? undefined : { command, package: "" }
  return command
    ? { command: runIn(folder, command), package: folder }
    : detectFrom(toolchain, project, dirname(folder))
}
