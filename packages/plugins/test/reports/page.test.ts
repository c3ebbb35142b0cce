/** report.html in a real browser, opened as a file. */
import { afterAll, expect } from "bun:test"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import axe from "axe-core"
import type { ReportView } from "hermes-loop"
import type { Browser, BrowserContextOptions, Page } from "playwright-core"
import { needs } from "../../../../test-support/tools.ts"
import { visible } from "../../src/reports/text.ts"
import { launch } from "./browser.ts"
import { everywhere, huge } from "./extreme-loops.ts"
import { ALL_HOSTILE } from "./hostile.ts"
import { awaiting, bare, blocked, doubted, goalMet, ID, noProgress } from "./loops.ts"
import { file, item } from "./parts.ts"
import { render } from "./render.ts"

const test = needs("chromium")
const PHONE = { width: 375, height: 667 }
const LAPTOP = { width: 1280, height: 720 }

const FEW = [item("a", { passedAtStart: false }), item("b", { group: "g" }), item("c", { group: "g", after: null })]

const folder = mkdtempSync(join(tmpdir(), "report-page-"))
let browser: Browser | undefined
afterAll(async () => {
  await browser?.close()
  rmSync(folder, { recursive: true })
})

/** Every visit also asserts that the page asked for nothing, logged nothing and opened no dialog. */
const visit = async (
  loop: ReportView,
  options: BrowserContextOptions,
  body: (page: Page) => Promise<void>,
): Promise<void> => {
  const path = join(folder, "report.html")
  await Bun.write(path, await render("html", loop))
  const url = Bun.pathToFileURL(path).href
  browser ??= await launch()
  const page = await browser.newPage({ viewport: LAPTOP, offline: true, ...options })
  const faults: string[] = []
  page.on("request", (request) => request.url() !== url && faults.push(request.url()))
  page.on("console", (message) => faults.push(message.text()))
  page.on("pageerror", (error) => faults.push(error.message))
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss())
  await page.goto(url, { timeout: 0 })
  await body(page)
  await page.close()
  expect(faults).toEqual([])
}

const unfold = (page: Page): Promise<unknown> =>
  page.evaluate(`document.querySelectorAll("details").forEach((details) => { details.open = true })`)

/** Cards clip what overflows them, so they are measured as well as the page. */
const tooWide = (page: Page): Promise<string[]> =>
  page.evaluate(
    `[...document.querySelectorAll("html, .card, .goal")].filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName + " " + box.className)`,
  )

