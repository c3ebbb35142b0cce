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

const secretValues = (variables: readonly (readonly [string, string | undefined])[]): string[] =>
  variables
    .filter(([name]) => SECRET_NAME.test(name) && !POINTS_ELSEWHERE.test(name))
    .map(([, value]) => value?.trim() ?? "")
    .filter((value) => value.length >= 6 && !PLACEHOLDER.test(value))
    .sort((a, b) => b.length - a.length)

/** Hides known token shapes, and the values of those variables whose names look secret. */
export const masker = (variables: readonly (readonly [string, string | undefined])[]): ((text: string) => string) => {
  const values = secretValues(variables)
  return (text) =>
    values
      .reduce((masked, value) => masked.replaceAll(value, MASK), text)
      .replace(TOKEN_SHAPES, MASK)
      .replace(SECRET_PLACES, `$1$2${MASK}`)
}
