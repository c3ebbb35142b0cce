// Loaded into every Node process of a check through NODE_OPTIONS. It acts only in one that is a test runner.
const Module = require("node:module")
const { isOpen } = require("./capture.cjs")

/** Runners that are CommonJS are joined as their modules load, however they were started. */
const JOINED = [
  [/\/@jest\/core\/build\/(index|jest)\.js$/, "./jest.cjs", "core"],
  [/\/@jest\/test-result\/build\/index\.js$/, "./jest.cjs", "testResult"],
  [/\/mocha\/lib\/mocha\.c?js$/, "./mocha.cjs", "mocha"],
  [/\/tape\/lib\/test\.js$/, "./tape.cjs", "tape"],
]

const joinModules = () => {
  const { load } = Module.prototype
  Module.prototype.load = function (/** @type {string} */ file, ...rest) {
    const result = load.call(this, file, ...rest)
    const [, hook, name] = JOINED.find(([pattern]) => pattern.test(file)) ?? []
    if (hook) this.exports = require(hook)[name](this.exports)
    return result
  }
}

if (isOpen() && require("node:worker_threads").isMainThread) {
  if (process.execArgv.includes("--test")) require("./node-test.cjs").restart()
  else if (/\/(\.bin\/vitest|vitest\/vitest\.mjs)$/.test(process.argv[1] ?? "")) require("./vitest.cjs").addReporter()
  else joinModules()
}
