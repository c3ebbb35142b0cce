// Writes the log of a recorded run: which marks ran, and in whose turn. Core's record-log.ts has the format.
// Hooks load it from their folder. A mark in a process that has no hook loads the copy beside the log.
const fs = require("node:fs")
const path = require("node:path")
const { unescape: decode } = require("node:querystring")

const BROWSER = /chrom|firefox|webkit|msedge|electron|cypress|driver$|workerd/i

/** Tests replace these, so they are taken before any test runs. */
const { existsSync, openSync, statSync, writeSync } = fs
const { stringify } = JSON

const logWriter = () => {
  const beside = path.join(__dirname, "log")
  const log = openSync(existsSync(beside) ? beside : process.env.HERMES_LOOP_LOG, "a")
  let unwritten = ""
  return (/** @type {object} */ line) => {
    unwritten += `${stringify(line)}\n`
    try {
      writeSync(log, unwritten)
      unwritten = ""
    } catch {
      // A test has mocked the file system beneath `fs`. The next line takes this one along.
    }
  }
}

/** The file of the code that called `callee`, after `skipped` frames. */
const callerOf = (callee, skipped) => {
  const { prepareStackTrace, stackTraceLimit } = Error
  const holder = {}
  try {
    Error.stackTraceLimit = skipped + 1
    Error.prepareStackTrace = (_error, frames) => frames[skipped]?.getFileName()
    Error.captureStackTrace(holder, callee)
    return pathOf(holder.stack)
  } catch {
    return undefined
  } finally {
    Reflect.set(Error, "prepareStackTrace", prepareStackTrace)
    Reflect.set(Error, "stackTraceLimit", stackTraceLimit)
  }
}

const pathOf = (url) => {
  const text = url instanceof URL ? url.href : url
  if (typeof text !== "string") return undefined
  return text.startsWith("file:///") ? decode(text.slice("file://".length).split(/[?#]/)[0]) : text
}

const isOwnCode = (file) => Boolean(file?.startsWith("/")) && !/\/(node_modules|runner-hooks)\//.test(file)

/** The debugger knows every script, whichever loader compiled it. Bun keeps all of them in `require.cache`. */
const loadedFiles = () => {
  const urls = Object.keys(require.cache)
  if (process.versions.bun || process.versions.deno) return urls
  try {
    const session = new (require("node:inspector").Session)()
    session.connect()
    session.on("Debugger.scriptParsed", ({ params }) => urls.push(pathOf(params.url)))
    session.post("Debugger.enable")
    session.disconnect()
  } catch {
    // Some processes have no debugger, as the one that `node --test` starts the others from.
  }
  return urls
}

/** Calls `see` before each call of `object[name]`, with the wrapper and the arguments. */
const watch = (object, name, see) => {
  const handler = {
    apply(original, self, args) {
      see(handler.apply, args)
      return Reflect.apply(original, self, args)
    },
  }
  object[name] = new Proxy(object[name], handler)
}

const watchReads = (write, isInTest) => {
  const read = new Set()
  const seeRead = (wrapper, [given]) => {
    const named = pathOf(given)
    const file = named && path.resolve(named)
    if (!isOwnCode(file) || read.has(file)) return
    // A runner or a compiler reads every file, which does not make it run.
    if (!isInTest() && !isOwnCode(callerOf(wrapper, 0))) return
    read.add(file)
    write({ read: file })
  }
  for (const name of ["readFileSync", "readFile", "createReadStream"]) watch(fs, name, seeRead)
  watch(fs.promises, "readFile", seeRead)
}

/** A mark cannot report from a browser, nor from a context that has no `process`. */
const watchForOtherPlaces = (misses) => {
  const children = require("node:child_process")
  const seeProgram = (program) => BROWSER.test(path.basename(`${program}`)) && misses()
  watch(children.ChildProcess.prototype, "spawn", (_wrapper, [options]) => seeProgram(options?.file))
  for (const name of ["spawnSync", "execFileSync"]) watch(children, name, (_wrapper, [file]) => seeProgram(file))
  const seeScript = (_wrapper, [code, context]) => !context?.process && `${code}`.includes("hermesLoopMark") && misses()
  for (const name of ["runInContext", "runInNewContext"]) watch(require("node:vm"), name, seeScript)
}

const create = () => {
  const write = logWriter()
  const thread = process.pid * 1000 + require("node:worker_threads").threadId
  const parent = process.env.HERMES_LOOP_WORKER || undefined
  /** Set once this thread runs tests. */
  let worker
  let turns = 0
  let runningTests = 0
  /** The calls of each mark since the last turn began or ended. */
  let calls = []

  const mark = (/** @type {number} */ ran) => {
    const count = (calls[ran] ?? 0) + 1
    calls[ran] = count
    // The frames are the mark's own function, the marked one, and then the caller.
    if (count === 1 && worker) write({ ran, in: worker, from: callerOf(mark, 2) })
    else if (!worker && (count & (count - 1)) === 0) write({ ran, in: parent, child: thread })
  }

  /** Gives the function that ends the turn. @param {{ file?: string, test?: string }} whose */
  const begin = (whose) => {
    worker ??= parent ? `${parent}/${thread}` : `${thread}`
    process.env.HERMES_LOOP_WORKER = worker
    const turn = `${worker}/${++turns}`
    const tests = whose.test === undefined ? 0 : 1
    let hasEnded = false
    runningTests += tests
    calls = []
    write({ begin: turn, ...whose })
    return () => {
      if (hasEnded) return
      hasEnded = true
      runningTests -= tests
      calls = []
      write({ end: turn })
    }
  }

  const reported = new Set()
  const reportLoaded = () => {
    for (const loaded of loadedFiles()) {
      if (!isOwnCode(loaded) || reported.has(loaded) || loaded === __filename || !existsSync(loaded)) continue
      // A process that ran only a package manager says nothing of where the tests ran.
      if (reported.size === 0) write({ hears: "javascript" })
      reported.add(loaded)
      write({ loaded, modified: statSync(loaded).mtimeMs })
    }
  }

  const misses = () => write({ misses: "javascript" })
  watchReads(write, () => runningTests > 0)
  watchForOtherPlaces(misses)
  require("node:module").syncBuiltinESMExports?.()

  process.on("exit", reportLoaded)
  // A runner that a test starts is that test's child, and its tests are not the check's.
  return Object.assign(mark, { begin, misses, reportLoaded, isChild: parent !== undefined })
}

/** Jest gives a test a new global object and a copy of `process`, and a test may replace either. */
if (!process.hermesLoopMark) {
  const value = create()
  for (const holder of [process, globalThis])
    Object.defineProperty(holder, "hermesLoopMark", { value, configurable: true })
}

module.exports = process.hermesLoopMark
