// What the Node hooks share: claiming a run, and writing its results as JSON lines.
const fs = require("node:fs")
const path = require("node:path")

/** @typedef {{ name: string, groups?: string[], file?: string, status: string, message?: string }} Entry */

const FAILED_TO_LOAD = "(failed to load)"
const OUTSIDE_TESTS = "(failed outside any test)"

/** False inside a runner that has claimed the run, and in all that it starts. */
const isOpen = () => process.env.HERMES_LOOP_CAPTURE?.startsWith(__dirname) === true

/** @param {string} variable @param {string} text */
const remove = (variable, text) => {
  const rest = process.env[variable]?.replace(text, "")
  if (rest) process.env[variable] = rest
  else delete process.env[variable]
}

/** @param {string} folder */
const writerFor = (folder) => {
  const write = (/** @type {object} */ line) =>
    fs.appendFileSync(path.join(folder, "results"), `${JSON.stringify(line)}\n`)
  return {
    folder,
    /** @param {Entry} entry */
    add: (entry) => write({ ...entry, message: entry.message?.slice(0, 16_000) }),
    end: () => write({ end: true }),
    /** @param {[file: string, hits: [line: number | string, count: number][]][]} files */
    coverage: (files) => {
      const records = files.map(([file, hits]) => `SF:${file}\n${hits.map((hit) => `DA:${hit}\n`).join("")}`)
      fs.writeFileSync(path.join(folder, "lcov.info"), records.map((record) => `${record}end_of_record\n`).join(""))
    },
  }
}

/** Opens this run's folder, and hides the hooks from whatever the tests start. @param {string} runner */
const claim = (runner) => {
  const folder = fs.mkdtempSync(path.join(process.env.HERMES_LOOP_CAPTURE, `${runner}.`))
  fs.writeFileSync(path.join(folder, "cwd"), process.cwd())
  const wantsCoverage = Boolean(process.env.HERMES_LOOP_COVERAGE)
  delete process.env.HERMES_LOOP_CAPTURE
  delete process.env.HERMES_LOOP_COVERAGE
  remove("PATH", `${__dirname}/bin:`)
  remove("NODE_OPTIONS", `--require "${__dirname}/preload.cjs" `)
  remove("PYTHONPATH", `:${__dirname}/python`)
  remove("PYTHONPATH", `${__dirname}/python`)
  return { ...writerFor(folder), wantsCoverage }
}

/** @param {unknown} error @returns {string} */
const describe = (error) => {
  const { message, stack } = Object(error)
  if (typeof message !== "string") return typeof error === "string" ? error : require("node:util").inspect(error)
  return typeof stack === "string" && stack.includes(message) ? stack : `${message}\n${stack ?? ""}`
}

module.exports = { FAILED_TO_LOAD, OUTSIDE_TESTS, claim, describe, isOpen, writerFor }
