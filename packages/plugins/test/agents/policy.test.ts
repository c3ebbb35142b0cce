import { expect, test } from "bun:test"
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as fc from "fast-check"
import { permits } from "../../src/agents/acp/permission.ts"
import { judgeLine, mayWrite } from "../../src/agents/policy.ts"
import { context } from "./context.ts"

const ctx = context({ grants: ["npm test *", "make test", "node test/*"], allow: ["./gen > /var/gen.log", "git"] })

const ALLOWED = [
  "npm test",
  "npm test -- 'a; b' 2>&1 | tail -5",
  "make test > /dev/null",
  "node test/a.js > out.txt",
  "mkdir -p a/b && cp x '/project/a b'",
  "rm -rf dist/*",
  "echo note >> /loop/NOTES.md",
  "./gen > /var/gen.log",
]
const UNGRANTED = ["npm testing", "make test deploy", "node tests.js", "npm install", 'echo "$(npm install)"']
const FORBIDDEN = [
  "git push",
  "(ls) > ../x",
  "git -C . push",
  "cat a > ../b",
  "ls > $OUT",
  "ls &> ~/x",
  "cp a /etc",
  "rm -r .git",
  "cd",
  "mv a --target-directory=/x",
]

test.each([
  ["allowed", ALLOWED],
  ["ungranted", UNGRANTED],
  ["forbidden", FORBIDDEN],
] as const)("lines that are %s", (ruling, lines) => {
  expect(lines.filter((line) => judgeLine(ctx, line) !== ruling)).toEqual([])
})

test("property: joined commands are allowed only if each of them is", async () => {
  const part = fc.tuple(
    fc.constantFrom(...ALLOWED, ...UNGRANTED, ...FORBIDDEN),
    fc.constantFrom(" && ", " || ", "; ", " | ", "\n"),
  )
  await fc.assert(
    fc.property(fc.array(part, { minLength: 1, maxLength: 4 }), (parts) => {
      const allowed = judgeLine(ctx, parts.flat().slice(0, -1).join("")) === "allowed"
      expect(allowed).toBe(parts.every(([line]) => ALLOWED.includes(line)))
    }),
    { seed: 1, numRuns: 300 },
  )
})

test("narrow permissions move no file by the shell, and a reviewer writes nothing", () => {
  expect(judgeLine(context({ permissions: "narrow" }), "mv a b")).toBe("ungranted")
  const reviewer = context({ permissions: "read-only" })
  expect(["git diff | head", "git rm a", "cat a > b"].map((line) => judgeLine(reviewer, line) === "allowed")).toEqual([
    true,
    false,
    false,
  ])
})

test("a link does not lead out of the project", () => {
  const root = mkdtempSync(join(tmpdir(), "hermes-policy-"))
  mkdirSync(join(root, "project"))
  symlinkSync(root, join(root, "project/link"))
  const answers = ["new/file", "..dots", "link/file"].map((path) =>
    mayWrite(context({ cwd: join(root, "project") }), path),
  )
  rmSync(root, { recursive: true })
  expect(answers).toEqual([true, true, false])
})

test.each([
  [true, { kind: "edit", locations: [{ path: "/project/a" }] }],
  [true, { kind: "execute", rawInput: { command: ["bash", "-lc", "npm test"] } }],
  [true, { kind: "execute", title: "npm test" }],
  [false, { kind: "execute", title: "npm test", rawInput: { command: "npm publish" } }],
  [false, { kind: "execute", rawInput: { command: "rm a", workdir: "/" } }],
  [false, { kind: "move", locations: [{ path: "/project/a" }, { path: "/a" }] }],
  [false, { kind: "edit", title: "Edits something" }],
  [false, { kind: "switch_mode" }],
  [false, { kind: "fetch" }],
  [false, {}],
] as const)("an ACP request is answered %p: %j", (yes, call) => {
  expect(permits(ctx, { toolCallId: "1", ...JSON.parse(JSON.stringify(call)) })).toBe(yes)
})
