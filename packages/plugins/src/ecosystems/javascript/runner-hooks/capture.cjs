// What the Node hooks share: claiming a run, and writing its results as JSON lines.
const fs = require("node:fs")
const path = require("node:path")

/** @typedef {{ id?: string, name: string, groups?: string[], file?: string, line?: number, status: string, message?: string }} Entry */

const FAILED_TO_LOAD = "(failed to load)"
const OUTSIDE_TESTS = "(failed outside any test)"

/** False inside a runner that has claimed the run, and in all that it starts. */
const isOpen = () => path.basename(process.env.HERMES_LOOP_CAPTURE ?? "").startsWith(path.basename(__dirname))

/** @param {{ variable: string, text: string, separator: string }} entry */
const remove = ({ variable, text, separator }) => {
  const value = separator + (process.env[variable] ?? "") + separator
  const rest = value.replace(separator + text + separator, separator).slice(1, -1)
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
    /** @param {boolean} [early] Whether the runner left tests out. */
    end: (early = false) => write({ end: true, early }),
    /** @param {[file: string, hits: [line: number | string, count: number][]][]} files */
    coverage: (files) => {
      const records = files.map(([file, hits]) => `SF:${file}\n${hits.map((hit) => `DA:${hit}\n`).join("")}`)
      fs.writeFileSync(path.join(folder, "lcov.info"), records.map((record) => `${record}end_of_record\n`).join(""))
    },
  }
}

const escaped = (/** @type {string} */ text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")

/** Opens this run's folder, and hides the hooks from whatever the tests start. @param {string} runner */
const claim = (runner) => {
  const { HERMES_LOOP_CAPTURE: captures, HERMES_LOOP_ONLY: only, HERMES_LOOP_NAMES: names } = process.env
  const titles = process.env.HERMES_LOOP_TITLES
  const folder = fs.mkdtempSync(path.join(captures, `${runner}.`))
  fs.writeFileSync(path.join(folder, "cwd"), process.cwd())
  for (const name of ["CAPTURE", "ONLY", "NAMES", "TITLES"]) delete process.env[`HERMES_LOOP_${name}`]
  remove({ variable: "PATH", text: `${captures}/bin`, separator: ":" })
  for (const entry of require("./search-entries.json")) remove(entry)
  const onlyFiles = only?.split("\n").filter((file) => file.startsWith(`${process.cwd()}/`)) ?? []
  const recorder = process.hermesLoopMark
  if (recorder)
    process.env.NODE_OPTIONS = `--require "${__dirname}/record-preload.cjs" ${process.env.NODE_OPTIONS ?? ""}`
  return {
    ...writerFor(folder),
    onlyFiles,
    onlyNames: names?.split("\n"),
    /** Matches the full names of the tests that are asked for, as runners join them. */
    onlyPattern: titles && `(^| )(${titles.split("\n").map(escaped).join("|")})$`,
    /** Set in a recorded run. */
    recorder,
    wantsCoverage: fs.existsSync(path.join(captures, "coverage")),
  }
}

/** @param {unknown} error @returns {string} */
const describe = (error) => {
  const { message, stack } = Object(error)
  if (typeof message !== "string") return typeof error === "string" ? error : require("node:util").inspect(error)
  return typeof stack === "string" && stack.includes(message) ? stack : `${message}\n${stack ?? ""}`
}

module.exports = { FAILED_TO_LOAD, OUTSIDE_TESTS, claim, describe, escaped, isOpen, writerFor }
