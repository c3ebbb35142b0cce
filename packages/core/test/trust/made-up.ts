/** Changes to tests as text, with made-up runs in which all that is not skipped passes. */
import { toolchain } from "../../../plugins/src/toolchain/index.ts"
import { testLabel } from "../../src/domain/ledger.ts"
import { versionOf } from "../../src/gate/test-changes/files.ts"
import { editedHelpersIn, isWeakened } from "../../src/gate/test-changes/helpers.ts"
import { outcomesOf } from "../../src/gate/test-changes/outcomes.ts"
import { renamesIn } from "../../src/gate/test-changes/renames.ts"
import { failuresOf, suspectsAmong } from "../../src/gate/test-changes/support.ts"

export const js = (title, ...lines) => `test("${title}", () => {\n${lines.map((line) => `  ${line}\n`).join("")}})\n`
export const parent = (...lines) => js("all", ...lines).replace("()", "async (t)")
export const sub = (...test) => `await t.${js(...test)}`
export const py = (title, ...lines) => `def ${title}():\n${lines.map((line) => `    ${line}\n`).join("")}\n`
export const each = (rows) =>
  `@pytest.mark.parametrize("a,b,want", [${rows}])\ndef test_add(a, b, want):\n    assert add(a, b) == want\n`
export const goTable = (rows) =>
  `package p\nfunc TestAdd(t *testing.T) {\n for _, c := range []struct{ a, b, want int }{${rows}} {\n  if Add(c.a, c.b) != c.want { t.Errorf("wrong") }\n }\n}\n`
export const [ONE, TWO] = ["expect(add(1, 2)).toBe(3)", "expect(add(2, 1)).toBe(3)"]

const resultsOf = (versions, failing = []) =>
  versions.flatMap(({ tests }) =>
    tests.flatMap(({ file, name, suite, rows, skipped }) =>
      (rows.length > 0 ? rows.map((_, index) => `${name}[${index}]`) : [name]).map((title) => ({
        file,
        name: title,
        suite: suite.join(" > "),
        status: failing.includes(name) ? "fail" : skipped ? "skip" : "pass",
      })),
    ),
  )

/**
 * `fail` are the starting tests that fail on the new code, `unheard` those that it did not reach, and `red` those that
 * failed at the start. `code` has both sides of the changed code. The rest is laid over the runs.
 */
export const observed = (before, after, { fail = [], unheard = [], red = [], code = {}, ...more } = {}) => {
  const files = Object.keys({ ...before, ...after }).map((path) => ({
    path,
    before: versionOf(toolchain.outline, path, before[path]),
    after: versionOf(toolchain.outline, path, after[path]),
  }))
  const side = (name) => files.map((file) => file[name])
  const replayed = resultsOf(side("before"), fail).filter(({ name }) => !unheard.includes(name))
  const runs = {
    atStart: [resultsOf(side("before"), red)],
    now: [resultsOf(side("after"))],
    replayed: [replayed],
    blamed: new Set(replayed.filter(({ status }) => status === "fail").map(testLabel)),
    hasUnnamedTests: false,
    ...more,
  }
  const codeFiles = Object.entries(code).map(([path, [before, after]]) => ({ path, before, after }))
  const renames = renamesIn(toolchain.outline, files, codeFiles)
  const editedHelpers = files.flatMap(editedHelpersIn)
  const { outcomes } = outcomesOf({ files, renames, editedHelpers, unchanged: [] }, runs)
  const support = files
    .filter((file) => file.before.text !== file.after.text)
    .map((file) => ({
      path: file.path,
      role: "test",
      how: file.before.text ? (file.after.text ? "modified" : "deleted") : "added",
      testFile: file.before.tests.length > 0 ? file : undefined,
      before: before[file.path] ?? null,
      after: after[file.path] ?? null,
    }))
  const suspects = suspectsAmong(support, runs, outcomes)
  const weakenedHelpers = editedHelpers.filter(isWeakened)
  return {
    outcomes,
    weakenedHelpers,
    renames,
    suspects,
    failing: failuresOf(runs, outcomes),
    hasUnnamedTests: runs.hasUnnamedTests,
  }
}
