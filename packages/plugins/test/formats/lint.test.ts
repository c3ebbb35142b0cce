import { describe, expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { parseWith } from "../../src/formats/format.ts"
import { formatsOf } from "../../src/formats/index.ts"
import { fromText } from "../../src/formats/input.ts"
import { Unreadable } from "../../src/formats/unreadable.ts"

const read = (text: string) => parseWith(formatsOf("lint"), fromText(text))?.findings
const sarif = (run: object): string => JSON.stringify({ version: "2.1.0", runs: [run] })

interface Entry {
  readonly file: string
  readonly line: number
  readonly message: string
  readonly severity: "error" | "warning"
}

const lines = (row: (entry: Entry) => string) => (entries: Entry[]) => entries.map(row).join("\n")
const xml = Bun.escapeHTML
const DOCUMENTS: Record<string, (entries: Entry[]) => string> = {
  sarif: (entries) =>
    sarif({
      results: entries.map(({ file, line, message, severity }) => ({
        level: severity,
        message: { text: message },
        locations: [{ physicalLocation: { artifactLocation: { uri: encodeURI(file) }, region: { startLine: line } } }],
      })),
    }),
  eslint: (entries) =>
    JSON.stringify(
      entries.map(({ file, severity, ...rest }) => ({
        filePath: file,
        messages: [{ ...rest, severity: severity === "error" ? 2 : 1 }],
      })),
    ),
  ruff: (entries) =>
    JSON.stringify(
      entries.map(({ file, line, ...rest }) => ({ filename: file, location: { row: line }, ...rest })),
      null,
      2,
    ),
  checkstyle: (entries) =>
    `<checkstyle>${lines((it) => `<file name="${it.file}"><error line="${it.line}" severity="${it.severity}" message="${xml(it.message)}"/></file>`)(entries)}</checkstyle>`,
}
const TEXTS: typeof DOCUMENTS = {
  mypy: lines((it) => `${it.file}:${it.line}:3:${it.line + 1}:9: ${it.severity}: ${it.message}`),
  oxlint: lines(
    (it) => `\n  ${it.severity === "error" ? "x" : "!"} ${it.message}\n   ,-[${it.file}:${it.line}:3]\n 1 | a`,
  ),
  github: lines((it) => `::${it.severity} file=${it.file},line=${it.line}::${it.message}`),
  gcc: lines((it) => `${it.file}:${it.line}:3: ${it.severity}: ${it.message}`),
  tsc: lines((it) => `${it.file}(${it.line},3): ${it.severity}: ${it.message}`),
  stylish: lines((it) => `${it.file}\n  ${it.line}:3  ${it.severity}  ${it.message}\n`),
  rustc: lines((it) => `${it.severity}: ${it.message}\n  --> ${it.file}:${it.line}:3\n   |`),
}

const { list, pick, int } = random(11)
const entries = (): Entry[] =>
  list(1, 8, () => ({
    file: pick(["a.ts", "src/my file.py", "소스/b.go", "Dockerfile"]),
    line: int(1, 9999),
    message: `m${list(0, 8, () => pick([..."x<>&\"'{}[]\\한", " y"])).join("")}`,
    severity: pick(["error", "warning"] as const),
  }))

test.each(Object.entries({ ...DOCUMENTS, ...TEXTS }))(
  "%s reads back what was written, amid other output",
  (_, write) => {
    for (let round = 0; round < 150; round++) {
      const written = entries()
      expect(read(`> shop lint\n[INFO] 12:30:45 start\n${write(written)}\nnpm error code 1\n`)).toEqual(written)
    }
  },
)

test.each(Object.entries(DOCUMENTS))("%s that is cut short is never read", (_, write) => {
  for (let round = 0; round < 200; round++) {
    const text = write(entries())
    let findings: unknown
    try {
      findings = read(text.slice(0, int(0, text.length - 1)))
    } catch (error) {
      expect(error).toBeInstanceOf(Unreadable)
    }
    expect(findings).toBeUndefined()
  }
})

describe("SARIF", () => {
  const result = (text: string, rest: object) => ({ message: { text }, ...rest })

  test("accepted suppressions, fixed results and passes do not count", () => {
    const results = [
      result("suppressed", { suppressions: [{ kind: "inSource" }] }),
      result("rejected", { suppressions: [{ status: "rejected" }] }),
      result("fixed", { baselineState: "absent" }),
      result("old", { baselineState: "unchanged" }),
      result("fine", { kind: "pass" }),
    ]
    expect(read(sarif({ results }))?.map(({ message }) => message)).toEqual(["rejected", "old"])
  })

  test("the level and the message may come from the rule", () => {
    const rules = [{ id: "R1", defaultConfiguration: { level: "error" }, messageStrings: { m: { text: "no {0}" } } }]
    const results = [{ ruleId: "R1", message: { id: "m", arguments: ["eval"] } }]
    expect(read(sarif({ tool: { driver: { rules } }, results }))).toMatchObject([
      { message: "no eval (R1)", severity: "error" },
    ])
  })

  test("a failed invocation, or a run with no results, is not a clean run", () => {
    expect(read(sarif({ results: [] }))).toEqual([])
    expect(() => read(sarif({ results: [], invocations: [{ executionSuccessful: false }] }))).toThrow("did not run")
    expect(() => read(sarif({}))).toThrow("did not run")
  })
})

test("each package of a workspace may print its own document", () => {
  expect(read(`> a\n[]\n> b\n${DOCUMENTS.eslint?.(entries().slice(0, 1))}`)).toHaveLength(1)
})

test("a field of the wrong type is named", () => {
  expect(() => read('[{"filePath":"a.js","messages":[{"message":"m","severity":"bad"}]}]')).toThrow('["severity"]')
})

test("times, addresses and stack frames are not findings", () => {
  expect(
    read("12:30:45 - done\nhttp://localhost:3000: up\n    at run (/app/a.js:1:2)\nFound 0 errors."),
  ).toBeUndefined()
})

test("golangci-lint's JSON and Biome's concise lines name the rule", () => {
  const issue = { FromLinter: "errcheck", Text: "unchecked", Severity: "", Pos: { Filename: "a.go", Line: 3 } }
  expect(read(`${JSON.stringify({ Issues: [issue] })}\n1 issues:`)).toEqual([
    { message: "unchecked (errcheck)", file: "a.go", line: 3, severity: "error" },
  ])
  expect(read('{"Issues":null,"Report":{"Error":"timeout"}}')).toEqual([{ message: "timeout", severity: "error" }])
  expect(read("! a.js:4:5: lint/style/useConst: Never set.\n× b.js: format: Differs.")).toEqual([
    { message: "Never set. (lint/style/useConst)", file: "a.js", line: 4, severity: "warning" },
    { message: "Differs. (format)", file: "b.js", severity: "error" },
  ])
})

test("a finding in a notebook has its file, and no line of that file", () => {
  const layouts = ["n.ipynb:cell 2:1:8: F401 os", "F401 os\n --> n.ipynb:cell 2:1:8", "n.ipynb:\n  cell 2:1:8 F401 os"]
  for (const text of layouts) expect(read(text)).toEqual([{ message: "F401 os", file: "n.ipynb", severity: "error" }])
})
