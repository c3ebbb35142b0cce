import { existsSync, readdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import type { Capture, RunnerResults } from "@hermes-loop/core/plugin/runner.ts"
import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import { FAILED_TO_LOAD, OUTSIDE_TESTS } from "../../formats/format.ts"
import { goTestJson } from "../../formats/go-test-json.ts"

/** Turns an import path, of a package or a file, into a path on disk, if it lies in the module around `cwd`. */
export const goModuleAt = (cwd: string): ((importPath: string) => string | undefined) => {
  const manifest = join(cwd, "go.mod")
  if (!existsSync(manifest)) return dirname(cwd) === cwd ? () => undefined : goModuleAt(dirname(cwd))
  const module = readFileSync(manifest, "utf8").match(/^module\s+"?([^\s"]+)/m)?.[1] ?? ""
  return (path) => (`${path}/`.startsWith(`${module}/`) ? join(cwd, path.slice(module.length)) : undefined)
}

const filesByTest = (folder: string | undefined): Map<string, string> => {
  const files = new Map<string, string>()
  if (folder === undefined || !existsSync(folder)) return files
  for (const name of readdirSync(folder).filter((file) => file.endsWith("_test.go"))) {
    const file = join(folder, name)
    for (const [, test = ""] of readFileSync(file, "utf8").matchAll(/^func ((?:Test|Example|Fuzz)[^\s(]*)\s*\(/gm))
      files.set(test, file)
  }
  return files
}

/** Go's events name no file, so each test's function is looked up in its package. */
const withGoFiles = (tests: readonly TestResult[], cwd: string): TestResult[] => {
  const folderOf = goModuleAt(cwd)
  const packages = new Map<string, Map<string, string>>()
  return tests.map((test) => {
    const [pkg = "", outermost = test.name] = test.suite?.split(" > ") ?? []
    const files = packages.get(pkg) ?? filesByTest(folderOf(pkg))
    packages.set(pkg, files)
    return { ...test, file: files.get(outermost) }
  })
}

export const goResults = ({ open, cwd }: Capture): RunnerResults | undefined => {
  const events = open("results")
  const tests = events && goTestJson(events)
  if (!tests || (tests.length === 0 && open("benchmarks"))) return undefined
  // A package's other tests do not run after it fails to build, or after a panic.
  const endsPackage = ({ name, message = "" }: TestResult): boolean =>
    name === FAILED_TO_LOAD || name === OUTSIDE_TESTS || /^panic: /m.test(message)
  return {
    tests: withGoFiles(tests, cwd),
    stoppedEarly: tests.some((test) => test.status === "fail" && endsPackage(test)),
  }
}
