import { closeSync, openSync, writeSync } from "node:fs"

const KEPT = 512 * 1024
const SPOOL_LIMIT = 256 * 1024 * 1024
const LINE_LIMIT = 8 * 1024 * 1024

/** Takes a stream of any size in bounded memory: its head and tail, and on request all of it in a file. */
export class Capture {
  private readonly head: Uint8Array[] = []
  private readonly tail: Uint8Array[] = []
  private headSize = 0
  private tailSize = 0
  private total = 0
  private spool: { readonly file: string; readonly fd: number } | undefined

  constructor(private spoolPath?: () => string) {}

  push(chunk: Uint8Array): void {
    this.total += chunk.length
    if (this.total > 2 * KEPT) this.writeSpool(chunk)
    const intoHead = chunk.subarray(0, KEPT - this.headSize)
    if (intoHead.length > 0) this.head.push(intoHead)
    this.headSize += intoHead.length
    if (intoHead.length === chunk.length) return
    this.tail.push(chunk.subarray(intoHead.length))
    this.tailSize += chunk.length - intoHead.length
    while (this.tailSize - (this.tail[0]?.length ?? 0) >= KEPT) this.tailSize -= this.tail.shift()?.length ?? 0
  }

  finish(): { readonly text: string; readonly truncated: boolean; readonly file: string | undefined } {
    if (this.spool) closeSync(this.spool.fd)
    const leftOut = this.total - 2 * KEPT
    if (leftOut <= 0)
      return { text: Buffer.concat([...this.head, ...this.tail]).toString(), truncated: false, file: undefined }
    const text = `${Buffer.concat(this.head)}\n… ${leftOut} bytes left out …\n${Buffer.concat(this.tail).subarray(-KEPT)}`
    return { text, truncated: true, file: this.spool?.file }
  }

  private writeSpool(chunk: Uint8Array): void {
    if (!this.spoolPath) return
    try {
      if (this.total > SPOOL_LIMIT) throw new RangeError()
      const earlier = this.spool ? [] : [...this.head, ...this.tail]
      const file = this.spool?.file ?? this.spoolPath()
      this.spool ??= { file, fd: openSync(file, "w", 0o600) }
      for (const part of [...earlier, chunk]) if (writeSync(this.spool.fd, part) < part.length) throw new RangeError()
    } catch {
      // Too large, or no room: a part of the output must not pass for the whole.
      if (this.spool) closeSync(this.spool.fd)
      this.spool = undefined
      this.spoolPath = undefined
    }
  }
}

/** Feeds `onLine` from chunks. Call it with no chunk at the end. */
export const lineSplitter = (onLine: (line: string) => void): ((chunk?: Uint8Array) => void) => {
  const decoder = new TextDecoder()
  let pending = ""
  return (chunk) => {
    const parts = (chunk ? decoder.decode(chunk, { stream: true }) : pending && "\n").split("\n")
    parts.forEach((part, index) => {
      if (pending.length < LINE_LIMIT) pending += part
      if (index === parts.length - 1) return
      const line = pending.replace(/\r$/, "")
      pending = ""
      onLine(line)
    })
  }
}
