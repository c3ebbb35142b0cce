/** Text from users, agents and checks, made safe to show. Each format adds its own escaping to this. */

/** What a terminal obeys, XML forbids or a reader cannot see: controls, bidi marks and broken surrogates. */
export const UNSEEN = /(?![\t\n])[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\u2028\u2029\ufeff\ufffe\uffff]/gu

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with the escape character
const COLOUR = /\u001b\[[\d;]*m/g

/** The fields that hold a tool's output, where colour is noise. Anywhere else it is worth seeing. */
const TOOL_OUTPUT = new Set(["output", "message", "summary"])

/** Spells out each unseen character as JSON would: `\u202e`. */
export const visible = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(UNSEEN, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)

const isAllVisible = (value: unknown): boolean => {
  if (typeof value === "string") return value.search(UNSEEN) < 0
  if (typeof value !== "object" || value === null) return true
  if (Array.isArray(value)) return value.every(isAllVisible)
  return Object.keys(value).every(isAllVisible) && Object.values(value).every(isAllVisible)
}

/** What needs no change is not copied: that is nearly all, and in a long loop it is megabytes. */
const visibleValue = (value: unknown, key: string): unknown => {
  if (typeof value === "string") return visible(TOOL_OUTPUT.has(key) ? value.replace(COLOUR, "") : value)
  if (isAllVisible(value)) return value
  if (Array.isArray(value)) return value.map((item) => visibleValue(item, key))
  const entries = Object.entries(value as object)
  return Object.fromEntries(entries.map(([name, item]) => [visible(name), visibleValue(item, name)]))
}

/** A view with every string made visible, once, so that no renderer can forget a field. */
export const madeVisible = <View extends object>(view: View): View => visibleValue(view, "") as View

export const clip = (text: string, max: number): string =>
  text.length <= max ? text : `${text.slice(0, max).toWellFormed()}…`

/** Tools put the cause first and the totals last. */
export const clipMiddle = (text: string, max: number): string =>
  text.length <= max ? text : `${clip(text, max / 2)}\n…${text.slice(-max / 2).toWellFormed()}`

/** For HTML and XML on stdout: quoted text must not start a line that reads as the CLI's own, such as `DECISION:`. */
export const withoutProtocolLines = (markup: string): string =>
  markup.replace(
    /\n(?=(?:LOOP_ID|GOAL_MD|APPROVAL|ATTENTION|PROOF|REPORT_HTML|DECISION|PLAN_ID|TASK|BRANCH|PR_BODY):|id=loop-)/g,
    "&#10;",
  )
