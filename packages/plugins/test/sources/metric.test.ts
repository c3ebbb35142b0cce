import { expect, test } from "bun:test"
import { runSource } from "hermes-loop/testing"
import { random } from "../../../../test-support/random.ts"
import { type MetricOptions, metric } from "../../src/sources/index.ts"
import { lastNumberIn } from "../../src/sources/last-number.ts"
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

test.each([
  ["steps: 800\n", 800, ""],
  ["run 3 took 12ms.\nDone\n", 12, "ms"],
  ["total 1,234.5 ops/sec", 1234.5, "ops/sec"],
  ["1e3", 1000, ""],
  ["loss=-0.25", -0.25, ""],
  ['{"runs":3,"p95":41.5}', 41.5, ""],
  ["  5120 dist/app2.js", 5120, ""],
  ["\u001b[32m93.1%\u001b[0m\r\n", 93.1, "%"],
  ["(−3 s)", -3, "s"],
])("the last number in %j", (output, value, unit) => {
  expect(lastNumberIn(output)).toEqual({ value, unit })
})

test.each(["5 then 1,234", "5 then 1m30s", "1m 30s", "0:01.23", "1 234", "12 ± 0.3", "5 then NaN", "3/4", "v1.2", ""])(
  "no last number is guessed in %j",
  (output) => {
    expect(lastNumberIn(output)).toBeInstanceOf(Error)
  },
)

test("any number is read back as the last one", () => {
  const { next, int, pick } = random(14)
  for (let round = 0; round < 500; round++) {
    const value = pick([int(0, 1e9), (next() - 0.5) * 10 ** int(-9, 25)])
    const output = pick([`7 runs\n${value}\n`, `p95: ${value}ms.`, `{"a":1,"b":${value}}`, `a=2, b=${value} (done)`])
    expect(lastNumberIn(output)).toMatchObject({ value })
  }
})
