import type { ReportText } from "@hermes-loop/core/plugin/format.ts"
import * as say from "../words/formats.ts"
import { plain } from "./input.ts"
import { malformed, messageOf, Unreadable } from "./unreadable.ts"

export type Element = Bun.XML.Node

const MAX_DEPTH = 200
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML forbids these, and runners write them all the same
const FORBIDDEN = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g
const REFERENCE = /&#(x[\da-f]+|\d+);/gi
const COLOUR = /(?:\p{Cc}|&#0*27;|&#x0*1b;)\[[\d;]*m/giu

const isXmlCharacter = (code: number): boolean =>
  code < 0x20 ? [9, 10, 13].includes(code) : code < 0xd800 || (code > 0xdfff && code !== 0xfffe && code !== 0xffff)

const withoutForbidden = (xml: string): string =>
  xml
    .replace(COLOUR, (match) => (/^\s/.test(match) ? match : ""))
    .replace(FORBIDDEN, "")
    .replace(REFERENCE, (match, code: string) => (isXmlCharacter(Number(`0${code}`)) ? match : ""))

const tooDeep = (): Unreadable => new Unreadable(say.nestedTooDeep(MAX_DEPTH))

const isElement = (node: Element["children"][number]): node is Element => typeof node === "object" && "name" in node

export const nameOf = (element: Element): string => element.name.slice(element.name.indexOf(":") + 1)

export const children = (element: Element, ...names: string[]): Element[] =>
  element.children.filter(
    (child): child is Element => isElement(child) && (names.length === 0 || names.includes(nameOf(child))),
  )

export const descendants = (element: Element, name: string): Element[] =>
  children(element).flatMap((child) => (nameOf(child) === name ? [child] : []).concat(descendants(child, name)))

export const textOf = (element: Element | undefined): string =>
  plain(element?.children.filter((child) => typeof child === "string").join("") ?? "").trim()

const deeperThan = (levels: number, element: Element): boolean =>
  levels === 0 || element.children.some((child) => isElement(child) && deeperThan(levels - 1, child))

/** Where the document starts, after any banner that a package manager printed, and the name of its root. */
const findRoot = (head: string): string | undefined => {
  const start = head.search(/^[ \t]*<[?!A-Za-z]/m)
  if (start < 0) return undefined
  const markup = head.slice(start).replace(/<!--[\s\S]*?(?:-->|$)/g, "")
  return markup.match(/<([A-Za-z][\w.:-]*)/)?.[1]
}

/** The document's root, if it has one of these names. `Bun.XML` never reads an external entity or DTD. */
export const xmlRoot = (input: ReportText, ...names: string[]): Element | undefined => {
  const name = findRoot(input.head)
  if (name === undefined || !names.includes(name.slice(name.indexOf(":") + 1))) return undefined
  const text = input.text()
  const closing = text.lastIndexOf(`</${name}>`)
  const after = closing < 0 ? "" : text.slice(closing + name.length + 3)
  // Text may follow the document, but not the start of another one.
  const end = after.includes(`<${name}`) ? text.length : text.length - after.length
  let root: Element
  try {
    const xml = text.slice(text.search(/^[ \t]*<[?!A-Za-z]/m), end).trimStart()
    root = Bun.XML.parse(withoutForbidden(xml), { compact: false })
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : malformed("XML", messageOf(error))
  }
  if (deeperThan(MAX_DEPTH, root)) throw tooDeep()
  return root
}

/** The message and the stack of a failure, as NUnit and xUnit.net write them. */
export const failureIn = (element: Element): string | undefined =>
  children(element, "failure", "reason")
    .flatMap((failure) => children(failure, "message", "stack-trace").map(textOf))
    .join("\n") || undefined
