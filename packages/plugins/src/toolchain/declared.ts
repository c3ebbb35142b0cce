/** The tests that a file's text declares. It stands in where the runner gives no per-test results. */
import { posix } from "node:path"
import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import type { Languages } from "./languages.ts"

export const declaredTests = (
  file: string,
  text: string,
  { outline, isSource, isTestFile, isTestSupport }: Languages,
): TestResult[] => {
  const declared = (outline(file, text)?.tests ?? []).map(
    ({ name, skipped }): TestResult => ({ file, name, status: skipped ? "skip" : "pass" }),
  )
  // A script of bare assertions is one test.
  const isScript = declared.length === 0 && text.trim() !== "" && isSource(file) && isTestFile(file)
  return isScript && !isTestSupport(posix.basename(file)) && !/\bexports?\b/.test(text)
    ? [{ file, name: "(whole file)", status: "pass" }]
    : declared
}
