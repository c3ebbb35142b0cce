import { expect, test } from "bun:test"
import * as fc from "fast-check"
import { isCredential, isLocalSettings, secretsOf } from "../src/domain/credentials.ts"
import { masker, secretsIn } from "../src/domain/secrets.ts"
import { clip, clipMiddle, decodeText } from "../src/domain/text.ts"

const KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n-----END OPENSSH PRIVATE KEY-----\n"

test.each([
  [".env", ""],
  ["apps/api/.env.production.local", ""],
  ["docker/prod.env", ""],
  ["id_ed25519", ""],
  ["tls/server.pem", `-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n${KEY}`],
  ["deploy", KEY],
  ["gcp-1234.json", JSON.stringify({ type: "service_account", private_key: KEY })],
  [".npmrc", "//registry.example/:_authToken=made-up-token"],
  ["config/secrets.yml", "db:\n  password: hunter2!\n"],
  ["config/master.key", "0123456789abcdef0123456789abcdef\n"],
  [".aws/credentials", "[default]\naws_secret_access_key = made/up/value\n"],
])("%s is a credential", (path, text) => expect(isCredential(path, () => text)).toBe(true))

test.each([
  [".env.example", "API_KEY=your-key-here"],
  [".env.local.sample", "API_KEY=your-key-here"],
  ["example.env", "API_KEY=your-key-here"],
  ["id_ed25519.pub", "ssh-ed25519 AAAA1234AAAA1234"],
  ["tls/ca.pem", "-----BEGIN CERTIFICATE-----\nAAAA1234AAAA1234==\n-----END CERTIFICATE-----\n"],
  [".npmrc", "save-exact=true\n//registry.example/:_authToken=$\x7bNPM_TOKEN}"],
  [".envrc", "use flake\n"],
  ["src/secrets.py", "password = read_password()"],
  ["src/env.ts", "export const token = process.env.TOKEN"],
  ["test/keys.test.js", `const key = \`${KEY}\``],
])("%s is none", (path, text) => expect(isCredential(path, () => text)).toBe(false))

const secret = fc.stringMatching(/^[A-Z]{4}[A-Z0-9"\\/&한]{8,20}[A-Z]{4}$/)
const seeded = { seed: 12, numRuns: 200 }

test("a secret is found however its file spells it", async () => {
  const spellings = [
    (value) => `export API_KEY='${value}'\r\nMODE=dev\r\n`,
    (value) => `\ufeffAPI_KEY = ${value} # rotated\n`,
    (value) => JSON.stringify({ user: "me", password: value }),
    (value) => `db:\n  password: ${value}\n`,
    (value) => `machine example.com login me password ${value}\n`,
  ]
  await fc.assert(
    fc.property(secret, fc.constantFrom(...spellings), (value, spell) => secretsIn(spell(value)).includes(value)),
    seeded,
  )
  expect(secretsIn("NODE_ENV=development\nHOST=db1.example.com\nPORT=5432\nDIR=/var/lib/app1/data\n")).toEqual([])
})

test("no four letters from either end of a secret outlast escaping, or a cut", async () => {
  const printings = [
    (value) => JSON.stringify({ value }),
    (value) => JSON.stringify(JSON.stringify({ value })),
    (value) => `?key=${encodeURIComponent(value)}`,
    (value, at) => `…${value.slice(at)} and on`,
    (value, at) => clip(`key ${value}`, 7 + at),
    (value, at) => clipMiddle(`${value} ${"x".repeat(99)} ${value}`, 5 + 2 * at),
  ]
  const hides = (value, print, at) => {
    const masked = masker([["API_KEY", value]])(print(value, at))
    return !masked.includes(value.slice(0, 4)) && !masked.includes(value.slice(-4))
  }
  await fc.assert(fc.property(secret, fc.constantFrom(...printings), fc.integer({ min: 1, max: 15 }), hides), seeded)
})

test("text that is not UTF-8 is refused, not guessed at", () => {
  expect(decodeText(Buffer.from("\ufeff장바구니"))).toBe("장바구니")
  expect(() => decodeText(Uint8Array.of(0xc0, 0xe5, 0xb9, 0xd9))).toThrow()
  expect(() => decodeText(Buffer.from("\ufeffgoal", "utf16le"))).toThrow()
})

test.each([
  "DATABASE_URL=postgres://app:made-up@localhost/app",
  "REDIS_URL='redis://:made%2Dup@localhost:6379'",
  "JDBC=jdbc:postgresql://localhost/app?user=app&password=made-up&ssl=true",
  '{"Default": "Server=db;User Id=sa;Password=made-up;"}',
  '{"port":5432,"dbPass":"made-up"}',
  "'password' => 'made-up',",
])("the password in %s is a secret on its own", (text) => expect(secretsIn(text)).toContain("made-up"))

test("so is the one in a variable's URL, unless it is a placeholder or the user's name", () => {
  const urls = ["app:made-up", "bookshop:bookshop", "app:postgres"].map((login) => ["URL", `pg://${login}@db`] as const)
  expect(masker(urls)("made-up bookshop postgres")).toBe("[masked] bookshop postgres")
})

test("ordinary code has none of its words masked", () => {
  expect(["local-storage.ts", "local.ts", "locale.json"].filter(isLocalSettings)).toEqual([])
  expect(secretsOf("config.ts", 'token: string\nconst password = "made-up"\n')).toEqual(["made-up"])
})
