import { expect, test } from "bun:test"
import { random } from "../../../test-support/random.ts"
import { masker } from "../src/domain/secrets.ts"
import { byteLength, clip, clipMiddle, globMatcher, plain, shellQuote } from "../src/domain/text.ts"
import { Capture, lineSplitter } from "../src/services/shell/capture.ts"

const PIECES = [
  "a",
  "한",
  "😀",
  " ",
  "\n",
  "\r",
  "'",
  '"',
  "$(x)",
  "\\",
  "\u001b[31m",
  "\u001b]0;title\u0007",
  "\u009b2J",
  "\u2028",
  "\u202e",
  "*",
]
const r = random(6)
const anyText = () => r.list(0, 40, () => r.pick(PIECES)).join("")

test("property: plain text has no control character, and clipping keeps whole characters within the bytes", () => {
  for (let round = 0; round < 2000; round++) {
    const [text, bytes] = [plain(anyText()), r.int(8, 60)]
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u2028\u202e]/u)
    for (const clipped of [clip(text, bytes), clipMiddle(text, bytes)]) {
      expect([byteLength(clipped) <= bytes, clipped.includes("\ufffd")]).toEqual([true, false])
    }
  }
})

test("property: a quoted word reaches a real shell as it was", () => {
  const words = r.list(200, 200, anyText)
  const printed = Bun.spawnSync(["sh", "-c", `printf '%s\\0' ${words.map(shellQuote).join(" ")}`]).stdout.toString()
  expect(printed.split("\0").slice(0, -1)).toEqual(words)
})

test("property: lines and captured text do not depend on how a stream is chunked", () => {
  for (let round = 0; round < 300; round++) {
    const text = anyText().replaceAll("\r", "")
    const [lines, capture, bytes] = [[], new Capture(), Buffer.from(text)]
    const feed = lineSplitter((line) => lines.push(line))
    for (let at = 0, size = 0; at < bytes.length; at += size) {
      size = r.int(1, 5)
      feed(bytes.subarray(at, at + size))
      capture.push(bytes.subarray(at, at + size))
    }
    feed()
    expect([lines, capture.finish().text]).toEqual([text === "" ? [] : text.replace(/\n$/, "").split("\n"), text])
  }
})

test.each([
  ["test/**", "test/a/b.js", "src/test/b.js"],
  ["./docs/", "docs/.hidden", "docs.md"],
  ["*.lock", "deep/er/yarn.lock", "lock"],
  ["/a.js", "a.js", "src/a.js"],
  ["app/[id].test.js", "app/[id].test.js", "app/x.test.js"],
  ["문서", "문서/a.md".normalize("NFD"), "문서함/a.md"],
])("the glob %s matches %s but not %s", (glob, yes, no) =>
  expect([yes, no].map(globMatcher([glob]))).toEqual([true, false]),
)

const mask = masker(
  Object.entries({
    DB_PASSWORD: "p@ss (word)",
    apiKey: "0a1b2c3d",
    PWD: "/home/work",
    TOKEN_FILE: "/run/token",
    USE_AUTH: "enabled",
    AUTHOR: "somebody",
  }),
)

test.each([
  "p@ss (word)",
  "0a1b2c3d",
  `ghp_${"aB3".repeat(12)}`,
  `sk-ant-api03-${"aB3".repeat(12)}`,
  `AKIA${"A1".repeat(8)}`,
  `xoxb-${"12-".repeat(8)}x`,
  `eyJ${"a".repeat(12)}.${"b".repeat(12)}.${"c".repeat(12)}`,
  ["-----BEGIN RSA PRIVATE", "KEY-----\nabc\n-----END RSA PRIVATE", "KEY-----"].join(" "),
])("the secret %# is masked", (secret) => expect(mask(`(${secret})`)).toBe("([masked])"))

test("a password in a URL is masked, and ordinary text is not", () => {
  expect(mask("postgres://app:hunter2@db/x")).toBe("postgres://app:[masked]@db/x")
  const ordinary =
    "/home/work /run/token enabled somebody task-runner-for-the-whole-team http://localhost:80/a@b https://u:$PASS@h"
  expect(mask(ordinary)).toBe(ordinary)
})
