// Playwright Test. The module is a reporter, and `addReporter` adds it to the project's.
const path = require("node:path")
const { OUTSIDE_TESTS, FAILED_TO_LOAD, claim } = require("./capture.cjs")

/** Playwright may load this module anew, so the run is kept where every copy finds it. */
const RUN = Symbol.for("hermes-loop.playwright")
const textOf = ({ stack, message, value }) => stack ?? message ?? value ?? ""

const statusOf = (test) => {
  if (test.outcome() === "unexpected") return "fail"
  return test.outcome() === "skipped" || test.expectedStatus !== "passed" ? "skip" : "pass"
}

module.exports = class Reporter {
  errors = []

  constructor() {
    delete process.env.PW_TEST_REPORTER
  }

  printsToStdio() {
    return false
  }

  onBegin(_config, suite) {
    this.suite = suite
  }

  onError(error) {
    this.errors.push(error)
  }

  onEnd({ status }) {
    const run = process[RUN]
    const tests = this.suite?.allTests() ?? []
    const reached = tests.filter(({ results }) => results.some((result) => result.status !== "interrupted"))
    for (const test of reached) {
      const [, project, file, ...titles] = test.titlePath()
      run.add({
        // With `--repeat-each` there is a test for each repetition.
        id: JSON.stringify([project, file, titles]),
        name: test.title,
        groups: [project, ...titles.slice(0, -1)],
        file: path.resolve(test.parent.project().testDir, test.location.file),
        line: test.location.line,
        status: statusOf(test),
        message: test.results.at(-1).errors.map(textOf).join("\n"),
      })
    }
    // A limit on failures, or the lack of any test, is reported as an error too, with no place.
    for (const error of this.errors.filter(({ location }) => location)) {
      const name = tests.length === 0 ? FAILED_TO_LOAD : OUTSIDE_TESTS
      run.add({ name, file: error.location.file, status: "fail", message: textOf(error) })
    }
    run.end(reached.length < tests.length || this.errors.length > 0 || ["interrupted", "timedout"].includes(status))
  }
}

/** The variable works in every version, where the flag `--add-reporter` is recent. */
module.exports.addReporter = () => {
  const runsTests = process.argv[2] === "test" && !process.argv.some((it) => /^(-h|--help|--list|--ui)$/.test(it))
  if (!runsTests || process.env.PW_TEST_REPORTER) return
  process[RUN] = claim("playwright")
  process.env.PW_TEST_REPORTER = __filename
  // It adds a test's tags after its title, so a pattern cannot end there.
  const pattern = process[RUN].onlyPattern?.replace(/\$$/, "( |$)")
  if (pattern && !process.argv.some((it) => /^(-g|--grep(=|$)|--$)/.test(it))) process.argv.push(`--grep=${pattern}`)
}
