#!/usr/bin/env -S BUN_JSC_useDFGJIT=0 BUN_JSC_thresholdForJITAfterWarmUp=50000 BUN_JSC_forceRAMSize=134217728 bun --no-env-file --config=/dev/null --no-install
// Starts the CLI from a bytecode bundle, which it builds into the user's cache on first use: loading the source is
// several times slower. The line above keeps the project's .env and bunfig.toml out of this process. It also compiles
// only the hottest code, never optimises it, and makes the collector eager, which together halve a driver's memory.
const OLDEST_BUN = "1.5.0"

if (typeof Bun === "undefined" || !Bun.semver || Bun.semver.order(Bun.version, OLDEST_BUN) < 0) {
  const found = typeof Bun === "undefined" ? "not Bun" : `Bun ${Bun.version}`
  console.error(
    `error: hermes-loop needs Bun ${OLDEST_BUN} or later, and this is ${found}.\n  Run \`bun upgrade\`, or \`npm install -g --allow-scripts=bun bun\`.`,
  )
  process.exit(1)
}

// Checks that run on Bun must not inherit these.
for (const option of ["useDFGJIT", "thresholdForJITAfterWarmUp", "forceRAMSize"])
  delete process.env[`BUN_JSC_${option}`]

const fs = require("node:fs")
const root = import.meta.dir.replace(/\/packages\/cli\/bin$/, "")
const entry = `${root}/packages/cli/src/main.ts`
const cache = `${process.env.XDG_CACHE_HOME || `${require("node:os").homedir()}/.cache`}/hermes-loop`

/** These only read the store. Loading takes time by a bundle's size, so they get a small one without the others. */
const READING = ["status", "logs", "hook"]
const onlyReads = READING.includes(process.argv[2])

const leftOut = () =>
  fs
    .readdirSync(`${root}/packages/cli/src/commands`)
    .filter((file) => onlyReads && !READING.includes(file.replace(".ts", "")))
    .map((file) => `--external=${root}/packages/cli/src/commands/${file}`)

/**
 * Changes whenever the source does. Package managers give files a fixed mtime, so it uses ctime. They also replace a
 * package whole, so only in a checkout is each file looked at.
 */
const sourceKey = () => {
  let stamps = `${Bun.revision}${fs.statSync(`${root}/package.json`).ctimeMs}`
  for (const name of root.includes("/node_modules/") ? [] : ["core", "plugins", "cli"]) {
    const folder = `${root}/packages/${name}/src`
    for (const file of fs.readdirSync(folder, { recursive: true }).sort())
      stamps += file + fs.statSync(`${folder}/${file}`).ctimeMs
  }
  return Bun.hash(stamps).toString(36)
}

const build = (installation, bundle) => {
  fs.mkdirSync(cache, { recursive: true, mode: 0o700 })
  const draft = fs.mkdtempSync(`${cache}/draft-`)
  try {
    const flags = ["--target=bun", "--format=cjs", "--bytecode", "--minify", `--outdir=${draft}`, ...leftOut()]
    if (!Bun.spawnSync([process.execPath, "build", entry, ...flags], { cwd: root }).success) return
    const outdated = fs
      .readdirSync(cache)
      .filter((name) => name.startsWith(installation) && `${cache}/${name}` !== bundle)
    for (const name of outdated) fs.rmSync(`${cache}/${name}`, { recursive: true, force: true })
    fs.renameSync(draft, bundle)
  } finally {
    fs.rmSync(draft, { recursive: true, force: true })
  }
}

const load = () => {
  try {
    const installation = `${Bun.hash(root).toString(36)}-${onlyReads ? "reading" : "whole"}-`
    const bundle = `${cache}/${installation}${sourceKey()}`
    if (!fs.existsSync(`${bundle}/main.js`)) build(installation, bundle)
    return require(`${bundle}/main.js`)
  } catch {
    // No cache can be written, or another process is replacing it. The source does the same, only slower.
    return require(entry)
  }
}

load().main(root)
