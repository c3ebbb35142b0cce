import { afterAll, expect, test } from "bun:test"
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as fc from "fast-check"
import { writeFiles } from "../../../../test-support/real-agent.ts"
import { permits } from "../../src/agents/acp/permission.ts"
import { isDestructive } from "../../src/agents/policy/commands.ts"
import { judgeLine } from "../../src/agents/policy/judge.ts"
import { mayWrite } from "../../src/agents/policy/paths.ts"
import { context } from "./context.ts"

const ctx = context({ grants: ["npm test *", "make test", "node test/*"], allow: ["./gen > /var/gen.log", "git"] })

const ALLOWED = [
  "npm test",
  "npm test -- 'a; b' 2>&1 | tail -5",
  "make test > /dev/null",
  "node test/a.js > out.txt",
  "mkdir -p a/b && cp x '/project/a b'",
  "rm -rf dist/*",

  "echo note >> /loop/NOTES.md",
  "./gen > /var/gen.log",
]
const UNGRANTED = ["npm testing", "make test deploy", "node tests.js", "npm install", 'echo "$(npm install)"']
const FORBIDDEN = [
  "git push",
  "(ls) > ../x",
  "git -C . push",
  "cat a > ../b",
  "ls > $OUT",
  "ls &> ~/x",
  "cp a /etc",
  "rm -r .git",
  "cd",
  "mv a --target-directory=/x",
]

test.each([
  ["allowed", ALLOWED],
  ["ungranted", UNGRANTED],
  ["forbidden", FORBIDDEN],
] as const)("lines that are %s", (ruling, lines) => {
  expect(lines.filter((line) => judgeLine(ctx, line) !== ruling)).toEqual([])
})

test("property: joined commands are allowed only if each of them is", async () => {
  const part = fc.tuple(
    fc.constantFrom(...ALLOWED, ...UNGRANTED, ...FORBIDDEN),
    fc.constantFrom(" && ", " || ", "; ", " | ", "\n"),
  )
  await fc.assert(
    fc.property(fc.array(part, { minLength: 1, maxLength: 4 }), (parts) => {
      const allowed = judgeLine(ctx, parts.flat().slice(0, -1).join("")) === "allowed"
      expect(allowed).toBe(parts.every(([line]) => ALLOWED.includes(line)))
    }),
    { seed: 1, numRuns: 300 },
  )
})

test("narrow permissions move no file by the shell, and a reviewer writes nothing", () => {
  expect(judgeLine(context({ permissions: "narrow" }), "mv a b")).toBe("ungranted")
  const reviewer = context({ permissions: "read-only" })
  expect(["git diff | head", "git rm a", "cat a > b"].map((line) => judgeLine(reviewer, line) === "allowed")).toEqual([
    true,
    false,
    false,
  ])
})

test("a link does not lead out of the project", () => {
  const root = mkdtempSync(join(tmpdir(), "hermes-policy-"))
  mkdirSync(join(root, "project"))
  symlinkSync(root, join(root, "project/link"))
  const answers = ["new/file", "..dots", "link/file"].map((path) =>
    mayWrite(context({ cwd: join(root, "project") }), path),
  )
  rmSync(root, { recursive: true })
  expect(answers).toEqual([true, true, false])
})

test.each([
  [true, { kind: "edit", locations: [{ path: "/project/a" }] }],
  [true, { kind: "execute", rawInput: { command: ["bash", "-lc", "npm test"] } }],
  [true, { kind: "execute", title: "npm test" }],
  [false, { kind: "execute", title: "npm test", rawInput: { command: "npm publish" } }],
  [false, { kind: "execute", rawInput: { command: "rm a", workdir: "/" } }],
  [false, { kind: "move", locations: [{ path: "/project/a" }, { path: "/a" }] }],
  [false, { kind: "edit", title: "Edits something" }],
  [false, { kind: "switch_mode" }],
  [false, { kind: "fetch" }],
  [false, {}],
] as const)("an ACP request is answered %p: %j", (yes, call) => {
  expect(permits(ctx, { toolCallId: "1", ...JSON.parse(JSON.stringify(call)) })).toBe(yes)
})

