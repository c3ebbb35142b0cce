/** Takes tests out of the checkout that a reviewer or an examiner wrote them in. */
import { readFileSync, realpathSync, statSync } from "node:fs"
import { join, relative, resolve } from "node:path"
import { decodeText } from "../../domain/text.ts"
import type { ToolchainService } from "../../plugin/toolchain.ts"

/** They are stored with the loop, which every command reads. */
const MOST = { fileBytes: 256 * 1024, allBytes: 1024 * 1024 } as const

/** Undefined for what is missing, large or not text, and for a link, which could lead out of the checkout. */
const textIn = (folder: string, path: string): string | undefined => {
  try {
    const file = join(realpathSync(folder), path)
    const stat = statSync(file)
    const isPlain = realpathSync(file) === file && stat.isFile() && stat.size <= MOST.fileBytes
    return isPlain ? decodeText(readFileSync(file)) : undefined
  } catch {
    return undefined
  }
}

export const isTest = (path: string, text: string, toolchain: ToolchainService): boolean =>
  toolchain.kindByName(path) === "test" || toolchain.declaredTests(path, text).length > 0

export interface Taken {
  readonly files: Record<string, string>
  readonly leftOut: readonly string[]
}

/** Product code and settings are left out: laid over the agent's work, they would pass the tests in its place. */
export const takeTests = (folder: string, paths: readonly string[], toolchain: ToolchainService): Taken => {
  const files = new Map<string, string>()
  const leftOut: string[] = []
  let room = MOST.allBytes
  for (const given of paths) {
    const path = relative(folder, resolve(folder, given))
    const text = /^(\.\.|\.git)(\/|$)/.test(path) ? undefined : textIn(folder, path)
    const fits = text !== undefined && text.length <= room
    if (fits && (isTest(path, text, toolchain) || toolchain.kindByName(path) === "other")) {
      files.set(path, text)
      room -= text.length
    } else leftOut.push(path)
  }
  return { files: Object.fromEntries(files), leftOut }
}
