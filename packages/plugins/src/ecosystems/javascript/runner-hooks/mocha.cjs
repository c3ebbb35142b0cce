// Mocha. It takes one reporter, which stays the project's, so its runner is listened to instead.
const { FAILED_TO_LOAD, OUTSIDE_TESTS, claim, describe, isOpen } = require("./capture.cjs")

/** @returns {string[]} */
const groupsOf = (runnable) => runnable.titlePath().slice(0, -1)

const listen = (run, runner) => {
  /** A test may fail after it has passed, as when it calls `done` twice. */
  const entries = new Map()
  const note = (status) => (test, error) => {
    const name = test.type === "test" || status !== "fail" ? test.title : OUTSIDE_TESTS
    const message = error && `${name === OUTSIDE_TESTS ? `${test.title}\n` : ""}${describe(error)}`
    entries.set(test, { name, groups: groupsOf(test), file: test.file ?? test.parent?.file, status, message })
  }
  runner.on("pass", note("pass")).on("fail", note("fail")).on("pending", note("skip"))
  let ended = false
  runner.once("end", () => {
    ended = true
  })
  process.prependListener("exit", () => {
    for (const entry of entries.values()) run.add(entry)
    const failures = [...entries.values()].filter(({ status }) => status === "fail")
    // A hook that fails takes the rest of its suite with it.
    if (ended) run.end(failures.some(({ name }) => name === OUTSIDE_TESTS || runner.suite.bail()))
  })
}

/** A test's turn lasts through its `afterEach` hooks, which come after its last event. */
const followTurns = ({ begin }, runner) => {
  let end
  const turnTo = (whose) => {
    end?.()
    end = begin(whose)
  }
  runner.on("test", (test) => turnTo({ file: test.file, test: test.titlePath().join(" ") }))
  runner.on("suite", (suite) => turnTo({ file: suite.root ? undefined : suite.file }))
  runner.on("hook", ({ title, parent }) => {
    if (title.startsWith('"after all"')) turnTo({ file: parent.root ? undefined : parent.file })
  })
}

exports.mocha = (Mocha) => {
  /** The first instance to load files or run is the check's. Any other belongs to a test. */
  let owner
  let run
  const owns = (mocha) => {
    if (isOpen()) [owner, run] = [mocha, claim("mocha")]
    return mocha === owner
  }
  const { loadFiles, loadFilesAsync, run: start } = Mocha.prototype

  Mocha.prototype.loadFiles = function (...args) {
    owns(this)
    return loadFiles.apply(this, args)
  }
  Mocha.prototype.loadFilesAsync = async function (...args) {
    if (!owns(this)) return loadFilesAsync.apply(this, args)
    let file
    this.suite.on("pre-require", (_context, loading) => {
      file = loading
    })
    try {
      return await loadFilesAsync.apply(this, args)
    } catch (error) {
      run.add({ name: FAILED_TO_LOAD, file, status: "fail", message: describe(error) })
      throw error
    }
  }
  Mocha.prototype.run = function (...args) {
    const mine = owns(this)
    if (mine && run.onlyPattern && !this.options.grep) this.grep(new RegExp(run.onlyPattern))
    const runner = start.apply(this, args)
    if (mine) listen(run, runner)
    // In parallel mode these events come after the tests, from other processes.
    if (mine && run.recorder && !this.options.parallel) followTurns(run.recorder, runner)
    return runner
  }
  return Mocha
}
