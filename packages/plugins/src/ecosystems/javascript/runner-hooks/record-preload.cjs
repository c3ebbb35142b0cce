// In a recorded run, loaded into every Node process. In one that runs tests, it says which test is running.
// Deno obeys NODE_OPTIONS too, but may have no permission to write the log.
const recorder = process.versions.deno ? undefined : require("./recorder.cjs")

const titlesOf = (test) => (test.parent ? [...titlesOf(test.parent), test.name] : [])

/** Node does not export its class of tests, but each test is an async resource, and the first is the root. */
const joinNodeTest = () => {
  const file = process.argv[1]
  recorder.begin({ file })
  const hook = require("node:async_hooks").createHook({
    init(_id, type, _trigger, resource) {
      if (type !== "Test") return
      hook.disable()
      followNodeTests(Object.getPrototypeOf(resource), file)
    },
  })
  hook.enable()
}

const followNodeTests = (Test, file) => {
  const { run, postRun, runHook } = Test
  const ends = new WeakMap()
  const isTest = (test) => Object.getPrototypeOf(test) === Test && test.parent
  Test.run = function (...args) {
    if (isTest(this)) ends.set(this, recorder.begin({ file, test: titlesOf(this).join(" ") }))
    return run.apply(this, args)
  }
  // This starts the next test, before the promise of `run` is settled.
  Test.postRun = function (...args) {
    ends.get(this)?.()
    return postRun.apply(this, args)
  }
  // A group's `before` may run within its first test, and serves all of them.
  Test.runHook = function (kind, ...args) {
    if (kind !== "before" || !this.hooks?.before?.length) return runHook.call(this, kind, ...args)
    return runHook.call(this, kind, ...args).finally(recorder.begin({ file }))
  }
}

const hasConcurrentTests = (block) => block.children?.some((child) => child.concurrent || hasConcurrentTests(child))

/** jest-circus tells each test's start and end to the environment. Gives the function that ends any open turns. */
const followJestTests = (environment, file) => {
  const ends = new Map()
  const handle = environment.handleTestEvent?.bind(environment)
  let isSerial = true
  environment.handleTestEvent = (event, state) => {
    const { name, test } = event
    // A concurrent test may start before its own events, and then its calls would fall in another's turn.
    if (name === "run_start") isSerial = !hasConcurrentTests(state.rootDescribeBlock)
    if (name === "test_start" && isSerial) ends.set(test, recorder.begin({ file, test: titlesOf(test).join(" ") }))
    if (["test_done", "test_skip", "test_todo"].includes(name)) ends.get(test)?.()
    return handle?.(event, state)
  }
  return () => {
    for (const end of ends.values()) end()
  }
}

const followJest =
  (runFile) =>
  async (...args) => {
    const [, , environment, , file] = args
    const endFile = recorder.begin({ file })
    environment.global.process.env.HERMES_LOOP_WORKER = process.env.HERMES_LOOP_WORKER
    const endTests = followJestTests(environment, file)
    try {
      return await runFile(...args)
    } finally {
      endTests()
      recorder.reportLoaded()
      endFile()
    }
  }

const joinJest = () => {
  const Module = require("node:module")
  const { load } = Module.prototype
  Module.prototype.load = function (/** @type {string} */ file, ...rest) {
    const result = load.call(this, file, ...rest)
    if (/\/jest-circus\/(build\/)?runner\.js$/.test(file))
      this.exports = followJest(this.exports.default ?? this.exports)
    return result
  }
}

if (recorder && !recorder.isChild) {
  if (process.env.NODE_TEST_CONTEXT && require("node:worker_threads").isMainThread) joinNodeTest()
  else joinJest()
}