const project = mkdtempSync(join(tmpdir(), "hermes-policy-"))
afterAll(() => rmSync(project, { recursive: true }))
writeFiles(project, {
  ...Object.fromEntries(
    ["src/cli.js", "src/migrate.js", "manage.py", "shop/__main__.py", "bin/rails", "node_modules/x/cli.js"].map(
      (path) => [path, ""],
    ),
  ),
  "tidy.sh": "echo tidy",
  "go-live.sh": "aws s3 sync . s3://site",
  "tasks.bash": "npm publish",
  "bin/tasks": "#!/bin/dash\nnpm publish",
})

const A = "allowed"
const U = "ungranted"
const F = "forbidden"

test.each([
  // With a sandbox that protects the history, with one that does not, and with none.
  ["node src/cli.js add 2", A, A, U],
  ["cd src && DEBUG=1 timeout 5 node cli.js", A, A, U],
  ["uv run python -m shop", A, A, U],
  ["sh tidy.sh", A, A, U],
  ["./manage.py makemigrations", A, A, U],
  ["npm install left-pad", A, A, U],
  [".venv/bin/pip install -r requirements.txt", A, A, U],
  ["timeout -k 5 60 npm test", A, A, A],
  ["find . -name '*.js' -exec grep -l x {} +", A, A, A],
  ["git restore --source=abc src/cli.js", A, A, A],
  ["git restore tidy.sh/no-such-file", A, A, A],
  ["git checkout abc -- src/cli.js", A, A, A],
  ["cd src && rm -rf build *.tmp", A, A, A],
  ["rm -rf .github .gitignore", A, A, A],
  ["python manage.py flush", U, U, U],
  ["python manage.py remove_stale_contenttypes", U, U, U],
  ["bin/rails db:drop", U, U, U],
  ["node src/migrate.js", U, U, U],
  ["sh go-live.sh", U, U, U],
  ["bash tasks.bash", U, U, U],
  ["bin/tasks", U, U, U],
  ["node node_modules/x/cli.js", U, U, U],
  ["python -m alembic upgrade head", U, U, U],
  ["npm install -g left-pad", U, U, U],
  ["pip install https://example.invalid/a.zip", U, U, U],
  ["timeout 60 npm publish", U, U, U],
  ['rm -rf "$OUT"', A, F, F],
  ["find . -name '*.pyc' -delete", A, F, F],
  ["ls | xargs rm", A, F, F],
  ["cd src; rm -rf ../other", A, F, F],
  ["cd new-app; rm -rf .git", F, F, F],
  ["sh -c 'rm -rf .git/objects'", F, F, F],
  ["rm -rf .* ", F, F, F],
  ["rm -rf .[a-z]*", F, F, F],
  ["rm -rf .", F, F, F],
  ["mv .git old", F, F, F],
  ["rm -r .hermes", F, F, F],
  ["git restore .", F, F, F],
  ["git checkout -- src", F, F, F],
  ["env A=1 git push", F, F, F],
])("%s is %s, %s and %s", (line, ...rulings) => {
  const sandboxes = [{ tmp: "/t", protectsHistory: true }, { tmp: "/t", protectsHistory: false }, undefined]
  const limits = sandboxes.map((sandbox) => context({ cwd: project, grants: ["npm test *"], sandbox }))
  expect(limits.map((one) => judgeLine(one, line))).toEqual(rulings)
})

test("--allow lets a migration run, and does not open the history to a removal", () => {
  const limits = context({ cwd: project, allow: ["python manage.py migrate", "rm"] })
  const lines = ["timeout 60 python manage.py migrate shop", "python manage.py flush", "rm -rf .git"]
  expect(lines.map((line) => judgeLine(limits, line))).toEqual([A, U, F])
})

test("what destroys or ships is told from what is worth an --allow", () => {
  const destructive = [
    "git reset --hard",
    "git -C . clean -fd",
    "git stash",
    "ls && sh -c 'git checkout .'",
    "npm publish",
  ]
  destructive.push("python manage.py flush", "psql -c 'DROP TABLE a'", "docker compose down -v", "find . -delete")
  const harmless = ["npm install", "npm run migrate", "git fetch", "npx prisma generate", "curl localhost:3000"]
  expect([...destructive, ...harmless].filter(isDestructive)).toEqual(destructive)
})

test("git may be read after flags of its own, but not with a setting", () => {
  const lines = ["git --no-pager -C src log -c", "git merge-base a b", "git -c core.pager=./x log", "git -C log reset"]
  expect(lines.map((line) => judgeLine(context(), line))).toEqual(["allowed", "allowed", "ungranted", "ungranted"])
})
