// Jest. Its own functions are wrapped, since a reporter flag would replace the project's reporters.
const { FAILED_TO_LOAD, OUTSIDE_TESTS, claim, isOpen } = require("./capture.cjs")

const STATUS = { passed: "pass", failed: "fail" }

/** @type {ReturnType<typeof claim> | undefined} */
let run

const record = ({ testFilePath: file, testResults, testExecError, failureMessage }) => {
  for (const { title, ancestorTitles, status, failureMessages, failing, location } of testResults) {
    const outcome = failing && status === "passed" ? "skip" : (STATUS[status] ?? "skip")
    const message = failureMessages.join("\n")
    run.add({ name: title, groups: ancestorTitles, file, line: location?.line, status: outcome, message })
  }
  if (!testExecError) return
  const name = testResults.length > 0 ? OUTSIDE_TESTS : FAILED_TO_LOAD
  run.add({ name, file, status: "fail", message: failureMessage ?? testExecError.message })
}

/** Each file is recorded as it ends, because `--bail` exits without a last word. */
exports.testResult = (original) => ({
  __esModule: true,
  ...original,
  addResult: (all, result) => {
    if (run) record(result)
    return original.addResult(all, result)
  },
})

exports.core = (original) => ({
  __esModule: true,
  ...original,
  runCLI: async (argv, ...rest) => {
    if (!isOpen() || argv.listTests || argv.showConfig || argv.clearCache) return original.runCLI(argv, ...rest)
    run = claim("jest")
    const turnOn = run.wantsCoverage && !argv.coverage && !argv.collectCoverage
    const coverage = turnOn ? { coverage: true, collectCoverage: true, coverageReporters: ["none"] } : {}
    const only = run.onlyFiles.length > 0 ? { _: run.onlyFiles, runTestsByPath: true } : {}
    const testNamePattern = argv.testNamePattern ?? run.onlyPattern
    const added = { ...coverage, ...only, ...(testNamePattern && { testNamePattern }), testLocationInResults: true }
    const outcome = await original.runCLI({ ...argv, ...added }, ...rest)
    const map = outcome.results.coverageMap
    if (map && run.wantsCoverage)
      run.coverage(map.files().map((file) => [file, Object.entries(map.fileCoverageFor(file).getLineCoverage())]))
    run.end()
    run = undefined
    return outcome
  },
})
