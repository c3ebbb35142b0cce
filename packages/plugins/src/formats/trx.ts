import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import { OUTSIDE_TESTS, type TestFormat } from "./format.ts"
import { children, descendants, type Element, textOf, xmlRoot } from "./xml.ts"

const statusOf = (outcome = ""): TestResult["status"] => {
  if (["Passed", "PassedButRunAborted", "Warning", "Completed"].includes(outcome)) return "pass"
  return ["NotExecuted", "Inconclusive", "Pending"].includes(outcome) ? "skip" : "fail"
}

const errorOf = (result: Element): string | undefined => {
  const errors = children(result, "Output").flatMap((output) => children(output, "ErrorInfo"))
  return errors.flatMap((error) => children(error).map(textOf)).join("\n") || undefined
}

/** Visual Studio's TRX. Results are counted, and `Counters` is not trusted. */
export const trx: TestFormat = (input) => {
  const root = xmlRoot(input, "TestRun")
  if (!root) return undefined
  const classes = new Map(
    descendants(root, "UnitTest").map((test) => [
      test.attributes.id,
      children(test, "TestMethod")[0]?.attributes.className?.split(",")[0],
    ]),
  )
  const tests = descendants(root, "UnitTestResult").map((result): TestResult => {
    const { testName = "", testId, outcome } = result.attributes
    const suite = classes.get(testId)
    const name = suite && testName.startsWith(`${suite}.`) ? testName.slice(suite.length + 1) : testName
    const status = statusOf(outcome)
    return { name, suite, status, message: status === "fail" ? errorOf(result) : undefined }
  })

  // A test host that crashes leaves only the passes before it, and says so here.
  const [summary] = children(root, "ResultSummary")
  const runFailed = /^(Failed|Error|Aborted|Timeout)$/.test(summary?.attributes.outcome ?? "")
  if (summary && runFailed && tests.length > 0 && tests.every(({ status }) => status !== "fail"))
    tests.push({ name: OUTSIDE_TESTS, status: "fail", message: descendants(summary, "Text").map(textOf).join("\n") })
  return tests
}
