import { expect, test } from "bun:test"
import * as fc from "fast-check"
import { testLabel } from "../../src/domain/ledger.ts"
import { isNamed } from "../../src/domain/named-tests.ts"

const pytest = { file: "tests/test_stats.py", suite: "TestMedian", name: "test_even[4]", status: "pass" }
const jest = { file: "test/cart.test.js", suite: "cart > total", name: "counts 1.5 kg", status: "pass" }
const go = { suite: "example.com/stats > TestMedian", name: "even", status: "pass" }
const cargo = { file: "src/lib.rs", suite: "stats > median > tests", name: "even", status: "pass" }

test.each([
  ["test_even", pytest, true],
  ["`tests/test_stats.py::TestMedian::test_even[4]`", pytest, true],
  ["test_stats.py › test_even", pytest, true],
  ["tests.test_stats.TestMedian.test_even", pytest, true],
  ["even", pytest, false],
  ["test_even[5]", pytest, false],
  ["tests/test_other.py › test_even", pytest, false],
  ["TestMedian", pytest, false],
  ['cart total "counts 1.5 kg"', jest, true],
  ["total › cart › counts 1.5 kg", jest, false],
  ["TestMedian/even", go, true],
  ["stats/median_test.go › TestMedian › even", go, true],
  ["TestMean/even", go, false],
  ["median::tests::even", cargo, true],
  ["src/median.rs › even", cargo, true],
  ["src/mean.rs › even", cargo, false],
])("%j", (name, result, expected) => expect(isNamed(result, name)).toBe(expected))

test("property: a test answers to its title and to the label that reports show, and not to a longer title", async () => {
  const text = fc.stringMatching(/^[a-z가-힣][a-z가-힣0-9 .:/>()'-]{0,20}[a-z]$/)
  const results = fc.record({ name: text, suite: text, file: text }, { requiredKeys: ["name"] })
  const holds = (result) =>
    isNamed(result, result.name) && isNamed(result, testLabel(result)) && !isNamed(result, `${result.name}_2`)
  await fc.assert(fc.property(results, holds), { seed: 14, numRuns: 300 })
})
