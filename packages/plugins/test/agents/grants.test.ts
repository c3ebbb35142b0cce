import { expect, test } from "bun:test"
import { grantsOf, runnerScript } from "../../src/agents/grants.ts"

test.each([
  'test "$(cat n)" = 1',
  "echo `rm x`",
  "for f in *; do rm $f; done",
  "diff <(a) b",
  "cat <<END\nrm -rf x\nEND",
  "echo 'open; rm -rf x",
])("only the whole of %p is granted", (line) => {
  expect(grantsOf(line)).toEqual([{ command: line, rest: "nothing" }])
})

test("only the last command of a line takes further arguments", () => {
  expect(grantsOf("npm test")).toEqual([{ command: "npm test", rest: "arguments" }])
  expect(grantsOf("rm -rf dist && make").filter(({ rest }) => rest !== "nothing")).toEqual([
    { command: "make", rest: "arguments" },
  ])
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
