/** Gemini CLI prints its tokens only in its result. It records them for each answer as it goes, in the session's files. */
import { closeSync, fstatSync, openSync, readSync } from "node:fs"
import { join } from "node:path"
import type { Transcript } from "../stream.ts"

/** Gives the lines that have been added to the files of this session, and of its sub-agents, since the last call. */
export const followChat = (geminiFolder: string): ((transcript: Transcript) => string[]) => {
  const read = new Map<string, number>()
  const added = (path: string): string[] => {
    const [file, from] = [openSync(path, "r"), read.get(path) ?? 0]
    const bytes = Buffer.alloc(Math.max(0, fstatSync(file).size - from))
    readSync(file, bytes, 0, bytes.length, from)
    closeSync(file)
    const whole = bytes.lastIndexOf("\n") + 1
    read.set(path, from + whole)
    return bytes.toString("utf8", 0, whole).split("\n")
  }
  return ({ session: id }) => {
    if (!id) return []
    try {
      return [`*/chats/session-*-${id.slice(0, 8)}.jsonl`, `*/chats/${id}/*.jsonl`]
        .flatMap((pattern) => [...new Bun.Glob(pattern).scanSync({ cwd: join(geminiFolder, "tmp"), absolute: true })])
        .flatMap(added)
    } catch {
      // Recording is off, or not yet begun. The result still gives the total.
      return []
    }
  }
}
