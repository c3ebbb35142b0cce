import { readFileSync, realpathSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { declaredIn, functionAt } from "@hermes-loop/core/gate/observe/change.ts"
import { marker } from "@hermes-loop/core/gate/observe/marks.ts"
import { relativeTo } from "@hermes-loop/core/gate/observe/record.ts"
import { readLog } from "@hermes-loop/core/gate/observe/record-log.ts"
import { checkOf, recordingOf } from "@hermes-loop/core/gate/observe/recording.ts"
import { runSource } from "hermes-loop/testing"
import { tests } from "../../src/sources/index.ts"
import { toolchain } from "../../src/toolchain/index.ts"
import type { Files } from "../sources/project.ts"

/** Marks every function of `code`, runs the command with the real hooks, and gives the record by names. */
export const recorded = async (project: (files?: Files) => string, command: string, code: Files, rest: Files) => {
  const cwd = realpathSync(project({ ...code, ...rest }))
  const folder = realpathSync(project({ log: "" }))
  const log = join(folder, "log")
  const functions = Object.entries(code).flatMap(([path, text]) =>
    declaredIn(toolchain.outline, path, text).map((one) => functionAt(path, one, "new")),
  )
  const mark = marker(toolchain.outline, log)
  const marked = Object.entries({ ...code, ...rest }).flatMap(
    ([path, text]) => mark({ path, text, functions: functions.filter(({ file }) => file === path) }) ?? [],
  )
  for (const { path, text, beside = {} } of marked) {
    writeFileSync(join(cwd, path), text)
    for (const [name, helper] of Object.entries(beside)) writeFileSync(join(folder, name), helper)
  }
  const startedAt = Date.now() + 1
  const evidence = await runSource(tests({ command: `export HERMES_LOOP_LOG='${log}'; ${command}` }), { cwd })
  if (evidence.status !== "pass") throw new Error(JSON.stringify(evidence, null, 1))

  const source = { name: "tests" }
  const observed = {
    source,
    result: { outcomes: [{ source, evidence }] },
    log: readLog(readFileSync(log, "utf8"), evidence.tests ?? [], relativeTo([cwd])),
    startedAt,
    isComplete: true,
  }
  const check = checkOf(observed as never, functions, marked, (path) => path in code || path in rest)
  const { reach } = recordingOf([check])
  const names = (ids: ReadonlySet<string>) => functions.flatMap(({ id, name }) => (ids.has(id) ? name : [])).sort()
  const byTest = (kind: "own" | "direct" | "shared") =>
    Object.fromEntries(
      check.tests
        .filter((test) => test[kind].size > 0)
        .map(({ result, [kind]: ids }) => [
          [result.suite?.split(" > ").at(-1), result.name].filter(Boolean).join(" "),
          names(ids).join(" "),
        ]),
    )
  const those = (state: string) => functions.flatMap(({ id, name }) => (reach(id) === state ? name : [])).sort()
  return {
    own: byTest("own"),
    direct: byTest("direct"),
    shared: byTest("shared"),
    byCheck: names(check.shared),
    notRun: those("not-run"),
    unknown: those("unknown"),
    loaded: [...check.loaded].sort(),
    results: evidence.tests,
  }
}
