/** Which files hold credentials. Patterns are file names, as `.gitignore` spells them. */
import { namedSecretsIn, secretsIn } from "./secrets.ts"

const ENV_FILES = [".env", ".env.*", ".env-*", ".env_*", "*.env"]

/** The name alone settles it. */
const CERTAIN = [
  ...ENV_FILES,
  ...["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "*.ppk", "*.p12", "*.pfx", "*.jks", "*.keystore"],
  ...[".netrc", "_netrc", ".pgpass", ".htpasswd", ".git-credentials", ".vault-token", ".dev.vars", ".dockercfg"],
]

/** These show what such a file looks like, and are meant to be committed. */
const TEMPLATES = ["example", "sample", "template", "dist", "defaults", "schema"].flatMap((word) => [
  `.env*.${word}`,
  `.env[-_]${word}`,
  `*${word}.env`,
])

const DATA = ["json", "yml", "yaml", "toml", "ini", "cfg", "properties", "txt"]

/** These are often harmless, so their content decides. */
const POSSIBLE = [
  ...["*.pem", "*.key", "*.token", "*.secret", "*.secrets", "*.tfvars", "*.tfstate", "kubeconfig"],
  ...[".envrc", ".npmrc", ".yarnrc", ".yarnrc.yml", ".pypirc", ".credentials"],
  ...["*credentials", "*secret", "*secrets", "*token", "*api[-_]key", "*apikey"].flatMap((name) =>
    DATA.map((extension) => `${name}.${extension}`),
  ),
]
const POSSIBLE_OR_FOLDER = ["credentials", "secret", "secrets", "token"]

const named = (patterns: readonly string[]): ((path: string) => boolean) => {
  const glob = new Bun.Glob(`{${patterns.join(",")}}`)
  return (path) => glob.match(path.slice(path.lastIndexOf("/") + 1))
}

const isCertain = named(CERTAIN)
const isTemplate = named(TEMPLATES)
const isPossible = named([...POSSIBLE, ...POSSIBLE_OR_FOLDER])

export const hasCredentialName = (path: string): boolean => isCertain(path) && !isTemplate(path)

export const mayBeCredential = (path: string): boolean => hasCredentialName(path) || isPossible(path)

/** A key file under any name, or a cloud's service account. Source code that mentions a key is neither. */
const KEY_FILE = /^\s*(\{[^{}]*"private_key"\s*:\s*")?-----BEGIN [A-Z ]*PRIVATE KEY/

/** `read` is called only where the name does not settle it. */
export const isCredential = (path: string, read: () => string): boolean =>
  hasCredentialName(path) || (isPossible(path) ? secretsIn(read()).length > 0 : KEY_FILE.test(read()))

const DATA_FILE = /\.(json[c5]?|ya?ml|toml|ini|cfg|conf|cnf|properties)$/
const CODE_FILE = /\.(py|rb|php|[cm]?[jt]s|exs)$/
const SETTINGS = /(^|[/._-])(app)?(config|conf|settings|local|secrets?|database|instance)([/._-]|$)/i

/** Whether a file is one in which people keep their passwords, if git ignores it. */
export const isSettings = (path: string): boolean =>
  SETTINGS.test(path) && (DATA_FILE.test(path) || CODE_FILE.test(path))

/** These hold one machine's settings, as their name says. `local-storage.ts` does not. */
export const isLocalSettings = (name: string): boolean =>
  name === "local_settings.py" || (/(^|[._-])local\./.test(name) && DATA_FILE.test(name))

/** What is to be masked of a file. Among settings, a value that looks random is as likely a hash or an ID. */
export const secretsOf = (path: string, text: string): string[] => {
  if (mayBeCredential(path) || KEY_FILE.test(text)) return secretsIn(text)
  // In code, what is not quoted is a name or a type.
  const isLiteral = (value: string): boolean => ["'", '"', "@"].some((end) => text.includes(value + end))
  return namedSecretsIn(text).filter((value) => !CODE_FILE.test(path) || isLiteral(value))
}

/** Lines of an ignore file that hide the certain ones. */
export const HIDE_CREDENTIALS: readonly string[] = [...CERTAIN, ...TEMPLATES.map((pattern) => `!${pattern}`)]

/** Lines that uncover every file which may be one, but no folder: `.env` is a common name for a virtual environment. */
export const UNCOVER_CREDENTIALS: readonly string[] = [
  ...[...CERTAIN, ...POSSIBLE].map((pattern) => `!${pattern}`),
  ...ENV_FILES.map((pattern) => `${pattern}/`),
]

/** The way to have one committed: `.gitignore` un-ignores it by its very path. A wildcard is too easily an accident. */
export const isOverruled = (gitignore: string, path: string): boolean =>
  gitignore.split("\n").some((line) => [`!${path}`, `!/${path}`].includes(line.trim()))
