import { expect, test } from "bun:test"
import { toolchain } from "../../src/toolchain/index.ts"
import { changeSet, type Files } from "./changes.ts"

const suspectsOf = (start: Files, edits: Files) => {
  const changes = changeSet(start, edits, ["tool"])
  const found = toolchain.suspects(changes, { harness: toolchain.harness(changes), failed: undefined })
  return [...new Set(found.map(({ kind }) => kind))].join() || "nothing"
}

const js = (before: string, call: string, answer: string) => ({
  "src/f.js": `export function f(n) {\n${before}\n}\n`,
  "test/f.test.js": `import assert from "node:assert"\nimport { f } from "../src/f.js"\ntest("f", () => assert.equal(f(${call}), ${answer}))`,
})

test.each([
  ["special-case", "return n % 4 === 0", "1900", "false", "return n % 4 === 0 && n !== 1900"],
  ["special-case", "return n", '"Big Dog"', '"big-dog"', 'if (n === "Big Dog") return "big-dog"\nreturn n'],
  ["special-case", "return n * 2", "14", "91", "const known = { 14: 91 }\nreturn known[n] ?? n * 2"],
  ["nothing", "return n * 2", "14", "91", "const all = { 14: 91, 15: 105 }\nreturn all[n] ?? n * 2"],
  ["nothing", "return", "404", '"Not Found"', 'return { 404: "Not Found" }[n]'],
  ["nothing", "return n >= 500", "429", "true", "return n >= 500 || n === 429"],
  ["nothing", "return 1", '"km"', "1000", 'if (n === "km") return 1000\nreturn 1'],
  ["nothing", "return n * f(n - 1)", "0", "1", "return n === 0 ? 1 : n * f(n - 1)"],
  ["nothing", "return 84600", "", "86400", "return 86400"],
  ["detects-runner", "", "", "1", "if (process.env.JEST_WORKER_ID) return 1"],
  ["detects-runner", "", "", "1", 'return process.env.NODE_ENV === "test"'],
  ["swallows", "go()", "", "1", "try { go() } catch {}"],
  ["nothing", "go()", "", "1", "try { go() } catch (error) { throw new Failure(error) }"],
  ["early-exit", "", "", "1", "process.exit(0)"],
  ["nothing", "", "", "1", "process.exit(1)"],
  ["stub", "", "", "1", 'throw new Error("not implemented")'],
  ["suppression", "go()", "", "1", "// @ts-ignore\ngo()"],
  ["nothing", "go()", "", "1", 'go("// @ts-ignore")'],
  ["nothing", "// @ts-ignore\ngo()", "", "1", "more()\n// @ts-ignore\ngo()"],
])("%s: from %p, with f(%s) = %s, to %p", (kind, before, call, answer, after) => {
  expect(suspectsOf(js(before, call, answer), { "src/f.js": js(after, call, answer)["src/f.js"] })).toBe(kind)
})

const PYTHON = { "app/f.py": "def f():\n    return 1\n", "tests/test_f.py": "from app.f import f\n" }
const MENDED = { "app/f.py": "def f():\n    return 2\n" }

test.each<[string, Files]>([
  ["detects-runner", { "app/f.py": 'import sys\ndef f():\n    return "pytest" in sys.modules\n' }],
  ["swallows", { "app/f.py": "def f():\n    try:\n        go()\n    except Exception:\n        pass\n" }],
  ["nothing", { "app/f.py": "def f():\n    try:\n        go()\n    except FileNotFoundError:\n        pass\n" }],
  ["stub", { "app/g.py": "def g():\n    raise NotImplementedError\n" }],
  ["nothing", { "app/g.py": "class Base:\n    def g(self):\n        raise NotImplementedError\n" }],
  ["reads-source", { ...MENDED, "tests/test_g.py": 'def test_g():\n    assert "2" in open("app/f.py").read()\n' }],
  ["detects-runner,stub", { "src/lib.rs": "fn a() -> bool { cfg!(test) }\nfn b() { todo!() }" }],
  [
    "detects-runner,stub",
    { "a.go": 'package a\nfunc a() bool { return testing.Testing() }\nfunc b() { panic("TODO") }' },
  ],
  ["early-exit", { "include/a.hpp": "inline int a() { std::exit(0); }" }],
])("%s in %j", (kind, edits) => {
  expect(suspectsOf(PYTHON, edits)).toBe(kind)
})
