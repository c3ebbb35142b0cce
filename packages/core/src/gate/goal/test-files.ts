/** The checkout that a reviewer or an examiner writes tests in, and how they are taken out of it. */
import { readFileSync, realpathSync, statSync } from "node:fs"
import { join, relative, resolve } from "node:path"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import type { Failure } from "../../domain/errors.ts"
import { decodeText } from "../../domain/text.ts"
import type { ToolchainService } from "../../plugin/toolchain.ts"
import type { Steps } from "../../services/program.ts"
import type { Place } from "../../services/Shell.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { Workspace } from "../../services/Workspace.ts"
import type { Candidate } from "../candidate.ts"
import type { Borrowed } from "../lab/request.ts"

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

export interface Desk {
  readonly place: Place
  /** The new files that lie there now. */
  readonly written: Effect.Effect<Taken, Failure>
}

export const lendDesk = Effect.fnUntraced(function* (
  { loop, tree, lab }: Candidate,
  borrowed: Borrowed,
): Steps<Desk, Toolchain | Workspace> {
  const toolchain = yield* Toolchain
  const workspace = yield* Workspace
  const place = yield* lab.lend(borrowed)
  const newFiles = workspace.newFiles(loop, tree, place.cwd)
  const before = new Set((yield* newFiles).filter((path) => !borrowed.addedTests?.has(path)))
  const take = (paths: readonly string[]): Taken =>
    takeTests(
      place.cwd,
      paths.filter((path) => !before.has(path)),
      toolchain,
    )
  // The listing has one index file, so two cannot be made at once.
  const oneAtATime = yield* Semaphore.make(1)
  return { place, written: oneAtATime.withPermit(Effect.map(newFiles, take)) }
})
