/** The live page in a real browser. */
import { afterAll, expect } from "bun:test"
import axe from "axe-core"
import type { Browser, Page } from "playwright-core"
import { MENDED, projects } from "../../../../test-support/project.ts"
import { needs } from "../../../../test-support/tools.ts"
import { launch } from "../../../plugins/test/reports/browser.ts"
import { NAMED, PLAN } from "../plan/support.ts"
import { CLAIM, held, serve, tripled } from "./support.ts"

const test = needs("chromium")
const project = projects()
const MARKUP = "<img src=x onerror=alert(1)></script><form>"

let browser: Browser | undefined
afterAll(() => browser?.close())

/** `faults` gathers what the page logs or throws, such as a breach of its policy. */
const open = async (url: string, options = {}) => {
  browser ??= await launch()
  const page = await browser.newPage(options)
  page.setDefaultTimeout(90_000)
  const faults: string[] = []
  page.on("console", (message) => faults.push(message.text()))
  page.on("pageerror", (error) => faults.push(error.message))
  await page.goto(url)
  return { page, faults }
}

const sees = (page: Page, selector: string, text: string) => page.locator(selector, { hasText: text }).first().waitFor()

const isUsable = async (page: Page) => {
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ["violations"], preload: false })`)
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([])
  expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true)
}

const tabTo = async (page: Page, text: string) => {
  for (let presses = 0; presses < 30; presses++) {
    await page.keyboard.press("Tab")
    if ((await page.evaluate("(document.activeElement.labels?.[0] ?? document.activeElement).textContent")) === text)
      return
  }
  throw new Error(`Tab never reaches ${text}`)
}

test("a loop is followed by keyboard from its first act to an approval", async () => {
  const p = project()
  const { page, faults } = await open((await serve(p)).url)
  await sees(page, "main", "No loops here yet")
  await p.init("--title", "Mend area", "--verify", "bun test", "--final", `[ ! -e "$OUT/edited" ] || ${held("judged")}`)
  const edit = `${tripled()}; echo 'API_TOKEN=k3y0fth3k1ngd0m99' > .env; echo '// k3y0fth3k1ngd0m99' > src/new.js; touch "$OUT/edited"`
  const script = `echo '${MARKUP}'; ${held("edit")}; ${edit}; echo Edited; ${held("claim")}; rm .env src/new.js; ${CLAIM}`
  await p.run(`if [ $CALL = 1 ]; then ${script}; else ${CLAIM}; fi`, "--detach", "--max-time", "1h")
  await sees(page, "#working", MARKUP)
  await tabTo(page, "Mend area")
  await page.keyboard.press("Enter")

  await sees(page, "#outcome", "The agent is working")
  await sees(page, ".acts", MARKUP)
  await sees(page, ".facts", "of 1h 0m")
  expect(await page.locator("img").count()).toBe(0)
  await tabTo(page, "A note for the next iteration")
  await page.keyboard.type("Mind the ")
  p.sh('touch "$OUT/edit"')
  await sees(page, ".latest", "Edited")
  await sees(page, "#diff", "box.width * box.height")
  await sees(page, "#diff", "// [masked]")
  expect(await page.content()).not.toMatch(/k3y0fth3|API_TOKEN/)
  await page.keyboard.type("units")
  await page.keyboard.press("Control+Enter")
  await sees(page, "#steering", "Mind the units")
  await isUsable(page)

  p.sh('touch "$OUT/claim"')
  await sees(page, ".latest", "running the final checks")
  await sees(page, "#evidence", "3 passed")
  expect(await page.title()).toBe("Verifying · Mend area")
  p.sh('touch "$OUT/judged"')
  await sees(page, "#outcome", "Needs your approval")
  await sees(page, ".approval", "toBe(9)")
  await isUsable(page)
  await tabTo(page, "Approve these changes")
  await page.keyboard.press("Enter")
  await sees(page, "#said", "Approved.")
  await sees(page, "main", "Changes that you approved")
  expect(await page.evaluate("[document.activeElement.tagName, scrollY]")).toEqual(["MAIN", 0])
  expect(await p.status()).toMatchObject({ finishReason: "goal-met", approval: { state: "given" } })
  expect([await page.locator("form").count(), faults]).toEqual([0, []])
})

test("on a dark phone, in Korean: a task's question is answered, and its plan goes on until it is stopped", async () => {
  const p = project({ "plan.md": PLAN })
  const script = `${NAMED}; if [ $CALL = 1 ]; then say blocked "어느 단위인가요?"; else ${held("never")}; fi`
  await p.cli("plan", "plan.md", "--lang", "ko", ...p.agent(script))
  const { page, faults } = await open((await serve(p)).url, {
    viewport: { width: 360, height: 700 },
    colorScheme: "dark",
  })
  expect(await page.title()).toStartWith("(1) ")
  await sees(page, "#waiting", "어느 단위인가요?")
  await isUsable(page)
  await page.click("#plans a")
  await sees(page, "#tasks", "Write three")
  await isUsable(page)
  await page.click("#tasks a")
  await page.getByLabel("답변", { exact: true }).fill("센티미터")
  await page.getByText("답하고 계속").click()
  await sees(page, "#outcome", "에이전트가 작업 중")
  await isUsable(page)
  await page.getByRole("link", { name: "계획" }).click()
  await sees(page, "#outcome", "실행 중")
  await page.getByText("지금 중단").click()
  await sees(page, "#outcome", "요청에 따라 중단")
  expect([p.prompt(2).includes("센티미터"), faults]).toEqual([true, []])
})

test("it says when the connection is lost, and catches up when it is back", async () => {
  const p = project()
  await p.init(...MENDED)
  const { url } = await serve(p)
  browser ??= await launch()
  const page = await browser.newPage()
  let cut = async () => {}
  let isDown = false
  await page.routeWebSocket(/./, (socket) => {
    if (isDown) return void socket.close()
    socket.connectToServer()
    cut = () => socket.close()
  })
  await page.goto(url + p.id)
  await sees(page, "#connection", "Live")
  isDown = true
  await cut()
  await sees(page, "#connection", "may be out of date")
  await p.step("continue", "--action", "Done in the dark")
  isDown = false
  await sees(page, "#timeline", "Done in the dark")
  await sees(page, "#connection", "Live")
})
