// tape. Its TAP has a point per assertion, and those come and go with a failure, so the tests themselves are followed.
const { claim, describe, isOpen } = require("./capture.cjs")

/** The file that defines a test: the first one on the stack that is not tape's, Node's or this one. */
const callerFile = () =>
  new Error().stack
    .split("\n")
    .map((frame) => frame.match(/(?:\(|at )(?:file:\/\/)?(\/.+?):\d+:\d+\)?$/)?.[1])
    .find((file) => file && file !== __filename && !file.includes("/node_modules/"))

const failureOf = ({ name, operator, expected, actual, error, at }) =>
  operator === "error" || operator === "fail"
    ? describe(error ?? name)
    : `${name}\nexpected: ${describe(expected)}\nactual: ${describe(actual)}\nat ${at}`

exports.tape = (Test) => {
  if (!isOpen()) return Test
  const run = claim("tape")
  const files = new WeakMap()
  const entries = []
  /** The test that is running, after those around it. */
  const running = new Set()
  let crash

  // The harness and a parent both listen to a test as soon as it is defined.
  const { on, run: start } = Test.prototype
  Test.prototype.on = function (...args) {
    if (!files.has(this)) files.set(this, callerFile())
    return on.apply(this, args)
  }
  Test.prototype.run = function (...args) {
    if (running.size === 0 && run.onlyNames?.includes(this.name) === false) this._skip = true
    const skipped = this._skip || this._todo || !this._cb
    const groups = [...running].map(({ name }) => name)
    const file = files.get(this)
    const entry = { name: this.name, groups, file: file && decodeURI(file), status: skipped ? "skip" : "pass" }
    entries.push(entry)
    running.add(entry)
    this.prependListener("end", () => running.delete(entry))
    const endTurn = run.recorder?.begin({ file: entry.file, test: [...groups, this.name].join(" ") })
    if (endTurn) this.prependListener("end", endTurn)
    this.on("result", (result) => {
      if (typeof result === "string" || result.ok || result.todo || result.skip || skipped) return
      entry.status = "fail"
      entry.message = `${entry.message ?? ""}${failureOf(result)}\n`
    })
    return start.apply(this, args)
  }

  process.on("uncaughtExceptionMonitor", (error) => {
    crash = describe(error)
  })
  process.prependListener("exit", () => {
    const unended = { status: "fail", message: crash ?? "the test did not end" }
    for (const entry of entries) run.add(running.has(entry) ? { ...entry, ...unended } : entry)
    if (!crash && running.size === 0) run.end()
  })
  return Test
}
