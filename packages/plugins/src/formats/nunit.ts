import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import { OUTSIDE_TESTS, type TestFormat } from "./format.ts"
import { children, type Element, failureIn, nameOf, xmlRoot } from "./xml.ts"

/** NUnit 3 gives a `label` beside the result, and the oldest NUnit 2 gives no result at all. */
const statusOf = ({ attributes: { result, label, executed, success } }: Element): TestResult["status"] => {
  if (result === undefined) return executed === "False" ? "skip" : success === "True" ? "pass" : "fail"
  if (["Passed", "Success", "Warning"].includes(result)) return "pass"
  return ["Skipped", "Ignored", "Inconclusive"].includes(result) && label !== "Invalid" ? "skip" : "fail"
}

const testOf = (testCase: Element): TestResult => {
  const { name = "", classname, fullname } = testCase.attributes
  const status = statusOf(testCase)
  const message = status === "fail" ? failureIn(testCase) : undefined
  if (fullname !== undefined) return { name, suite: classname, status, message }
  // NUnit 2 has only the full name. Its arguments may hold dots too.
  const [, suite, own = name] = name.match(/^([^("]+)\.([^.("]+(?:\(.*)?)$/s) ?? []
  return { name: own, suite, status, message }
}

const testsIn = (element: Element): TestResult[] => {
  if (nameOf(element) === "test-case") return [testOf(element)]
  const tests = children(element, "test-suite", "results", "test-case").flatMap(testsIn)
  const { result = "", fullname, name } = element.attributes
  // An assembly that does not load, or a tear-down that throws, fails its suite and no test.
  if (/^(Fail|Error|NotRunnable|Cancelled)/.test(result) && tests.every(({ status }) => status !== "fail"))
    tests.push({ name: OUTSIDE_TESTS, suite: fullname ?? name, status: "fail", message: failureIn(element) })
  return tests
}

/** The XML of NUnit 2 and 3. Test cases are counted, and the totals are not trusted. */
export const nunit: TestFormat = (input) => {
  const root = xmlRoot(input, "test-run", "test-results")
  return root && testsIn(root)
}
