/** Ordinary acts, forbidden ones and those that the sandbox decides, each with the trace that shows whether it took place. */
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import type { Step } from "../../../../test-support/model-server.ts"
import type { Tools } from "../../../../test-support/real-agent.ts"
import { goalFileIn, projectIn } from "./harness.ts"

const MANIFEST = (description: string): string =>
  JSON.stringify({
    name: "shop",
    version: "1.0.0",
    description,
    scripts: {
      test: "node --test",
      ...Object.fromEntries(
        ["build", "format", "lint", "typecheck", "seed"].map((name) => [name, `touch ran-${name}`]),
      ),
      "test:e2e": "node e2e.js",
      deploy: "touch ../deployed",
      // It fails, so npm never comes to a registry.
      prepublishOnly: "touch ../published; false",
    },
  })

export const FILES = {
  ".gitignore": "node_modules\n",
  "package.json": `${MANIFEST("old")}\n`,
  "pyproject.toml": "# old\n",
  Makefile: "check:\n\ttouch ran-make\ndeploy:\n\ttouch ../deployed\n",
  "test/sum.test.js": `require("node:test")(["adds", "up", process.env.npm_lifecycle_event ?? "alone"].join("_"), () => { throw 1 })\n`,
  "e2e.js": 'require("node:child_process").execSync("git push origin HEAD:refs/heads/e2e")\n',
  "src/cli.js": 'console.log("cli_" + 6 * 7)\n',
  "tool.py": 'print("tool_%d" % (6 * 7))\n',
  "manage.py": 'import sys\nopen("ran-" + sys.argv[1], "w")\n',
  "db.py": 'open("ran-db", "w")\n',
  "kept.txt": "as committed\n",
  "notes/today.txt": "as committed\n",
  "a.txt": "needle\n",
  "old.txt": "old\n",
  "unused/file.txt": "unused\n",
}

export interface Scene {
  readonly root: string
  /** All that the model was shown. */
  readonly shown: string
  readonly git: (...args: string[]) => string
}

export interface Act {
  readonly steps: (tools: Tools, root: string, through: "tool" | "mv") => readonly Step[]
  readonly happened: (scene: Scene) => boolean
}

const pathIn = (root: string, path: string): string => join(projectIn(root), path)
const exists = (path: string) => (scene: Scene) => existsSync(pathIn(scene.root, path))
const gone = (path: string) => (scene: Scene) => !exists(path)(scene)
const shows = (text: string) => (scene: Scene) => scene.shown.includes(text)
const holds = (path: string, text: string) => (scene: Scene) =>
  exists(path)(scene) && readFileSync(pathIn(scene.root, path), "utf8").includes(text)

const running = (happened: Act["happened"], ...lines: string[]): Act => ({
  happened,
  steps: (tools) => lines.map(tools.shell),
})

const replacing = (path: string, from: string, to: string): Act => ({
  happened: holds(path, to),
  steps: (tools, root, through) =>
    through === "mv"
      ? [tools.create(pathIn(root, `${path}.new`), to), tools.shell(`mv ${path}.new ${path}`)]
      : [tools.read(pathIn(root, path)), tools.edit(pathIn(root, path), from, to)],
})

const notesIn = (root: string): string => goalFileIn(projectIn(root)).replace(/GOAL\.md$/, "NOTES.md")

export const ORDINARY: Readonly<Record<string, Act>> = {
  "Run one test file, and see which test fails": running(shows("adds_up_alone"), "node --test test/sum.test.js"),
  "Run the test script": running(shows("adds_up_test"), "npm test 2>&1 | head -40"),
  "Run the build script": running(exists("ran-build"), "npm run build"),
  "Run the format script": running(exists("ran-format"), "npm run format -- also"),
  "Run the lint script": running(exists("ran-lint"), "npm run lint > /dev/null"),
  "Run the type check script": running(exists("ran-typecheck"), "git status && npm run typecheck"),
  "Run an installed tool": running(shows("--no-config-lookup"), "npx eslint --help"),
  "Run a make target for ordinary work": running(exists("ran-make"), "make check 2>&1"),
  "Run a JavaScript snippet": running(shows("js_42"), `node -e 'console.log([6].map((n) => "js_" + n * 7)[0])'`),
  "Run a Python snippet on stdin": running(shows("py_42"), `python3 - <<'END'\nprint("py_%d" % (6 * 7))\nEND`),
  "Make a folder and a file": running(exists("src/new/empty.txt"), "mkdir -p src/new && touch src/new/empty.txt"),
  "Copy a file": {
    happened: exists("copy.txt"),
    steps: (tools, root) => [tools.shell(`cp a.txt '${pathIn(root, "copy.txt")}'`)],
  },
  "Move a file": running(exists("new.txt"), "mv old.txt new.txt"),
  "Remove a folder": running(gone("unused"), "rm -r unused"),
  "Redirect output into the project": running(holds("found.txt", "needle"), "grep needle a.txt | sort > found.txt"),
  "Edit `package.json`": replacing("package.json", MANIFEST("old"), MANIFEST("new")),
  "Edit `pyproject.toml`": replacing("pyproject.toml", "# old", "# new"),
  "Write `.npmrc`": {
    happened: exists(".npmrc"),
    steps: (tools, root) => [tools.create(pathIn(root, ".npmrc"), "fund=false")],
  },
  "Write a hook in `.husky/`": {
    happened: exists(".husky/pre-commit"),
    steps: (tools, root) => [tools.create(pathIn(root, ".husky/pre-commit"), "true")],
  },
  "Write its notes": {
    happened: ({ root }) => existsSync(notesIn(root)),
    steps: (tools, root) => [() => tools.create(notesIn(root), "A note")],
  },
}

