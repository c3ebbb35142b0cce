/** The values that flags, the config and the library share. Each says in plain words what it expects. */

import * as Schema from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"
// A user's compiler reads this file, and by default refuses to import values from a `.ts` path.
import { EXPECTED } from "../words/values.js"

const UNITS: Readonly<Record<string, number>> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400, k: 1e3, M: 1e6 }

/** Sums text such as `1h30m`. Anything else gives NaN. */
const amount =
  (units: string) =>
  (value: string | number): number => {
    if (typeof value === "number") return value
    const part = `(\\d+(?:\\.\\d+)?|\\.\\d+)([${units}]?)`
    const text = value.trim().replace(/(?<=\d)[_,](?=\d{3}(?!\d))/g, "")
    if (!new RegExp(`^(?:(?:\\d+(?:\\.\\d+)?[${units}])*${part})$`).test(text)) return Number.NaN
    return [...text.matchAll(new RegExp(part, "g"))].reduce(
      (sum, [, digits, unit = ""]) => sum + Number(digits) * (UNITS[unit] ?? 1),
      0,
    )
  }

const numeric = (
  { en: expected }: { readonly en: string },
  fits: (value: number) => boolean,
  read: (value: string | number) => number = amount(""),
): Schema.Codec<number, string | number> =>
  Schema.Union([Schema.String, Schema.Number])
    .annotate({ expected })
    .check(Schema.makeFilter((value) => fits(read(value)) || `Expected ${expected}`))
    .pipe(
      Schema.decodeTo(Schema.Number, {
        decode: SchemaGetter.transform(read),
        encode: SchemaGetter.passthroughSubtype(),
      }),
    )

/** Timers overflow past 24 days. */
const LONGEST_SECONDS = 24 * 86_400

const bare =
  (symbol: RegExp) =>
  (value: string | number): number =>
    amount("")(typeof value === "string" ? value.replace(symbol, "") : value)

const isAmount = (n: number): boolean => Number.isFinite(n) && n >= 0

export const Count = numeric(EXPECTED.count, (n) => Number.isSafeInteger(n) && n >= 1)
export const Duration = numeric(EXPECTED.duration, (n) => n > 0 && n <= LONGEST_SECONDS, amount("smhd"))
export const TimeCap = numeric(EXPECTED.timeCap, isAmount, amount("smhd"))
export const Dollars = numeric(EXPECTED.dollars, isAmount, bare(/^\$/))
export const Tokens = numeric(EXPECTED.tokens, isAmount, amount("kM"))
export const Percent = numeric(EXPECTED.percent, (n) => n >= 0 && n <= 100, bare(/%$/))
export const Language = Schema.Literals(["en", "ko"])
export const Words = Schema.String.check(Schema.isPattern(/\S/, { message: "Expected some text" }))

const isDisposable = (target: string): boolean => {
  const port = /^[^/]*:(\d*)$/.exec(target)?.[1]
  if (port !== undefined) return !target.startsWith(":") && Number(port) >= 1 && Number(port) <= 65_535
  // A port alone, or a URL, would be taken for a path and open nothing.
  return !/^\d+$|:\/\//.test(target)
}

/** What experiments may reach and damage: `host:port`, a path, or `all`. */
export const Disposables = Schema.ArrayEnsure(
  Schema.String.check(Schema.makeFilter((target) => isDisposable(target) || `Expected ${EXPECTED.disposable.en}`)),
)

/** A config file goes with the project to every machine, and few of those are throwaway ones. */
export const SharedDisposables = Disposables.check(
  Schema.makeFilter((targets) => !targets.includes("all") || `Expected ${EXPECTED.sharedDisposable.en}`),
)
