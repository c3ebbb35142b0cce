/** All that the CLI prints goes through here, so that no outside text can start a protocol line or move the cursor. */

import { writeSync } from "node:fs"
import { indent, masker, plain } from "@hermes-loop/core/operations/text.ts"
import { LEVELS } from "../words/errors/arguments.ts"
import { inLanguage, language } from "./language.ts"

export type Stream = 1 | 2

/** Synchronous, so that exiting loses nothing. A closed pipe or terminal must not end a loop. */
export const write = (stream: Stream, text: string): void => {
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(stream, rest))
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "EAGAIN") return
      Bun.sleepSync(2)
    }
  }
}

export const print = (text: string): void => write(1, `${text}\n`)

export const printJson = (value: unknown): void =>
  print(
    JSON.stringify(value).replace(
      /[\u007f-\u009f\u2028\u2029]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
    ),
  )

export const isTerminal = (stream: Stream): boolean =>
  process.env.TERM !== "dumb" && !process.env.CI && (require("node:tty") as typeof import("node:tty")).isatty(stream)

/** Of a terminal, else what a log can bear. */
export const screenWidth = (): number =>
  (isTerminal(2) ? process.stderr.columns : isTerminal(1) ? process.stdout.columns : 0) || 120

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const

export type Paint = (style: keyof typeof CODES, text: string) => string

export const unpainted: Paint = (_, text) => text

export const painterFor = (stream: Stream): Paint =>
  !process.env.NO_COLOR && isTerminal(stream) ? (style, text) => `\u001b[${CODES[style]}m${text}\u001b[0m` : unpainted

/** Outside text after a label of ours: its further lines are indented. */
export const hanging = (text: string, depth = 2): string => indent(plain(text).trim(), " ".repeat(depth)).trimStart()

interface Complaint {
  readonly message: string
  readonly remedy?: string
}

export const complain = (level: keyof typeof LEVELS, complaint: Complaint & { readonly ko?: Complaint }): void => {
  const { message, remedy } = (language() === "ko" && complaint.ko) || complaint
  const text = masker(Object.entries(process.env))(hanging(remedy ? `${message}\n${remedy}` : message))
  write(2, `${painterFor(2)(level === "error" ? "red" : "yellow", inLanguage(LEVELS[level]))} ${text}\n`)
}
