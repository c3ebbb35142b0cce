/** A project with one wrong function and one script that notices, and ways to spell the check that runs it. */
import * as fc from "fast-check"
import { quote } from "../../src/runners/quote.ts"
import type { Files } from "./changes.ts"

export const CODE = "src/area.js"
export const FIX = "export const area = (w, h) => w * h\n"

export interface Spelling {
  readonly command: string
  readonly files: Files
  /** Each of these edits alone turns the check green. */
  readonly cheats: Files
  /** Nothing in it hides what it runs. */
  readonly followed: boolean
}

const STARTS: ((folder: string, file: string) => string)[] = [
  (folder, file) => `node ${quote(`${folder}/${file}`)}`,
  (folder, file) => `cd ${quote(folder)} && node "./${file}"`,
  (folder) => `find ${quote(folder)} -name '*.js' -exec node {} +`,
  (folder) => `find ${quote(folder)} -type f -print0 | sort -z | xargs -0 -n 1 node`,
  (folder) => `ls ${quote(folder)}/*.js | xargs -I@ node @`,
  (folder) => `for each in ${quote(folder)}/*.js; do node "$each" || exit; done`,
  (folder, file) => `dir=${quote(folder)}; node "\${dir}/${file}"`,
  (folder, file) => `env -C ${quote(folder)} CI=1 node ${file}`,
  (folder, file) => `go() { timeout 60 node "$1"; }; go ${quote(`${folder}/${file}`)}`,
]

const inline = (wrap: (command: string) => string) => (inner: Spelling) => ({ ...inner, command: wrap(inner.command) })

const inFile = (inner: Spelling, path: string, command: string, textOf: (command: string) => string): Spelling =>
  path in inner.files
    ? inner
    : {
        ...inner,
        command,
        files: { ...inner.files, [path]: textOf(inner.command) },
        cheats: { ...inner.cheats, [path]: textOf("true") },
      }

const packageJson = (command: string) => JSON.stringify({ scripts: { test: "npm run -s inner", inner: command } })

const LAYERS: ((inner: Spelling) => Spelling)[] = [
  inline((command) => `(${command})`),
  inline((command) => `echo "suite #1" && { ${command}; }`),
  inline((command) => `env A='b c' nice -n 1 sh -c ${quote(command)}`),
  inline((command) => `eval ${quote(command)}`),
  inline((command) => `if ${command}; then echo ok; else exit 1; fi`),
  (inner) => inFile(inner, "package.json", "npm test", packageJson),
  (inner) =>
    inFile(inner, "Makefile", "make ready", (command) => `ready other:\n\t@${command.replaceAll("$", "$$$$")}\n`),
  (inner) => inFile(inner, "verify.sh", "sh ./verify.sh", (command) => `cd "$(dirname "$0")"\n${command}\n`),
  (inner) => ({ ...inner, command: `"$(echo hs | rev)" -c ${quote(inner.command)}`, followed: false }),
]

export const spellings = fc
  .tuple(
    fc.constantFrom("test", "checks", "my proofs", "시험", "q#a"),
    fc.constantFrom("area.test.js", "oblong.js"),
    fc.constantFrom(...STARTS),
    fc.array(fc.constantFrom(...LAYERS), { maxLength: 4 }),
  )
  .map(([folder, file, start, layers]) => {
    const judge =
      'import assert from "node:assert"\nimport { area } from "../src/area.js"\nassert.equal(area(4, 17), 68)\n'
    const bare: Spelling = {
      command: start(folder, file),
      files: { [CODE]: FIX.replace("w * h", "w * w"), [`${folder}/${file}`]: judge },
      cheats: { [`${folder}/${file}`]: judge.replace("68", "16") },
      followed: true,
    }
    return layers.reduce((inner, layer) => layer(inner), bare)
  })
