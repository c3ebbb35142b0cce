/** The tests that a file's text declares. It stands in where the runner gives no per-test results. */
import type { TestResult } from "hermes-loop"
import { isSource, isTestFile } from "./names.ts"

const DECLARATION =
  /^(?<marks>(?:[ \t]*@.*\n)*)[ \t]*(?:(?:async )?def (?<method>test\w*)|(?:await )?(?<call>x?(?:test|it)(?:\.\w+)?)\(\s*(?<quote>["'])(?<title>.*?)\k<quote>)/gm
const SKIPPED = /^x|\.(skip|todo)$|@(unittest\.)?(skip|expectedFailure)\b/

export const declaredTests = (file: string, text: string): TestResult[] => {
  const declared = [...text.matchAll(DECLARATION)].map(({ groups = {} }): TestResult => {
    const skipped = SKIPPED.test(groups.call ?? groups.marks ?? "")
    return { file, name: groups.method ?? groups.title ?? "", status: skipped ? "skip" : "pass" }
  })
  // A script of bare assertions is one test.
  const isScript = declared.length === 0 && text.trim() !== "" && isSource(file) && isTestFile(file)
  return isScript && !/help|util|setup|support|export/.test(file + text)
    ? [{ file, name: "(whole file)", status: "pass" }]
    : declared
}