const axeFindings = async (page: Page): Promise<string[]> => {
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ["violations"] })`)
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)
}

// Between them, every outcome and every width meets both themes and both languages.
for (const [loop, colorScheme, viewport] of [
  [goalMet("en"), "light", LAPTOP],
  [doubted("ko"), "dark", PHONE],
  [awaiting("en", FEW), "dark", LAPTOP],
  [awaiting("ko", FEW), "light", PHONE],
  [blocked("en"), "dark", LAPTOP],
  [blocked("ko"), "light", PHONE],
  [noProgress("en"), "light", PHONE],
  [noProgress("ko"), "dark", LAPTOP],
  [bare("en"), "dark", PHONE],
  [bare("ko"), "light", LAPTOP],
] as const)
  test(`${loop.finishReason ?? loop.state}, ${loop.lang}, ${colorScheme}, ${viewport.width} px: no axe finding, no sideways scroll`, () =>
    visit(loop, { colorScheme, viewport }, async (page) => {
      await unfold(page)
      expect(await page.getAttribute("html", "lang")).toBe(loop.lang)
      expect(await axeFindings(page)).toEqual([])
      expect(await tooWide(page)).toEqual([])
    }))

test("the first screen holds the outcome, the proof, what to look at and how to go on", async () => {
  const inFirstScreen = (texts: string[]) => async (page: Page) => {
    for (const text of texts) {
      const box = await page.locator("main").getByText(text).first().boundingBox()
      expect(box && box.y + box.height, text).toBeLessThan(LAPTOP.height)
    }
  }
  await visit(
    goalMet(),
    {},
    inFirstScreen(["Goal met", "Proven", "keeps zero", "eslint-disable", "was skipped", "git merge"]),
  )
  await visit(doubted(), {}, inFirstScreen(["needs attention", "No test runs", "gave no result"]))
  const ordinary = awaiting("en", [item("rounds yen")])
  await visit(
    ordinary,
    {},
    inFirstScreen(["Needs your approval", "1235", "says that yen", "hermes-loop approve", "--note"]),
  )
  await visit(blocked(), {}, inFirstScreen(["Blocked", "Which is right?", "hermes-loop resume", "23 of 24"]))
})

test("the old and the new test stand side by side, and on a phone the answers can be tapped", async () => {
  const boxes = (page: Page, selector: string) =>
    page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()))
  const loop = awaiting("en", [item("rounds yen")])
  await visit(loop, {}, async (page) => {
    const [before, after] = await boxes(page, ".side")
    expect([after.top, after.left > before.right]).toEqual([before.top, true])
    expect(await page.locator("mark").allInnerTexts()).toEqual(["1235", "1234"])
  })
  await visit(
    loop,
    { viewport: PHONE, hasTouch: true, permissions: ["clipboard-read", "clipboard-write"] },
    async (page) => {
      const buttons = await boxes(page, ".answers button")
      expect(
        buttons.map(({ width, height, bottom }) => Math.min(width, height) >= 44 && bottom < 2 * PHONE.height),
      ).toEqual([true, true])
      await page.locator(".answers button").first().tap()
      await page.waitForFunction(() => navigator.clipboard.readText())
      expect(await page.evaluate("navigator.clipboard.readText()")).toBe(
        `cd /shop && hermes-loop approve ${ID} --digest d1`,
      )
    },
  )
})

/** Too large to start unfolded. */
const LONG = {
  ...goalMet(),
  review: [],
  goal: "a line of the goal\n".repeat(100),
  diff: [file("test/total.test.ts", { role: "test", added: 300 }), file("src/total.ts")],
}

for (const javaScriptEnabled of [true, false])
  test(`a link opens its diff, with scripts ${javaScriptEnabled ? "on" : "off"}`, () =>
    visit(LONG, { javaScriptEnabled }, async (page) => {
      expect(await page.locator(".patch").last().isVisible()).toBe(false)
      await page.locator("#probes a").click()
      await page.locator(".patch").last().waitFor()
    }))

test("print keeps the whole goal and every changed test, and marks what stays folded", () =>
  visit(LONG, { colorScheme: "dark" }, async (page) => {
    await page.emulateMedia({ media: "print" })
    const printed = await page.evaluate(() => ({
      goal: document.querySelector(".goal").scrollHeight === document.querySelector(".goal").clientHeight,
      patches: [...document.querySelectorAll(".patch")].map((patch) => patch.checkVisibility()),
      marks: [...document.querySelectorAll(".files summary")].map((one) => getComputedStyle(one, "::after").content),
      ink: getComputedStyle(document.body).color,
    }))
    expect(printed).toEqual({
      goal: true,
      patches: [true, false],
      marks: ["none", '"(folded, and not printed)"'],
      ink: "rgb(28, 30, 33)",
    })
  }))

test("hostile text is shown as text, and a long word wraps", () => {
  const text = ALL_HOSTILE + "w".repeat(300)
  return visit(everywhere(text), { viewport: PHONE }, async (page) => {
    await unfold(page)
    for (const selector of [
      "h1",
      ".goal",
      ".stop > p",
      ".action",
      "td > .text",
      ".remark.warn",
      ".said dd",
      ".message",
    ])
      expect(await page.locator(selector).first().textContent(), selector).toBe(visible(text))
    expect(await page.locator("img, a:not([href^='#'])").count()).toBe(0)
    expect(await tooWide(page)).toEqual([])
  })
})

test("with scripts off, output unfolds, the chart is drawn and no dead button shows", () =>
  visit(blocked(), { javaScriptEnabled: false }, async (page) => {
    const output = page.locator("#timeline .output").first()
    expect(await output.isVisible()).toBe(false)
    await page.locator("#timeline summary").first().click()
    expect(await output.innerText()).toContain("Received: 1234.5")
    expect(await page.getByRole("img", { name: "tests passed: 18 → 23" }).isVisible()).toBe(true)
    expect(await page.getByRole("button").count()).toBe(0)
  }))

test("the keyboard alone copies a command, unfolds output and follows a flag to its file", () =>
  visit(goalMet(), { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    const pressOn = async (selector: string): Promise<void> => {
      const focused = page.locator(`${selector}:focus-visible`)
      for (let presses = 0; presses < 60 && (await focused.count()) === 0; presses++) await page.keyboard.press("Tab")
      expect(await focused.count(), selector).toBe(1)
      await page.keyboard.press("Enter")
    }
    await pressOn("[aria-label=Merge] button")
    await page.waitForFunction(() => navigator.clipboard.readText())
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe(
      `cd /shop && git switch main && git merge loop/${ID}`,
    )
    await pressOn("#timeline summary")
    expect(await page.locator("#timeline .output").first().isVisible()).toBe(true)
    await pressOn(".concern a")
    expect(await page.locator("details:has(> :target) summary").innerText()).toContain("test/total.test.ts")
  }))

test("the page of a huge loop opens on a phone and shows what it left out", () =>
  visit(huge(), { viewport: PHONE }, async (page) => {
    expect(await page.locator(".left-out").count()).toBe(3)
    expect(await page.locator(".action").count()).toBe(500)
    expect(await tooWide(page)).toEqual([])
  }))
