/** The temporary folders of one process. They lie under one root, and a second one in memory. */
import { Database } from "bun:sqlite"
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, statfsSync } from "node:fs"
import { rm } from "node:fs/promises"
import { join } from "node:path"
import { MEMORY, rootsOf } from "./roots.ts"

export interface Temporary {
  readonly make: () => string
  /** In memory, if the machine has room there. */
  readonly makeInMemory: () => string
  /** Always the same folder. */
  readonly shared: () => string
  /** In the background, since removing a folder takes as long as a quick check. */
  readonly discard: (folder: string) => void
  readonly removeAll: () => Promise<void>
}

const ROOM_BYTES = 1024 ** 3

export const remove = async (folder: string): Promise<void> => {
  const attempt = (): Promise<void> => rm(folder, { recursive: true, force: true })
  // A tool may have made its folders read-only, and an overlay leaves one that nobody may enter.
  const unlock = (): Promise<number> => Bun.spawn(["chmod", "-R", "u+rwX", folder], { stderr: "ignore" }).exited
  await attempt()
    .catch(() => unlock().then(attempt))
    .catch(() => {})
}

export const LOCK = "lock"

/** The system gives up this lock however the process ends, so a root whose lock can be taken has no owner. */
export const lock = (root: string, create: boolean): Database => {
  const file = new Database(join(root, LOCK), { create, readwrite: true })
  try {
    file.run("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    return file
  } catch (cause) {
    file.close()
    throw cause
  }
}

const hasMemory = (): boolean => {
  try {
    const { bavail, bsize } = statfsSync(MEMORY)
    return bavail * bsize >= ROOM_BYTES
  } catch {
    return false
  }
}

/** `onUse` is called before a folder is made. */
export const temporaryFolders = (key: string, onUse: () => void): Temporary => {
  const [onDisk, inMemory] = rootsOf(key)
  const locks = new Map<string, Database>()
  let removing = Promise.resolve()
  let shared: string | undefined
  const makeIn = (root: string): string => {
    onUse()
    if (mkdirSync(root, { recursive: true, mode: 0o700 })) {
      locks.set(root, lock(root, true))
      // Another user may pass through to a folder that is opened to it, as a database server that root starts must.
      chmodSync(root, 0o711)
    }
    return realpathSync(mkdtempSync(join(root, "t")))
  }
  return {
    make: () => makeIn(onDisk),
    makeInMemory: () => makeIn(hasMemory() ? inMemory : onDisk),
    shared: () => (shared ??= makeIn(onDisk)),
    discard: (folder) => {
      removing = removing.then(() => remove(folder))
    },
    removeAll: async () => {
      await removing
      for (const [root, held] of locks) await remove(root).finally(() => held.close())
    },
  }
}
