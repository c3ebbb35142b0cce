/** The manual may name only what the product has. */
import { describe, expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Result from "effect/Result"
import { argumentsOf, blocksOf, proseOf, readInRepository as read, spansOf } from "../../../../test-support/markdown.ts"
import { ROOT } from "../../../../test-support/project.ts"
import { STATES } from "../../../plugins/src/words/reports/states.ts"
import { FLAGS, NEGATABLE, spelled } from "../../src/args/flags.ts"
import { parse } from "../../src/args/parse.ts"

const PAGES = ["*.md", "docs/**/*.md"].flatMap((glob) => [...new Bun.Glob(glob).scanSync(ROOT)]).sort()
const FOR_CONTRIBUTORS = PAGES.filter((page) => page.startsWith("docs/contributing/") || page === "docs/benchmarks.md")
const FOR_USERS = PAGES.filter((page) => page.startsWith("docs/") && !FOR_CONTRIBUTORS.includes(page))
const WORKFLOWS = ["docs/examples/gate.yml", "docs/examples/matrix.yml"]
const OWN_FLAGS = [...Object.keys(FLAGS).map(spelled), ...NEGATABLE.map((name) => `no-${spelled(name)}`)]

/** It ends at a pipe or a redirection, unless that stands inside single quotes. */
const CALL = /^\s*(?:if |\w+=\$\()?(hermes-loop [a-z].*?)(?: (?:\||>>?) (?:[^']|'[^']*')*|; then)?$/

/** Each call of the command in a shell block, a workflow or a code span, as a real shell hands it over. */
const callsIn = (path: string): string[][] => {
  const text = read(path)
  const blocks = path.endsWith(".yml") ? [text] : blocksOf(text, "sh")
  const lines = [...blocks.flatMap((block) => block.replace(/\\\n/g, "").split("\n")), ...spansOf(text)]
  return lines.flatMap((line) => CALL.exec(line)?.[1] ?? []).map((call) => argumentsOf(`goal=a; ${call}`))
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
    const ofOtherTools = "resume no-session-persistence no-fail-fast quiet test max-diagnostics cov run".split(" ")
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

test("both READMEs give the same commands", () => {
  const commands = (page: string) => blocksOf(read(page), "sh").map((block) => block.replace(/ *#.*|"[^"$]*"/g, ""))
  expect(commands("README.ko.md")).toEqual(commands("README.md"))
})

test.each([
  ["README.md", [...FOR_USERS, "README.ko.md", "CONTRIBUTING.md"]],
  ["README.ko.md", [...FOR_USERS, "README.md", "CONTRIBUTING.md"]],
  ["CONTRIBUTING.md", FOR_CONTRIBUTORS],
])("%s lists every page for its readers", (index, pages) => {
  expect(pages.filter((page) => !read(index).includes(`](${page})`))).toEqual([])
})

test("the page on results has each headline that calls for a decision", () => {
  const plain = ["discarded", "user-stop", "open", "running", "waiting", "finished"]
  const headlines = Object.entries(STATES.en.headline).flatMap(([kind, text]) => (plain.includes(kind) ? [] : [text]))
  expect(headlines.filter((text) => !read("docs/results.md").includes(`| ${text} |`))).toEqual([])
})

test("what a user reads stays under 14,500 words", () => {
  const words = ["README.md", ...FOR_USERS].flatMap((page) => read(page).trim().split(/\s+/))
  expect(words.length).toBeLessThan(14_500)
})
