import { expect, test } from "bun:test"
import { runSource } from "hermes-loop/testing"
import { random } from "../../../../test-support/random.ts"
import { type MetricOptions, metric } from "../../src/sources/index.ts"
import { numberIn } from "../../src/sources/metric.ts"

const check = (command: string, options: Partial<MetricOptions> = {}) =>
  runSource(metric({ name: "size", command, direction: "lower", target: 50, ...options }))

test("the target passes, and the score grows in the wanted direction", async () => {
  expect(await check("echo 50", { unit: "kB" })).toMatchObject({
    status: "pass",
    summary: "50 kB (target: at most 50 kB)",
  })
  expect(await check("echo 51")).toMatchObject({ status: "fail", score: -51, metrics: { value: 51 } })
  expect(await check("echo 49", { direction: "higher" })).toMatchObject({ status: "fail", score: 49 })
})

test("neither a failed command nor a missing number passes", async () => {
  expect((await check("echo 0; false")).status).toBe("fail")
  expect((await check("echo done")).status).toBe("error")
})

test("reads any number back from the ways that tools print it", () => {
  const { next, int, pick } = random(13)
  for (let round = 0; round < 500; round++) {
    const value = pick([int(0, 1e9), (next() - 0.5) * 10 ** int(-9, 25)])
    const output = pick([`> shop@1.0.0 size\n\n${value}\n`, `  ${value} dist/app2.js`, `p95: ${value}ms.`, `${value}%`])
    expect(numberIn(output, { unit: "ms" })).toBe(value)
  }
  expect(numberIn("1,234,567", {})).toBe(1234567)
  expect(numberIn("min 3 max 9\ndone", { pattern: /max (\d+)/ })).toBe(9)
})

test.each([
  ["1,234", "ambiguous"],
  ["1.2.3", "ambiguous"],
  ["1.2M\tdist", "is in M"],
  ["min 3 max 9", "several numbers"],
  ["", "no number"],
])("refuses to guess at %j", (output, words) => {
  expect(String(numberIn(output, { unit: "K" }))).toContain(words)
})
