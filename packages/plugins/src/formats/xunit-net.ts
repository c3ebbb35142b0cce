import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import { OUTSIDE_TESTS, type TestFormat } from "./format.ts"
import { descendants, type Element, failureIn, xmlRoot } from "./xml.ts"

const testOf = (test: Element): TestResult => {
  const { name = "", type: suite, result = "", "source-file": file } = test.attributes
  const status = result === "Pass" ? "pass" : ["Skip", "NotRun"].includes(result) ? "skip" : "fail"
  const own = suite && name.startsWith(`${suite}.`) ? name.slice(suite.length + 1) : name
  return { name: own, suite, file, status, message: status === "fail" ? failureIn(test) : undefined }
}

/** A fixture that throws as it is cleaned up, or a crash of the test process. */
const errorOf = (error: Element): TestResult => ({
  name: OUTSIDE_TESTS,
  suite: error.attributes.name,
  status: "fail",
  message: failureIn(error),
})

/** The XML of xUnit.net, in its first and its second version. */
export const xunitNet: TestFormat = (input) => {
  // Other tools have an `assembly` too.
  const root = /<assemblies|<test |\stotal=/.test(input.head) ? xmlRoot(input, "assemblies", "assembly") : undefined
  return root && [...descendants(root, "test").map(testOf), ...descendants(root, "error").map(errorOf)]
}
