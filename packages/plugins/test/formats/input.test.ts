import { expect, test } from "bun:test"
import { truncateSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { random } from "../../../../test-support/random.ts"
import { fromFile, MAX_REPORT_BYTES } from "../../src/formats/input.ts"
import { useProjects } from "../sources/project.ts"

const project = useProjects()
const saved = (bytes: Buffer): string => {
  const path = join(project(), "report")
  writeFileSync(path, bytes)
  return path
}

const ENCODERS: Record<string, (text: string) => Buffer> = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a BOM": (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16LE": (text) => Buffer.from(text, "utf16le"),
  "UTF-16BE with a BOM": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
}

test.each(Object.entries(ENCODERS))("streams the lines of %s across chunks", (_, encode) => {
  const { list, pick } = random(5)
  const lines = list(60_000, 60_000, () => `a${list(0, 4, () => pick([..."x한😀"])).join("")}`)
  expect([...fromFile(saved(encode(lines.join("\r\n")))).lines()]).toEqual(lines)
})

test("follows the encoding that XML declares", () => {
  const text = '<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>'
  expect(fromFile(saved(Buffer.from(text, "latin1"))).text()).toBe(text)
})

test("refuses a file over 256 MiB without reading it", () => {
  const path = saved(Buffer.from("1..0"))
  truncateSync(path, MAX_REPORT_BYTES + 1)
  expect(() => fromFile(path)).toThrow("256 MiB")
})
