// Loaded into every Node process of a check through NODE_OPTIONS. It acts only in one that is a test runner.
const fs = require("node:fs")
const Module = require("node:module")

/** Deno obeys NODE_OPTIONS too, and fails a test in which a file or a variable is read without its permission. */
const isOpen = () => !process.versions.deno && require("./capture.cjs").isOpen()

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

/** Biome prints twenty findings unless it is told otherwise. */
const showEveryFinding = () => {
  const limited = process.argv.some((argument) => /^--(max-diagnostics|$)/.test(argument))
  if (["check", "lint", "ci"].includes(process.argv[2]) && !limited) process.argv.push("--max-diagnostics=65535")
}

/** Tools that are known by the script that Node was started with. */
const STARTED = [
  [/\/(\.bin\/vitest|vitest\/vitest\.mjs)$/, () => require("./vitest.cjs").addReporter()],
  [/\/(\.bin\/playwright|(playwright|@playwright\/test)\/cli\.js)$/, () => require("./playwright.cjs").addReporter()],
  [/\/\.?bin\/biome$/, showEveryFinding],
]

if (isOpen() && process.env.HERMES_LOOP_LOG) require("./record-preload.cjs")

if (isOpen() && require("node:worker_threads").isMainThread) {
  // A global install starts it through a link, which may lie anywhere.
  const [, script = ""] = process.argv
  const paths = fs.existsSync(script) ? [script, fs.realpathSync(script)] : [script]
  const [, start = joinModules] = STARTED.find(([pattern]) => paths.some((path) => pattern.test(path))) ?? []
  if (process.execArgv.includes("--test")) require("./node-test.cjs").restart()
  else start()
}
