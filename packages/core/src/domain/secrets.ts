import { unescape as percentDecoded } from "node:querystring"
import { unique } from "./text.ts"

const MASK = "[masked]"

const TOKEN_SHAPES = new RegExp(
  [
    /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/,
    /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}|npm_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,}/,
    /\bsk-(?=[\w-]{0,200}[\dA-Z])[\w-]{20,}|\b[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|\bhf_[A-Za-z0-9]{30,}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\bAIza[\w-]{35}|\bya29\.[\w-]{20,}|\bxox[a-z]-[\w-]{10,}/,
    /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/,
    /(?<=hooks\.slack\.com\/services\/)[\w/]{20,}/,
  ]
    .map((shape) => shape.source)
    .join("|"),
  "g",
)
/** These keep their first group, which only locates the secret. */
const SECRET_PLACES =
  /(:\/\/[^\s:/@]{0,100}:)(?![$[])[^\s/@]{3,200}(?=@)|(\bBearer )(?=[\w.~+/-]{0,200}\d)[\w.~+/=-]{16,}/g

const SECRET_NAME = /secret|token|passw(or)?d|passphrase|credential|api_?key|(^|_)(key|pass|auth|pat|dsn)($|_)|_pwd$/i
const POINTS_ELSEWHERE = /_(file|path|dir|sock|url|type|mode|method|name|user|username)$|^GIT_CONFIG_KEY/i
/** Masking these would garble ordinary prose and hide nothing. */
const PLACEHOLDER = /^(true|false|password|secret|changeme|example|postgres|enabled|disabled|default|\d{1,7})$/i

const SHORTEST = 6

const isSecretName = (name: string): boolean =>
  [name, name.replace(/(?<=[a-z])(?=[A-Z])|[.-]/g, "_")].some(
    (spelled) => SECRET_NAME.test(spelled) && !POINTS_ELSEWHERE.test(spelled),
  )
const isWorthHiding = (value: string): boolean => value.length >= SHORTEST && !PLACEHOLDER.test(value)

/** Letters mixed with digits in one long word, which no host name, path or version is. */
const looksRandom = (value: string): boolean => /^(?!\/)(?=.*\d)(?=.*[a-z])[\w+/=-]{12,}$/i.test(value)

type Variables = readonly (readonly [name: string, value: string | undefined])[]

const URL_LOGIN = /:\/\/([^\s:/@]{0,100}):(?![$[{<])([^\s/]{3,200})@/g
const PASSWORD_PARAMETER = /(?<=[?&;\s])(?:password|pwd)=(?![$[{<])([^\s&;"']{3,200})/gi

/** The passwords inside URLs and connection strings, which `psql` and the like also take on their own. */
const passwordsInside = (value: string): string[] =>
  [
    // One that repeats the user's name is the project's name, as a rule.
    ...[...value.matchAll(URL_LOGIN)].flatMap(([, user, password = ""]) => (password === user ? [] : password)),
    ...[...value.matchAll(PASSWORD_PARAMETER)].map(([, password = ""]) => password),
  ].flatMap((password) => [password, percentDecoded(password)])

/** The values of those variables whose names look secret, and the passwords inside any. */
const secretValues = (variables: Variables): string[] =>
  variables
    .flatMap(([name, value = ""]) => [...(isSecretName(name) ? [value.trim()] : []), ...passwordsInside(value)])
    .filter(isWorthHiding)

/** `name = value`, in the spellings of dotenv, INI, YAML, JSON, PHP and `.netrc`. */
const ASSIGNMENT =
  /(?:(?<![\w.-])([\w.-]{1,100})["']?[ \t]*(?:=>|=|:(?!_|\/\/))|\b(password) )[ \t]*(?:"((?:\\.|[^"\\]){0,8000})"|'([^']{0,8000})'|([^\s{[].{0,4000}?)(?=\s#|\r?$))/gm

/** A value without quotes runs to the end of its line, which in JSON may hold more pairs. */
const QUOTED_PAIR = /"([\w.-]{1,100})"()\s{0,100}:\s{0,100}"((?:\\.|[^"\\]){0,8000})"/g

const unescaped = (value: string): string => value.replace(/\\(.)/g, (_, sign) => (sign === "n" ? "\n" : sign))

/** A reference such as `${NPM_TOKEN}` is no value. */
const assignmentsIn = (text: string): Variables =>
  [...text.matchAll(ASSIGNMENT), ...text.matchAll(QUOTED_PAIR)].flatMap(([, name, word, double, single, bare]) => {
    const value = (double ?? single ?? bare ?? "").trim()
    const spelled = /^\$(\{.*\}|\(.*\)|[A-Z_]+)$/.test(value) ? [] : [value, unescaped(value)]
    return spelled.map((one) => [name ?? word ?? "", one] as const)
  })

/** The values that any text gives to names which look secret. */
export const namedSecretsIn = (text: string): string[] => unique(secretValues(assignmentsIn(text)))

/** The secrets in the text of a credential file. There a value that looks random is one, whatever its name. */
export const secretsIn = (text: string): string[] => {
  const assignments = assignmentsIn(text)
  const alone = /=[^=]/.test(text.trim()) ? "" : text.trim()
  const random = [...assignments.map(([, value]) => value ?? ""), alone].filter(looksRandom)
  return unique([...secretValues(assignments), ...random, ...(text.match(TOKEN_SHAPES) ?? [])])
}

const inJson = (value: string): string => JSON.stringify(value).slice(1, -1)
const inAscii = (json: string): string =>
  json.replace(/[^ -~]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`)

/** A value as tools print it: as it is, inside JSON (once or twice), in a URL, or line by line. */
const spellings = (value: string): string[] => [
  value,
  inJson(value),
  inJson(inJson(value)),
  inAscii(inJson(value)),
  inJson(value).replaceAll("/", "\\/"),
  encodeURIComponent(value.toWellFormed()),
  ...value
    .split("\n")
    .flatMap((line) => (line.trim().length >= 2 * SHORTEST && !line.startsWith("-----") ? line.trim() : [])),
]

/** Where text was shortened. What stands on either side may be a part of a secret. */
const CUT = /(\n… \d+ bytes left out …\n|\n?…\n?)/
const SHORTEST_PART = 4

const longest = (values: readonly string[], fits: (value: string, length: number) => boolean): number =>
  values.reduce((most, value) => {
    for (let length = value.length - 1; length >= SHORTEST_PART && length > most; length--)
      if (fits(value, length)) return length
    return most
  }, 0)

const maskAtCuts = (text: string, values: readonly string[]): string =>
  text
    .split(CUT)
    .map((piece, index, all) => {
      if (index % 2 === 1) return piece
      const head = index === 0 ? 0 : longest(values, (value, length) => piece.startsWith(value.slice(-length)))
      const tail =
        index === all.length - 1 ? 0 : longest(values, (value, length) => piece.endsWith(value.slice(0, length)))
      return `${head ? MASK : ""}${piece.slice(head, piece.length - tail)}${tail ? MASK : ""}`
    })
    .join("")

const OPEN_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----(?![\s\S]*-----END )/

/** Whether these whole lines stop part-way through a secret of several lines. */
export const endsInSecret = (lines: string, variables: Variables, known: readonly string[]): boolean =>
  OPEN_KEY.test(lines) ||
  [...secretValues(variables), ...known].some((value) =>
    [...value.matchAll(/\n/g)].some(({ index }) => lines.endsWith(value.slice(0, index + 1))),
  )

/** Hides known token shapes, the values of variables whose names look secret, and the `known` secrets. */
export const masker = (variables: Variables, known: readonly string[] = []): ((text: string) => string) => {
  const values = unique([...secretValues(variables), ...known].flatMap(spellings)).sort((a, b) => b.length - a.length)
  return (text) => {
    const whole = values.reduce((masked, value) => masked.replaceAll(value, MASK), text)
    return (whole.includes("…") ? maskAtCuts(whole, values) : whole)
      .replace(TOKEN_SHAPES, MASK)
      .replace(SECRET_PLACES, `$1$2${MASK}`)
  }
}
