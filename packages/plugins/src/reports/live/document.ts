/** The frame around every live page: its styles, its script, and the regions that updates fill. */
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { wordsFor } from "../../words/reports/index.ts"
import { liveWords } from "../../words/reports/live.ts"
import { CSS, compile, SCRIPT } from "../html/page.ts"
import planStyle from "../plan/tasks.css" with { type: "text" }
import type { Tone } from "../verdict.ts"
import client from "./client.mjs" with { type: "text" }
import style from "./live.css" with { type: "text" }
import frame from "./templates/document.hbs" with { type: "text" }

/** HTML. The parts that change often are apart, so that an update is small. */
export type Regions = Readonly<Record<"trail" | "contents" | "head" | "acts" | "controls" | "rest", string>>

export interface Page {
  readonly lang: Lang
  readonly title: string
  readonly icon: string
  readonly regions: Regions
}

const COLOURS: Readonly<Record<Tone, string>> = { good: "#2da160", calm: "#3b7ddd", warn: "#e39b12", bad: "#d9453b" }

/** A dot, so that a tab in the background shows how things stand. */
export const iconOf = (tone: Tone): string =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="6" fill="${COLOURS[tone]}"/></svg>`)}`

const css = CSS + planStyle + style
/** The report's script is run again after each update, for the links and copy buttons that came with it. */
const script = `const enhance = () => {${SCRIPT}\n}\n${client}`

const hashOf = (text: string): string => `'sha256-${Bun.SHA256.hash(text, "base64")}'`
const sources = `default-src 'none'; img-src data:; style-src ${hashOf(css)}; script-src ${hashOf(script)}`

export const policyFor = (host: string): string =>
  `${sources}; connect-src http://${host} ws://${host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`

const template = compile(frame)

export const documentOf = (page: Page): string => {
  const { said, ago } = liveWords(page.lang)
  return template({ ...page, css, script, words: JSON.stringify({ ...said, ago, units: wordsFor(page.lang).units }) })
}
