import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs"
import type { ReportText } from "@hermes-loop/core/plugin/format.ts"
import * as say from "../words/formats.ts"
import { Unreadable } from "./unreadable.ts"

export const MAX_REPORT_BYTES = 256 * 2 ** 20
const CHUNK = 2 ** 16
const HEAD = 2 ** 18
const MAX_LINE = 2 ** 20
const LINE_END = /\r*\n|\r/

export const tooLarge = (): Unreadable => new Unreadable(say.tooLarge)

export const plain = (text: string): string => (text.includes("\x1b") ? Bun.stripANSI(text) : text)

function* splitLines(chunks: Iterable<string>): Generator<string> {
  let rest = ""
  let heldReturn = ""
  for (const chunk of chunks) {
    // A CRLF may straddle two chunks.
    const text = heldReturn + chunk
    heldReturn = text.endsWith("\r") ? "\r" : ""
    const pieces = (heldReturn ? text.slice(0, -1) : text).split(LINE_END)
    for (const [index, piece] of pieces.entries()) {
      if (rest.length < MAX_LINE) rest += piece
      if (index === pieces.length - 1) break
      yield plain(rest)
      rest = ""
    }
  }
  if (rest) yield plain(rest)
}

const headOf = (text: string): string => plain(text.slice(0, HEAD)).replace(/\r+\n?/g, "\n")

export const fromText = (raw: string): ReportText => {
  const text = raw.replace(/^\uFEFF/, "")
  return { head: headOf(text), lines: () => splitLines([text]), text: () => text }
}

const encodingOf = (start: Buffer): string => {
  const [first, second] = start
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le"
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be"
  const declared = start.toString("latin1", 0, 200).match(/^\s*<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/)?.[1]
  // .NET declares UTF-16 in files that it then saves as UTF-8.
  return declared && !/^utf/i.test(declared) ? declared : "utf-8"
}

const decoderFor = (encoding: string): TextDecoder => {
  try {
    return new TextDecoder(encoding as Bun.Encoding)
  } catch {
    throw new Unreadable(say.unknownEncoding(encoding))
  }
}

function* bytesOf(path: string, size: number): Generator<Buffer> {
  const file = openSync(path, "r")
  try {
    const buffer = Buffer.allocUnsafe(size)
    for (let read = readSync(file, buffer); read > 0; read = readSync(file, buffer)) yield buffer.subarray(0, read)
  } finally {
    closeSync(file)
  }
}

export const fromFile = (path: string): ReportText => {
  if (statSync(path).size > MAX_REPORT_BYTES) throw tooLarge()
  const [start = Buffer.alloc(0)] = bytesOf(path, HEAD)
  const encoding = encodingOf(start)
  function* chunks(): Generator<string> {
    const decoder = decoderFor(encoding)
    for (const bytes of bytesOf(path, CHUNK)) yield decoder.decode(bytes, { stream: true })
  }
  return {
    head: headOf(decoderFor(encoding).decode(start)),
    lines: () => splitLines(chunks()),
    text: () => decoderFor(encoding).decode(readFileSync(path)),
  }
}
