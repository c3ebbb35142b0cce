// Vitest. `addReporter` puts a reporter on its command line.
const fs = require("node:fs")
const { createRequire } = require("node:module")
const { pathToFileURL } = require("node:url")
const { FAILED_TO_LOAD, OUTSIDE_TESTS, claim, describe } = require("./capture.cjs")

/** Vitest loads a reporter through Vite, which may refuse a file outside the project. So this is no file. */
const POINTER = 'data:text/javascript,export default process[Symbol.for("hermes-loop.reporter")]'

/** @type {ReturnType<typeof claim>} */
let run
let replacesConfig = false

const fromVitest = () => createRequire(fs.realpathSync(process.argv[1]))
const hasOption = (/** @type {RegExp} */ pattern) => process.argv.some((argument) => pattern.test(argument))

const messageOf = (errors = []) =>
  errors.map((error) => [describe(error), error.diff].filter(Boolean).join("\n")).join("\n")

const record = (task, groups, file) => {
  const { state, errors } = task.result ?? {}
  if (!task.tasks) {
    const status = state === "fail" ? "fail" : state === "pass" && !task.fails ? "pass" : "skip"
    return run.add({ name: task.name, groups, file, line: task.location?.line, status, message: messageOf(errors) })
  }
  const inner = task.filepath ? [] : [...groups, task.name]
  for (const child of task.tasks) record(child, inner, file)
  if (state !== "fail" || !errors?.length) return
  const name = task.filepath && task.tasks.length === 0 ? FAILED_TO_LOAD : OUTSIDE_TESTS
  run.add({ name, groups: inner, file, status: "fail", message: messageOf(errors) })
}

/** Asks a project for its tests' lines, for the wanted tests alone, and in a recorded run for their turns. */
const prepare = (project) => {
  const { config } = project
  // For a test in a DOM, Vite serves no file outside the folders that it allows.
  if (run.recorder) (project.vite ?? project.server).config.server.fs.allow.push(__dirname)
  config.includeTaskLocation = true
  if (config.browser?.enabled) run.recorder?.misses()
  else if (run.recorder) config.setupFiles = [`${__dirname}/record-vitest.mjs`, ...config.setupFiles]
  if (run.onlyPattern) config.testNamePattern ??= new RegExp(run.onlyPattern)
  // On the command line they would only add to a filter of the check's own, as in `vitest run src`.
  const { globTestFiles } = project
  if (run.onlyFiles.length > 0) project.globTestFiles = () => globTestFiles.call(project, run.onlyFiles)
}

class Reporter {
  /** A reporter flag replaces the reporters of the config, so those are put back. */
  async onInit(vitest) {
    this.config = vitest.config
    for (const project of vitest.projects) prepare(project)
    if (!replacesConfig) return
    const own = [(await configuredReporters(vitest)) ?? []].flat()
    for (const entry of own.length > 0 ? own : ["default"]) {
      const [which, options = {}] = [entry].flat()
      const reporter = typeof which === "string" ? new (await classOf(which, vitest))(options) : which
      vitest.reporters.push(reporter)
      await reporter.onInit?.(vitest)
    }
  }

  onTestRunEnd(modules, errors) {
    this.onFinished(
      modules.map((module) => module.task),
      errors,
    )
  }

  /** Vitest 2 calls only this, 4 only `onTestRunEnd`, and 3 both. */
  onFinished(files = [], errors = []) {
    if (this.finished) return
    this.finished = true
    for (const file of files) record(file, [], file.filepath)
    if (errors.length > 0 && !this.config.dangerouslyIgnoreUnhandledErrors)
      run.add({ name: OUTSIDE_TESTS, status: "fail", message: messageOf(errors) })
    run.end(this.config.bail > 0 && files.some(({ result }) => result?.state === "fail"))
  }
}

const load = async (/** @type {string} */ id) => import(pathToFileURL(fromVitest().resolve(id)))

/** From Vitest 5 on, the flag has replaced them in Vite's config too, so the file is read once more. */
const configuredReporters = async (vitest) => {
  const { test, configFile, mode, root } = (vitest.vite ?? vitest.server).config
  if (![test?.reporters].flat(2).includes(POINTER)) return test?.reporters
  if (!configFile) return undefined
  const { loadConfigFromFile } = await load("vite")
  return (await loadConfigFromFile({ command: "serve", mode }, configFile, root, "silent"))?.config.test?.reporters
}

const classOf = async (/** @type {string} */ name, vitest) => {
  const ReportersMap = (await load("vitest/node")).ReportersMap ?? (await load("vitest/reporters")).ReportersMap
  if (ReportersMap[name]) return ReportersMap[name]
  const id = name === "html" ? "@vitest/ui/reporter" : name
  return (await (vitest.import?.(id) ?? vitest.runner.executeId(id))).default
}

const coverageProvider = () =>
  ["v8", "istanbul"].find((provider) =>
    fromVitest()
      .resolve.paths("vitest")
      .some((folder) => fs.existsSync(`${folder}/@vitest/coverage-${provider}`)),
  )

/** Vitest takes nothing after `--` as an option. */
const addOptions = (/** @type {string[]} */ ...options) => {
  const dashes = process.argv.indexOf("--")
  process.argv.splice(dashes < 0 ? process.argv.length : dashes, 0, ...options)
}

exports.addReporter = () => {
  if (["list", "bench", "init"].includes(process.argv[2]) || hasOption(/^(-h|--help|-v|--version)$/)) return
  // Older versions wait for changes even with no terminal, and the check would never end.
  if (!hasOption(/^(run|--run|--no-watch|--watch=false)$/)) addOptions("--run")
  // Before version 1 the project's own reporters could not be put back.
  if (fromVitest()("vitest/package.json").version.startsWith("0.")) return
  run = claim("vitest")
  replacesConfig = !hasOption(/^--reporter(=|$)/)
  process[Symbol.for("hermes-loop.reporter")] = Reporter
  const provider = run.wantsCoverage && !hasOption(/^--coverage/) && coverageProvider()
  const coverage = [`provider=${provider}`, "reporter=lcovonly", `reportsDirectory=${run.folder}/coverage`]
  const options = [
    `--reporter=${POINTER}`,
    ...(provider ? ["enabled=true", "reportOnFailure=true", ...coverage].map((it) => `--coverage.${it}`) : []),
  ]
  addOptions(...options)
}
