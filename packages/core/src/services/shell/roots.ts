/** How a process's temporary folders and children are named after its key, so that another process can find them. */
import { readdirSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

export const MEMORY = "/dev/shm"

/** The variable that all its children carry. */
export const markOf = (key: string): string => `HERMES_PROC_${key}`

export const rootsOf = (key: string): [onDisk: string, inMemory: string] => [
  join(tmpdir(), `hermes-loop-${key}`),
  join(MEMORY, `hermes-loop-${key}`),
]

/** The keys of all roots on this machine. */
export const keysInUse = (): string[] => {
  const names = [tmpdir(), MEMORY].flatMap((folder) => {
    try {
      return readdirSync(folder)
    } catch {
      return []
    }
  })
  return [...new Set(names.flatMap((name) => /^hermes-loop-([0-9a-f]{12})$/.exec(name)?.[1] ?? []))]
}
