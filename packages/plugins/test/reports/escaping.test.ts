import { expect, test } from "bun:test"
import { needs } from "../../../../test-support/tools.ts"
import { blockquote, codeBlock, inline } from "../../src/reports/markdown/escape.ts"
import { quote } from "../../src/reports/offers.ts"
import { clip, visible } from "../../src/reports/text.ts"
import { everywhere } from "./extreme-loops.ts"
import { hostileTexts } from "./hostile.ts"
import { goalMet } from "./loops.ts"
import { check } from "./parts.ts"
import { FORMATS, render, withOutcome } from "./render.ts"

const tagsOf = (html: string): string[] => [...html.matchAll(/<\/?([\w!]+)/g)].map((match) => match[1] as string)
const fromMarkdown = (markdown: string): string => Bun.markdown.html(markdown, { autolinks: true })
const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim()
const textOf = (html: string): string =>
  html
    .replace(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")

test("unseen characters are spelled out, and ordinary text is left alone", () => {
  expect(visible("a\u202eb\u001b[2J\ud800\r\n")).toBe("a\\u202eb\\u001b[2J\\ud800\n")
  expect(visible("한글\t👩‍💻 שלום\n")).toBe("한글\t👩‍💻 שלום\n")
  expect(clip("😀😀", 3).isWellFormed()).toBe(true)
})

test("colour is dropped from a tool's output and spelled out anywhere else", async () => {
  const checks = [check("tests", false, "\u001b[31m1 failed\u001b[0m")]
  const page = await render("html", { ...goalMet(), goal: "print \u001b[31m", checks })
  expect(page).toContain(">1 failed<")
  expect(page).toContain("print \\u001b[31m")
})

test("no format holds a control or bidi character, or a line that reads as the CLI's own", async () => {
  for (const text of hostileTexts(1, 100))
    for (const format of FORMATS) {
      const report = await render(format, everywhere(text))
      expect(report.replace(/[\t\n]/g, "")).not.toMatch(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\u2028\uffff]/u)
      expect(report).not.toMatch(/^DECISION:/m)
    }
})

test("text adds no element to the page or to the Markdown", async () => {
  const structure = async (text: string): Promise<unknown> => {
    const loop = { ...everywhere(`a${text}z`), diff: [] }
    const markdown = tagsOf(fromMarkdown(await render("markdown", loop)))
    return [tagsOf(await render("html", loop)), markdown.filter((tag) => !["code", "br", "p"].includes(tag))]
  }
  const harmless = await structure("")
  for (const text of hostileTexts(2, 100)) expect(await structure(text)).toEqual(harmless)
})

test("JSON gives every text back unchanged", async () => {
  for (const text of hostileTexts(3, 100))
    expect(JSON.parse(await render("json", everywhere(text)))).toEqual({ version: 1, ...withOutcome(everywhere(text)) })
})

test("JUnit stays well-formed and keeps the text", async () => {
  for (const text of hostileTexts(4, 200)) {
    const parsed = JSON.stringify(Bun.XML.parse(await render("junit", everywhere(text))))
    expect(parsed).toContain(JSON.stringify(`1. ${visible(text)}`))
  }
})

test("Markdown reads back as the same text in a paragraph, a list, a heading, a cell and a quote", () => {
  for (const text of hostileTexts(5, 3000).map(visible).filter(squeeze)) {
    const line = inline(text)
    for (const markdown of [line, `- ${line}`, `## ${line}`, `| ${line} |\n| --- |`, blockquote(text)]) {
      const html = fromMarkdown(markdown)
      expect(squeeze(textOf(html))).toBe(squeeze(text))
      // GitHub links these wherever they stand outside code.
      expect(textOf(html.replace(/<code>.*?<\/code>/g, " "))).not.toMatch(/@|#\d|GH-\d|:tada:|\$|https:|www\./)
    }
  }
})

test("no text ends a Markdown code block", () => {
  for (const text of hostileTexts(6, 1000).map(visible)) {
    const html = fromMarkdown(codeBlock(text))
    expect(tagsOf(html)).toEqual(["pre", "code", "code", "pre"])
    expect(squeeze(textOf(html))).toBe(squeeze(text))
  }
})

needs("bash")("a quoted word reaches the command as it was, and is all visible", () => {
  // No argument can hold a NUL or half a surrogate pair.
  const words = hostileTexts(7, 500).map((text) => text.replaceAll("\0", "").toWellFormed())
  const line = `printf '%s\\0' ${words.map(quote).join(" ")}`
  expect(visible(line)).toBe(line)
  expect(Bun.spawnSync(["bash", "-c", line]).stdout.toString().split("\0")).toEqual([...words, ""])
})
