/** The values that flags, the config and the library share. Each says in plain words what it expects. */
import * as Schema from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"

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

const KOREAN = new Map<string, string>()

/** For the message of one of the values below. */
export const expectedInKorean = (message: string): string | undefined => KOREAN.get(message)

const numeric = (
  [expected, korean]: readonly [en: string, ko: string],
  fits: (value: number) => boolean,
  read: (value: string | number) => number = amount(""),
): Schema.Codec<number, string | number> => {
  KOREAN.set(`Expected ${expected}`, `${korean}이(가) 필요합니다.`)
  return Schema.Union([Schema.String, Schema.Number])
    .annotate({ expected })
    .check(Schema.makeFilter((value) => fits(read(value)) || `Expected ${expected}`))
    .pipe(
      Schema.decodeTo(Schema.Number, {
        decode: SchemaGetter.transform(read),
        encode: SchemaGetter.passthroughSubtype(),
      }),
    )
}

/** Timers overflow past 24 days. */
const LONGEST_SECONDS = 24 * 86_400

const bare =
  (symbol: RegExp) =>
  (value: string | number): number =>
    amount("")(typeof value === "string" ? value.replace(symbol, "") : value)

const isAmount = (n: number): boolean => Number.isFinite(n) && n >= 0

export const Count = numeric(
  ["a whole number of at least 1", "1 이상의 정수"],
  (n) => Number.isSafeInteger(n) && n >= 1,
)
export const Duration = numeric(
  ["a duration such as 90s, 30m or 8h, up to 24d", "90s, 30m, 8h 같은 시간(24d까지)"],
  (n) => n > 0 && n <= LONGEST_SECONDS,
  amount("smhd"),
)
export const TimeCap = numeric(
  ["a duration such as 90s, 30m or 8h", "90s, 30m, 8h 같은 시간"],
  isAmount,
  amount("smhd"),
)
export const Dollars = numeric(
  ["an amount in US dollars, such as 5 or 0.50", "5나 0.50 같은 미국 달러 금액"],
  isAmount,
  bare(/^\$/),
)
export const Tokens = numeric(
  ["a number of tokens, such as 500000, 500k or 2M", "500000, 500k, 2M 같은 토큰 수"],
  isAmount,
  amount("kM"),
)
export const Percent = numeric(
  ["a percentage from 0 to 100", "0에서 100 사이의 백분율"],
  (n) => n >= 0 && n <= 100,
  bare(/%$/),
)
export const Language = Schema.Literals(["en", "ko"])
export const Words = Schema.String.check(Schema.isPattern(/\S/, { message: "Expected some text" }))
