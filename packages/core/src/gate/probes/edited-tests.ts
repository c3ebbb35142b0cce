/** The starting tests that were edited in a way that may make them notice less. */
import { isSubsequence } from "../../domain/named-tests.ts"
import type { DeclaredTest } from "../../plugin/syntax.ts"
import { contentOf, type TestFile } from "./new-tests.ts"

export interface Edit {
  readonly file: TestFile
  readonly before: DeclaredTest
  readonly after: DeclaredTest
}

const tokensOf = (form: string): string[] => form.match(/"[^"]*"|\S+/g) ?? []

/** It has all its rows, and gained only lines at its end, or more of what it had with other values. */
const onlyGrew = (before: DeclaredTest, after: DeclaredTest): boolean => {
  if (!before.rows.every((row) => after.rows.some(({ form }) => form === row.form))) return false
  if (after.form.startsWith(before.form.replace(/[\s})]*$/, " "))) return true
  const [was, is] = [tokensOf(before.form), tokensOf(after.form)]
  return isSubsequence(was, is) && is.every((token) => /^["\d,]/.test(token) || was.includes(token))
}

export const editsIn = (files: readonly TestFile[]): Edit[] => {
  const kept = new Set(files.flatMap(({ after }) => after.map(contentOf)))
  return files.flatMap((file) =>
    file.before.flatMap((before) => {
      const namesakes = file.after.filter(({ name }) => name === before.name)
      const after = namesakes.find(({ suite }) => Bun.deepEquals(suite, before.suite)) ?? namesakes[0]
      if (!after || before.skipped || kept.has(contentOf(before))) return []
      return onlyGrew(before, after) ? [] : { file, before, after }
    }),
  )
}
