/** No secret is stored. */
import { expect, test } from "bun:test"
import { projects } from "../../../../test-support/project.ts"
import { attention, FILES, FIX, go } from "./support.ts"

const project = projects()
const SECRET = "made-up-4711-value"
const KEY = `printf -- '-----BEGIN PRIVATE KEY-----\\n${SECRET}\\n-----END PRIVATE KEY-----\\n'`
const inStore = (p, store) => p.sh(`grep -rla ${SECRET} ${store} .hermes || true`)

test("credentials stay off the branch whatever .gitignore says, and templates and tracked ones do not", async () => {
  const p = project({ ...FILES, ".env.test": "MODE=test\n" })
  const files = `mkdir api; echo KEY=${SECRET} > api/.env; ${KEY} > deploy; echo save-exact=true > .npmrc; echo KEY=yours > .env.example`
  const check = "cat api/.env deploy; sh test/check.sh"
  await go(
    p,
    `${FIX}; ${files}; echo A=1 | tee -a .env.test > .env.ci; printf '!*\\n!/.env.ci\\n' > .gitignore; claim "wrote ${SECRET}"`,
    "--verify",
    `(${check})`,
  )
  expect(p.sh("git diff --name-only stable HEAD").split("\n")).toEqual([
    ".env.ci",
    ".env.example",
    ".env.test",
    ".gitignore",
    ".npmrc",
    "src/value",
  ])
  expect(await attention(p)).toMatch(/credential file: api\/\.env, deploy\. .*!\/api\/\.env/)
  expect(await attention(p)).toMatch(/now asks for it.*: \.env\.ci\./)
  expect([inStore(p, ".git/hermes-loop"), p.sh(`git log --all -p | grep ${SECRET} || true`)]).toEqual(["", ""])
})

test("the agent cannot overrule that for one of the person's", async () => {
  const p = project(FILES).write({ ".env": `KEY=${SECRET}\n` })
  const { stderr } = await go(p, `${FIX}; echo '!/.env' >> .gitignore; claim`)
  expect([p.sh("git ls-files .env"), stderr]).toEqual(["", expect.stringContaining("stays off the branch: .env")])
})

test("one that the agent commits itself is taken off the tip, named, and kept under no ref of the loop", async () => {
  const p = project(FILES)
  await go(p, `${FIX}; echo KEY=${SECRET} > .env; git add -A; git commit -qm all; claim`)
  expect(await attention(p)).toMatch(/added a credential file: \.env.*still in the history/)
  expect(p.sh(`git ls-files .env; git log -p --glob=refs/hermes-loop | grep ${SECRET} || true`)).toBe("")
})

test("outside git, the store's own repository holds no credential", async () => {
  const p = project({ ...FILES, ".env": `KEY=${SECRET}\n` }, { git: false })
  expect((await go(p, `${FIX}; ${KEY} > server.key; claim`)).decision).toBe("stop:goal-met")
  const objects = p.sh("git --git-dir=$(echo .hermes/loops/.store/*/content.git) cat-file --batch-all-objects --batch")
  expect([objects.includes("grep -qx 2"), objects.includes(SECRET), inStore(p, "")]).toEqual([true, false, ""])
})

test("passwords from a URL and from ignored settings are masked on their own, and no copy holds them", async () => {
  const p = project({ ...FILES, ".gitignore": ".env\nconfig/\n" }).write({
    ".env": "DATABASE_URL=postgres://app:made%2Fup-one@localhost/app\n",
    "config/local.json": '{"port":5432,"smtpPass":"made/up-two"}',
    "config/database.yml": "development:\n  password: made/up-three\n",
  })
  const { stderr } = await go(p, `${FIX}; claim | sed 's|ACTION:|ACTION: made/up-one made/up-two made/up-three|'`)
  expect(p.sh("git log -1 --format=%s")).toStartWith("[masked] [masked] [masked]")
  expect(stderr).not.toContain("made/up")
  expect(p.sh("grep -rl made/up .git/hermes-loop .hermes || true")).toBe("")
})
