import { expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { grantsOf, runnerScript } from "../../src/agents/grants.ts"
import { simpleCommands, withoutRedirections } from "../../src/agents/shell-line.ts"

const WORDS = [
  "npm",
  "A=1",
  "'a; b'",
  '"c && (d), \\" e"',
  "한글",
  "x\\;y",
  "2>&1",
  "*.ts",
  "'$(no)'",
  '"it\'s"',
  "$HOME",
]

test("a line splits back into the commands that it was joined from", () => {
  const r = random(1)
  for (let round = 0; round < 500; round++) {
    const commands = r.list(1, 4, () => r.list(1, 4, () => r.pick(WORDS)).join(" "))
    const line = commands
      .map((command) => (r.next() < 0.2 ? `(${command})` : command))
      .reduce((left, right) => left + r.pick([" && ", "||", " | ", "; ", "\n"]) + right)
    expect(simpleCommands(line)).toEqual(commands)
  }
})

test.each([
  'test "$(cat n)" = 1',
  "echo `rm x`",
  "for f in *; do rm $f; done",
  "diff <(a) b",
  "cat <<END\nrm -rf x\nEND",
  "true # ; rm -rf x",
  "echo 'open; rm -rf x",
])("only the whole of %p is granted", (line) => {
  expect(grantsOf(line)).toEqual([{ command: line, open: false }])
})

test("only the last command of a line takes further arguments", () => {
  expect(grantsOf("npm test")).toEqual([{ command: "npm test", open: true }])
  expect(grantsOf("rm -rf dist && make").filter(({ open }) => open)).toEqual([{ command: "make", open: true }])
})

test("redirections are dropped, but not from quoted text", () => {
  expect(withoutRedirections(`grep "a > b" x 2>&1 >> 'my log' < in`)).toBe('grep "a > b" x')
})

test("the script runs each line as typed, in the working folder, and lists them otherwise", () => {
  const lines = [`printf '%s' "it's $(echo 한글)"`, "pwd; exit 3"]
  const run = (...args: string[]) => {
    const { stdout, exitCode } = Bun.spawnSync(["sh", "-c", runnerScript("/", lines), "sh", ...args])
    return [stdout.toString(), exitCode]
  }
  expect(run("1")).toEqual(["it's 한글", 0])
  expect(run("2")).toEqual(["/\n", 3])
  expect(run("echo other")).toEqual([`1: ${lines[0]}\n2: ${lines[1]}\n`, 0])
})
