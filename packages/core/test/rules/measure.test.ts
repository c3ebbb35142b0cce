import { expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { inUnit, meets, verdictOn } from "../../src/domain/measurement.ts"
import { parseTarget } from "../../src/domain/target.ts"

test.each([
  ["0.5x", 800, 400, true],
  ["0.5x", 800, 401, false],
  ["0.7x", 10, 7, true],
  ["2x", 10, 20, true],
  ["2X", 10, 19, false],
  ["<200", 900, 200, false],
  ["<= 200ms", 900, 200, true],
  [">0.9", 0, 0.91, true],
  [">-1", -5, 0, true],
  ["<1.1x", 100, 105, true],
])("%s from %d to %d", (target, start, result, expected) => {
  expect(meets(parseTarget(target), { start, result })).toBe(expected)
})

test.each(["200", "1x", "0x", "-2x", "50%", "<", "fast", "<1,5", "<1e999"])("%j is no target", (text) => {
  expect(parseTarget(text)).toBeUndefined()
})

test("times are converted, and sizes are not guessed at", () => {
  expect(inUnit({ value: 1.2, unit: "s" }, "ms")).toBe(1200)
  expect(inUnit({ value: 1, unit: "error" }, "errors")).toBe(1)
  expect(inUnit({ value: 1, unit: "MB" }, "kB")).toBeUndefined()
  expect(inUnit({ value: 1, unit: "m" }, "ms")).toBeUndefined()
})

test("noise seldom passes for a gain, and does not hide a clear one", () => {
  const { next } = random(5)
  const verdicts = (gain, noise) =>
    Array.from({ length: 1000 }, () => {
      const pairs = []
      const around = (value) => value * (1 + noise * (2 * next() - 1))
      while (!verdictOn(parseTarget("0.9x"), pairs)) pairs.push({ start: around(100), result: around(100 * gain) })
      return verdictOn(parseTarget("0.9x"), pairs)
    })
  const count = (all, kind) => all.filter((verdict) => verdict === kind).length
  expect(count(verdicts(1, 0.9), "met")).toBeLessThan(15)
  expect(count(verdicts(0.9, 0.3), "noisy")).toBeGreaterThan(700)
  expect(count(verdicts(0.5, 0.25), "met")).toBe(1000)
})
