#!/usr/bin/env -S BUN_JSC_useDFGJIT=0 BUN_JSC_thresholdForJITAfterWarmUp=50000 BUN_JSC_forceRAMSize=134217728 BUN_JSC_gcMaxHeapSize=6000000 bun --no-env-file --config=/dev/null --no-install
// Starts the CLI from a bytecode bundle, which it builds into the user's cache on first use: loading the source is
// several times slower. The line above keeps the project's .env and bunfig.toml out of this process. It also compiles
// only the hottest code, never optimises it, and collects garbage after every 6 MB, which together halve a driver's
// memory.
const OLDEST_BUN = "1.5.0"

if (typeof Bun === "undefined" || !Bun.semver || Bun.semver.order(Bun.version, OLDEST_BUN) < 0) {
  const found = typeof Bun === "undefined" ? "not Bun" : `Bun ${Bun.version}`
  console.error(
    `error: hermes-loop needs Bun ${OLDEST_BUN} or later, and this is ${found}.\n  Run \`bun upgrade\`, or \`npm install -g --allow-scripts=bun bun\`.`,
  )
  process.exit(1)
}

// Checks that run on Bun must not inherit these.
for (const option of ["useDFGJIT", "thresholdForJITAfterWarmUp", "forceRAMSize", "gcMaxHeapSize"])
  delete process.env[`BUN_JSC_${option}`]

const fs = require("node:fs")
const root = import.meta.dir.replace(/\/packages\/cli\/bin$/, "")
const entry = `${root}/packages/cli/src/main.ts`
const home = () => process.env.HOME || require("node:os").homedir()
const cache = `${process.env.XDG_CACHE_HOME || `${home()}/.cache`}/hermes-loop`

/** These only read the store. Loading takes time by a bundle's size, so each gets a small one without the others. */
const alone = ["status", "logs", "hook"].find((name) => name === process.argv[2])
const prefix = `${Bun.hash(root).toString(36)}-${alone ?? "whole"}-`
/** Lists the files that the bundle was made from, so that a start looks at no other. */
const inputsFile = `${cache}/${prefix}inputs`

const leftOut = () =>
  fs
    .readdirSync(`${root}/packages/cli/src/commands`)
    .filter((file) => alone && file !== `${alone}.ts`)
    .map((file) => `--external=${root}/packages/cli/src/commands/${file}`)

/** Package managers replace a package whole, so only in a checkout can a single file change. */
const changeable = () => [
  "package.json",
  ...(root.includes("/node_modules/") ? [] : new Bun.Glob("packages/*/src/**").scanSync(root)),
]

/** Package managers give files a fixed mtime, so this is the ctime. */
const changedAt = (file) => fs.statSync(`${root}/${file}`, { throwIfNoEntry: false })?.ctimeMs

const bundleFor = (times) => `${cache}/${prefix}${Bun.hash(Bun.revision + times.join()).toString(36)}`

const built = () => {
  if (!fs.existsSync(inputsFile)) return undefined
  const bundle = bundleFor(fs.readFileSync(inputsFile, "utf8").split("\n").map(changedAt))
  return fs.existsSync(`${bundle}/main.js`) ? bundle : undefined
}

const build = () => {
  fs.mkdirSync(cache, { recursive: true, mode: 0o700 })
  const draft = fs.mkdtempSync(`${cache}/draft-`)
  try {
    // Taken first, so that an edit during the build outdates it.
    const times = new Map(changeable().map((file) => [file, changedAt(file)]))
    const outputs = [`--outdir=${draft}/bundle`, `--metafile=${draft}/made.json`]
    const flags = ["--target=bun", "--format=cjs", "--bytecode", "--minify", ...outputs, ...leftOut()]
    Bun.spawnSync([process.execPath, "build", entry, ...flags], { cwd: root })
    const made = JSON.parse(fs.readFileSync(`${draft}/made.json`, "utf8"))
    const inputs = [...times.keys()].filter((file) => file in made.inputs).sort()
    const bundle = bundleFor(inputs.map((file) => times.get(file)))
    for (const name of fs.readdirSync(cache).filter((one) => one.startsWith(prefix)))
      if (![bundle, inputsFile].includes(`${cache}/${name}`))
        fs.rmSync(`${cache}/${name}`, { recursive: true, force: true })
    fs.writeFileSync(`${draft}/inputs`, inputs.join("\n"))
    fs.renameSync(`${draft}/inputs`, inputsFile)
    if (!fs.existsSync(bundle)) fs.renameSync(`${draft}/bundle`, bundle)
    return bundle
  } finally {
    fs.rmSync(draft, { recursive: true, force: true })
  }
}

const load = () => {
  try {
    return require(`${built() ?? build()}/main.js`)
  } catch {
    // No cache can be written, or another process is replacing it. The source does the same, only slower.
    return require(entry)
  }
}

load().main(root)
