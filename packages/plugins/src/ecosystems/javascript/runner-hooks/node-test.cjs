// `node --test`. The module is a reporter, and `restart` starts the runner again with it.
const path = require("node:path")
const { fileURLToPath } = require("node:url")
const { FAILED_TO_LOAD, OUTSIDE_TESTS, claim, describe, escaped, writerFor } = require("./capture.cjs")

const pathOf = (/** @type {string | undefined} */ file) => (file?.startsWith("file:") ? fileURLToPath(file) : file)

/** Node tells a reporter nothing of its own, so the run's folder is read off its destination. */
const runFolder = () => path.dirname(process.execArgv.at(-1).replace("--test-reporter-destination=", ""))

/** A file of bare assertions is a test, where a helper, or a file whose tests never ran, is not. */
const isBareScript = (/** @type {string} */ file) => {
  const text = require("node:fs").readFileSync(file, "utf8")
  return /\bassert\b/.test(text) && !/node:test|\bexports?\b/.test(text)
}

module.exports = async function* report(/** @type {AsyncIterable<{ type: string, data: object }>} */ events) {
  const run = writerFor(runFolder())
  // A reader that leaves early, as `grep -q` does, must not end the run before its results are written.
  process.stdout.on("error", () => {})
  const titles = []
  const stderr = new Map()
  const filesWithTests = new Set()
  for await (const { type, data } of events) {
    const file = pathOf(data?.file) && path.resolve(pathOf(data.file))
    if (type === "test:start") titles[data.nesting] = data.name
    if (type === "test:stderr") stderr.set(file, ((stderr.get(file) ?? "") + data.message).slice(-8000))
    if (type === "test:coverage")
      run.coverage(data.summary.files.map((it) => [it.path, (it.lines ?? []).map(({ line, count }) => [line, count])]))
    if (type !== "test:pass" && type !== "test:fail") continue

    const { name, nesting, details } = data
    const groups = titles.slice(0, nesting)
    const failed = type === "test:fail"
    const message = failed ? describe(details.error?.cause ?? details.error) : undefined
    if (nesting === 0 && path.resolve(name) === file) {
      // The file itself. Node counts it as a pass if it ran no test at all.
      const what = filesWithTests.has(file) ? OUTSIDE_TESTS : FAILED_TO_LOAD
      if (failed) run.add({ name: what, file, status: "fail", message: stderr.get(file) ?? message })
      else if (!filesWithTests.has(file) && isBareScript(file)) run.add({ name: "(whole file)", file, status: "pass" })
    } else if (details?.type === "suite") {
      if (failed && details.error?.failureType !== "subtestsFailed" && !data.todo)
        run.add({ name: OUTSIDE_TESTS, groups: [...groups, name], file, status: "fail", message })
    } else {
      const skipped = [data.skip, data.todo, data.expectFailure].some((mark) => mark !== undefined && mark !== false)
      run.add({ name, groups, file, line: data.line, status: skipped ? "skip" : failed ? "fail" : "pass", message })
      filesWithTests.add(file)
    }
  }
  run.end()
}

/** Reporters are fixed before any preload runs, so the only way to add one is a new process. */
module.exports.restart = () => {
  const run = claim("node")
  const given = [...process.execArgv, ...(process.env.NODE_OPTIONS ?? "").split(/\s+/)]
  const count = (/** @type {string} */ option) => given.filter((it) => it.split("=")[0] === option).length
  const usual = Number.parseInt(process.versions.node, 10) >= 23 ? "spec" : "tap"
  // Before Node 22 a subtest is left out unless it matches too.
  const selectsByName = Number.parseInt(process.versions.node, 10) >= 22 && count("--test-name-pattern") === 0
  const options = [
    ...process.execArgv,
    ...(run.wantsCoverage ? ["--experimental-test-coverage"] : []),
    ...(run.onlyNames && selectsByName ? [`--test-name-pattern=^(${run.onlyNames.map(escaped).join("|")})$`] : []),
    ...(count("--test-reporter") === 0 ? [`--test-reporter=${usual}`] : []),
    ...(count("--test-reporter-destination") === 0 ? ["--test-reporter-destination=stdout"] : []),
    `--test-reporter=${require("node:url").pathToFileURL(__filename)}`,
    `--test-reporter-destination=${path.join(run.folder, "unused")}`,
  ]
  const { spawnSync } = require("node:child_process")
  const files = run.onlyFiles.length > 0 ? run.onlyFiles : process.argv.slice(1)
  const { status, signal } = spawnSync(process.execPath, [...options, ...files], { stdio: "inherit" })
  if (signal) process.kill(process.pid, signal)
  process.exit(status ?? 1)
}
