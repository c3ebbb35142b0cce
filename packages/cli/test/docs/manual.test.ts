/** The manual may name only what the product has, and must name all of it. */
import { describe, expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Result from "effect/Result"
import { argumentsOf, blocksOf, proseOf, readInRepository as read, spansOf } from "../../../../test-support/markdown.ts"
import { ROOT } from "../../../../test-support/project.ts"
import { COMMANDS } from "../../src/args/commands.ts"
import { FLAGS, NEGATABLE, spelled } from "../../src/args/flags.ts"
import { parse } from "../../src/args/parse.ts"
import { ConfigSchema } from "../../src/config/schema.ts"

const PAGES = ["*.md", "docs/*.md"].flatMap((glob) => [...new Bun.Glob(glob).scanSync(ROOT)]).sort()
const WORKFLOWS = ["docs/examples/gate.yml", "docs/examples/matrix.yml"]
const OWN_FLAGS = [...Object.keys(FLAGS).map(spelled), ...NEGATABLE.map((name) => `no-${spelled(name)}`)]

/** Each call of the command in a shell block, a workflow or a code span, as a real shell hands it over. */
const callsIn = (path: string): string[][] => {
  const text = read(path)
  const blocks = path.endsWith(".yml") ? [text] : blocksOf(text, "sh")
  const lines = [...blocks.flatMap((block) => block.replace(/\\\n/g, "").split("\n")), ...spansOf(text)]
  return lines
    .flatMap((line) => /^\s*(?:if |\w+=\$\()?(hermes-loop [a-z].*?)(?: (?:\||>>?) .*|; then)?$/.exec(line)?.[1] ?? [])
    .map((call) => argumentsOf(`goal=a; ${call}`))
}

const anchorsOf = (text: string) =>
  [...proseOf(text).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  )

test("every command in the manual is one that the CLI accepts", () => {
  const calls = [...PAGES, ...WORKFLOWS].flatMap(callsIn)
  expect(calls.length).toBeGreaterThan(50)
  expect(calls.filter((call) => call.length === 0 || Result.isFailure(parse(call)))).toEqual([])
})

describe.each(PAGES)("%s", (page) => {
  test("names only flags that exist", () => {
    const ofOtherTools = "resume no-session-persistence no-fail-fast quiet test max-diagnostics cov".split(" ")
    const named = spansOf(read(page)).flatMap((span) => /^--([a-z-]+)/.exec(span)?.[1] ?? [])
    expect(named.filter((flag) => ![...OWN_FLAGS, ...ofOtherTools].includes(flag))).toEqual([])
  })

  test("links only to files and headings that exist", () => {
    const broken = [...proseOf(read(page)).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
      ([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(read(target)).includes(anchor))
      },
    )
    expect(broken.map(([link]) => link)).toEqual([])
  })

  test("names only paths of the repository that exist", () => {
    const paths = read(page).match(/(?<![\w/.])(packages|scripts|test-support|\.ci)\/[\w./-]*\w/g) ?? []
    expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([])
  })
})

test("the reference has every command, flag and config key", () => {
  const [cli, configuration] = [read("docs/cli.md"), read("docs/configuration.md")]
  const commands = Object.keys(COMMANDS).filter((name) => !COMMANDS[name].hidden)
  expect(commands.filter((name) => !new RegExp(`^\\| \`${name}[ \`]`, "m").test(cli))).toEqual([])
  expect(OWN_FLAGS.filter((flag) => !new RegExp(`--${flag}(?![\\w-])`).test(cli))).toEqual([])
  expect(Object.keys(ConfigSchema.fields).filter((key) => !configuration.includes(`\`${key}\``))).toEqual([])
})

test("both READMEs give the same commands, and list every page", () => {
  const commands = (page: string) => blocksOf(read(page), "sh").map((block) => block.replace(/ *#.*|"[^"$]*"/g, ""))
  expect(commands("README.ko.md")).toEqual(commands("README.md"))
  for (const readme of ["README.md", "README.ko.md"])
    expect(PAGES.filter((page) => page !== readme && !read(readme).includes(`](${page}`))).toEqual([])
})
