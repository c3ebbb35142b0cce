// Turns the events of `go test -json` back into what the command would have printed, for whatever reads its output.
import { createInterface } from "node:readline"

const style = process.argv[2]
/** The output of each running test, which is shown only if it fails. @type {Map<string, string>} */
const held = new Map()

/** @param {string} line @returns {string} */
const textOf = (line) => {
  if (style === "json" || !line.startsWith('{"')) return `${line}\n`
  const { Action, Package, Test, Output = "" } = JSON.parse(line)
  if (style === "verbose") return Output
  if (!Test) return Output === "PASS\n" ? "" : Output
  if (Test.startsWith("Benchmark")) return Output.startsWith("=== ") || Output === `${Test}\n` ? "" : Output
  const key = `${Package} ${Test}`
  const text = (held.get(key) ?? "") + (Output.startsWith("=== ") ? "" : Output)
  if (["pass", "fail", "skip"].includes(Action)) held.delete(key)
  else held.set(key, text.slice(-(2 ** 16)))
  return Action === "fail" ? text : ""
}

for await (const line of createInterface({ input: process.stdin })) process.stdout.write(textOf(line))
process.stdout.write([...held.values()].join(""))
