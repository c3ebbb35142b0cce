/** Runs the demo and photographs its report for the manual: `bun scripts/report-picture.ts`. Needs `chromium`. */
import { join } from "node:path"
import { launch } from "../packages/plugins/test/reports/browser.ts"

const CLI = join(import.meta.dir, "../packages/cli/bin/hermes-loop.js")
const PICTURE = join(import.meta.dir, "../docs/report.png")
const MAX_BYTES = 200_000
const WIDTH = 1160

const output = await Bun.$`${CLI} demo --lang en`.text()
const report = /^REPORT_HTML:(.+)$/m.exec(output)?.[1]
if (!report) throw new Error(`The demo printed no REPORT_HTML line:\n${output}`)
const project = report.slice(0, report.indexOf("/.hermes/"))

// The commands name the project's folder, which is a temporary one.
const shown = join(project, "shown.html")
await Bun.write(shown, (await Bun.file(report).text()).replaceAll(project, "~/shop"))

const browser = await launch()
try {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 800 }, colorScheme: "light", offline: true })
  await page.goto(Bun.pathToFileURL(shown).href)
  if ((await page.innerText("body")).includes(project)) throw new Error(`The page shows the path ${project}`)

  // What the decision to merge rests on: everything above the evidence.
  const height = ((await page.locator("#evidence h2").boundingBox())?.y ?? 800) - 6
  const picture = await page.screenshot({ fullPage: true, clip: { x: 0, y: 0, width: WIDTH, height } })
  if (picture.length > MAX_BYTES) throw new Error(`The picture has ${picture.length} bytes, over ${MAX_BYTES}`)
  await Bun.write(PICTURE, picture)
  console.log(`${PICTURE}: ${picture.length} bytes`)
} finally {
  await browser.close()
}
