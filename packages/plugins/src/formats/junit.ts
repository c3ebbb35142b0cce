import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import * as say from "../words/formats.ts"
import { OUTSIDE_TESTS, suiteOf, type TestFormat } from "./format.ts"
import { Unreadable } from "./unreadable.ts"
import { children, type Element, nameOf, textOf, xmlRoot } from "./xml.ts"

const NOT_RUN = /^(disabled|skipped|notrun|ignored|pending)$/i
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|rb|php|go|rs|exs|dart|feature)$/

const failureText = (failure: Element): string => {
  const [message, body] = [failure.attributes.message?.trim() ?? "", textOf(failure)]
  return body.includes(message) ? body : `${message}\n${body}`.trim()
}

const failuresIn = (element: Element): string | undefined => {
  const failures = children(element, "failure", "error")
  return failures.length > 0 ? failures.map(failureText).join("\n") : undefined
}

const testOf = (testcase: Element, groups: readonly string[], suiteFile: string | undefined): TestResult => {
  const { name = "", classname = "", status = "", file: ownFile } = testcase.attributes
  const file = ownFile || suiteFile
  const message = failuresIn(testcase)
  const skipped = children(testcase, "skipped").length > 0 || NOT_RUN.test(status)
  const failed = message !== undefined || /^(fail|failed|error)$/i.test(status)
  // Bun repeats the nested groups in `classname`, innermost first.
  const repeatsGroups = classname === groups.toReversed().join(" > ")
  const suite = repeatsGroups || !classname || classname === file ? suiteOf(groups) : classname
  const line = Number(testcase.attributes.line)
  return { name, suite, file, ...(line > 0 && { line }), status: failed ? "fail" : skipped ? "skip" : "pass", message }
}

/** JUnit XML. Test cases are counted, and the totals in the headers are not trusted. */
export const junit: TestFormat = (input) => {
  const root = xmlRoot(input, "testsuites", "testsuite")
  if (!root) return undefined
  const tests: TestResult[] = []

  const visit = (element: Element, outer: readonly string[], outerFile: string | undefined): void => {
    const { name = "", file: ownFile, failures, errors } = element.attributes
    const isSuite = nameOf(element) === "testsuite"
    const file = ownFile || (isSuite && !outerFile && SOURCE_FILE.test(name) ? name : outerFile)
    const groups = isSuite && name !== file ? [...outer, name] : outer
    const before = tests.length
    for (const child of children(element)) {
      if (nameOf(child) !== "testcase") visit(child, groups, file)
      else tests.push(testOf(child, groups, file))
    }
    const admitsFailure = isSuite && tests.length === before && Number(failures ?? 0) + Number(errors ?? 0) > 0
    const message = isSuite ? failuresIn(element) : undefined
    if (message !== undefined || admitsFailure)
      tests.push({ name: OUTSIDE_TESTS, suite: suiteOf(groups), file, status: "fail", message })
  }
  visit(root, [], undefined)

  const announced = [root, ...children(root)].some(({ attributes }) => Number(attributes.tests) > 0)
  if (tests.length === 0 && announced) throw new Unreadable(say.totalsWithoutCases)
  return tests
}
