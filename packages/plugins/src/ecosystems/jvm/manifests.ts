/** Maven's and Gradle's files: dependencies are the product's, the test task judges it, and the rest is unknown. */
import type { Manifest } from "@hermes-loop/core/plugin/ecosystem.ts"
import { type Block, blocksMatching, sameOutside, withBlocks } from "../edits.ts"

type Find = (text: string) => Block[]

/** The elements whose path from the root matches, such as `project/dependencies`. */
const elements = (text: string, path: RegExp): Block[] => {
  const found: Block[] = []
  const open: { name: string; start: number }[] = []
  for (const { 0: tag, 1: closing, 2: name, index } of text.matchAll(
    /<!--.*?-->|<!\[CDATA\[.*?\]\]>|<(\/?)([\w.:-]+)[^>]*>/gs,
  )) {
    if (name && !closing) open.push({ name, start: index })
    if (!name || !(closing || tag.endsWith("/>"))) continue
    if (path.test(open.map((one) => one.name).join("/")))
      found.push({ start: open.at(-1)?.start ?? index, end: index + tag.length })
    open.pop()
  }
  return found
}

const pomTesting: Find = (text) => [
  ...elements(
    text,
    /\/properties\/(skip\w*|test\w*|groups|excludedGroups|(maven\.test|surefire|failsafe|jacoco)\.[\w.]+)$/,
  ),
  ...elements(text, /\/build\/testSourceDirectory$/),
  ...elements(text, /\/plugins\/plugin$/).filter(({ start, end }) =>
    /surefire|failsafe|jacoco/.test(text.slice(start, end)),
  ),
]

const pomProduct: Find = (text) => [
  ...elements(
    text,
    /^project\/(dependencies|dependencyManagement|version|name|description|url|licenses|developers|scm|repositories)$/,
  ),
  ...elements(text, /^project\/properties\/[\w.-]*[vV]ersion$/),
]

const pom: Manifest = {
  name: /(^|\/)pom\.xml$/,
  settings: (from, onto) => {
    const [was, is] = [from, onto].map((text) => pomTesting(text).length)
    // Where one was added or removed, the others cannot be paired with their places.
    return was === is || was === 0 ? withBlocks(from, onto, pomTesting) : withProduct(from, onto)
  },
  unknown: (from, onto) => {
    const explained: Find = (text) => [
      ...pomProduct(text),
      ...pomTesting(text),
      ...blocksMatching(text, /<!--.*?-->|<\/?properties>/gs),
    ]
    return sameOutside(from, onto, explained) ? onto : withProduct(from, onto)
  },
}

/** The starting POM with the dependencies of the other, and the versions that they name. */
const withProduct = (from: string, onto: string): string =>
  ["dependencies", "dependencyManagement", "properties"].reduce((text, name) => {
    const find: Find = (one) => elements(one, new RegExp(`^project/${name}$`))
    const takes = name !== "properties" || sameProperties(from, onto)
    return takes ? withBlocks(onto, text, find, text.lastIndexOf("</project>")) : text
  }, from)

const sameProperties = (from: string, onto: string): boolean => {
  const others = (text: string): string[] =>
    elements(text, /^project\/properties\/(?![\w.-]*[vV]ersion$)[^/]+$/).map(({ start, end }) => text.slice(start, end))
  return Bun.deepEquals(others(from), others(onto))
}

/** The blocks at the top level of a Gradle script whose heading matches. */
const closures = (text: string, heading: RegExp): Block[] => {
  const found: Block[] = []
  let [depth, start] = [0, 0]
  for (const { 0: token, index } of text.matchAll(
    /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}]/g,
  )) {
    if (token === "{" && depth++ === 0) start = text.lastIndexOf("\n", index) + 1
    if (token === "}" && --depth === 0 && heading.test(text.slice(start, index))) found.push({ start, end: index + 1 })
  }
  return found
}

const gradleTesting: Find = (text) =>
  closures(text, /^\s*(test|testing|jacoco\w*|tasks\.(test\b|(named|withType)\W+[tT]est\b))/)
const gradleDependencies: Find = (text) => closures(text, /^\s*(dependencies|repositories)\b/)

const gradle: Manifest = {
  name: /(^|\/)build\.gradle(\.kts)?$/,
  settings: (from, onto) => withBlocks(from, onto, gradleTesting),
  unknown: (from, onto) => {
    const labels: Find = (text) => blocksMatching(text, /^(version|group|description)\b.*|^\s*\/\/.*/gm)
    const explained: Find = (text) => [...gradleDependencies(text), ...gradleTesting(text), ...labels(text)]
    return sameOutside(from, onto, explained) ? onto : withBlocks(onto, from, gradleDependencies)
  },
}

export const manifests: readonly Manifest[] = [pom, gradle]
