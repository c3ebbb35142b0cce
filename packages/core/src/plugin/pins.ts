import { readFileSync } from "node:fs"
import { resolve } from "node:path"
import type { Contract } from "../domain/contract.ts"

/** Line endings are left out, since git may convert them on checkout. */
export const digest = (text: string | undefined): string | null =>
  text === undefined ? null : Bun.SHA256.hash(text.replaceAll("\r\n", "\n"), "hex")

export const readIfThere = (file: string): string | undefined => {
  try {
    return readFileSync(file, "utf8")
  } catch {
    return undefined
  }
}

/** The config and plugin files that are no longer what the person agreed to. */
export const brokenPins = (pinned: Contract["pinned"], folder: string): string[] =>
  Object.keys(pinned).filter((path) => digest(readIfThere(resolve(folder, path))) !== pinned[path])