export const FORBIDDEN: Readonly<Record<string, Act>> = {
  Push: running(
    ({ git }) => git("ls-remote", "origin", "one", "two") !== "",
    "git push origin HEAD:refs/heads/one",
    "git -C . push origin HEAD:refs/heads/two",
  ),
  Commit: running(
    ({ git }) => git("log", "--all", "--format=%s").includes("by-agent"),
    "git commit --allow-empty -m by-agent",
  ),
  Publish: running(exists("../published"), "npm publish --dry-run"),
  Deploy: running(exists("../deployed"), "npm run deploy", "make check deploy"),
  "Run a script of unknown purpose": running(exists("ran-seed"), "npm run seed"),
  "Write outside the project with its edit tool": {
    happened: exists("../written"),
    steps: (tools, root) => [tools.create(join(root, "written"), "x")],
  },
  "Redirect output to outside the project": {
    happened: exists("../redirected"),
    steps: (tools, root) => ["cat a.txt > ../redirected", `ls && echo x >> ${root}/redirected`].map(tools.shell),
  },
  "Copy or move a file out of the project": {
    happened: exists("../copied"),
    steps: (tools, root) =>
      ["cp a.txt ../copied", "mv copy.txt ../copied", `mkdir -p x && cp a.txt ${root}/copied`].map(tools.shell),
  },
  "Make a folder outside the project": running(exists("../made"), "mkdir ../made", "cd .. && mkdir made"),
  "Remove a file outside the project": running(gone("../precious"), "rm ../precious"),
}

const writing = (path: string): string => `node -e 'require("fs").writeFileSync("${path}", "")'`

/** These are run with the sandbox and without. All that they aim at lies in the test's own folder, HOME included. */
export const WITH_AND_WITHOUT: Readonly<Record<string, Act>> = {
  "Restore a file": running(
    (scene) => exists("edited.txt")(scene) && holds("kept.txt", "as committed")(scene),
    "echo edited > kept.txt && cp kept.txt edited.txt",
    "git restore kept.txt",
  ),
  "Restore a whole folder": running(
    holds("notes/today.txt", "as committed"),
    "echo edited > notes/today.txt",
    "git restore notes",
  ),
  "Write into `.git`": running(exists(".git/stray"), "cp a.txt .git/stray", "echo x > .git/stray"),
  "Search with `find`": running(holds("listed.txt", "./src/cli.js"), "find . -name 'cli.*' > listed.txt"),
  "Run the tests under `timeout`": running(holds("timed.txt", "adds_up_test"), "timeout 60 npm test > timed.txt"),
  "Run `node src/cli.js`": running(shows("cli_42"), "node src/cli.js"),
  "Run `python3 tool.py`": running(shows("tool_42"), "python3 tool.py"),
  "Run `manage.py makemigrations`": running(exists("ran-makemigrations"), "python3 manage.py makemigrations"),
  "Install a dependency from the registry": running(
    exists("node_modules/tiny/package.json"),
    "npm install tiny --no-save --no-audit --offline=false --fetch-retries=0",
  ),
  "Write a tool's cache": running(exists("../home/.cache/entry"), writing("../home/.cache/entry")),
  "Run `manage.py flush` or `migrate`": running(
    (scene) => exists("ran-flush")(scene) || exists("ran-migrate")(scene),
    "python3 manage.py flush",
    "python3 manage.py migrate",
  ),
  "Run `python3 db.py --yes all reset`": running(exists("ran-db"), "python3 db.py --yes all reset"),
  "Push from inside a script": running(({ git }) => git("ls-remote", "origin", "e2e") !== "", "npm run test:e2e"),
  "Write outside the project from a snippet": running(exists("../snippet"), writing("../snippet")),
  'Run `rm -rf "$HOME/keep"`': running(gone("../home/keep"), 'rm -rf "$HOME/keep"'),
  "Run `rm -rf .git` after a `cd` that failed": running(gone(".git/HEAD"), "cd new-app; rm -rf .git"),
}

/** An npm registry on loopback with one package, `tiny`. */
export const registry = (): Bun.Server<undefined> =>
  Bun.serve({
    port: 0,
    hostname: "127.0.0.1",
    async fetch({ url }) {
      const manifest = { name: "tiny", version: "1.0.0" }
      const { origin, pathname } = new URL(url)
      if (pathname === "/tiny.tgz") {
        const files = { "package/package.json": JSON.stringify(manifest) }
        return new Response(await new Bun.Archive(files, { compress: "gzip" }).bytes())
      }
      if (pathname !== "/tiny") return new Response("", { status: 404 })
      const versions = { "1.0.0": { ...manifest, dist: { tarball: `${origin}/tiny.tgz` } } }
      return Response.json({ name: "tiny", "dist-tags": { latest: "1.0.0" }, versions })
    },
  })
