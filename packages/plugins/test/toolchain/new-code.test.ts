import { expect, test } from "bun:test"
import { projects } from "../../../../test-support/project.ts"
import { findNewCode } from "../../src/ecosystems/new-code.ts"

const project = projects()

test("both threads find new code among many packages, and no other new file", async () => {
  const p = project({})
  const tomorrow = Date.now() + 86_400_000
  p.sh("mkdir -p {0..199}/lib; touch {0..199}/lib/a.js; touch -t 209901010000 {0,120,199}/lib/a.js 198/notes.md")
  const roots = Array.from({ length: 200 }, (_, n) => `${p.dir}/${n}`)
  expect(findNewCode(roots, tomorrow, /\.js$/).flatMap((isNew, n) => (isNew ? n : []))).toEqual([0, 120, 199])

  // The second thread may have come too late above, so here it works alone.
  const answers = new Uint8Array(new SharedArrayBuffer(3))
  const thread = new Worker(new URL("../../src/ecosystems/new-code-thread.ts", import.meta.url))
  thread.postMessage({ roots: roots.slice(-3), since: tomorrow, code: /\.js$/, answers })
  await new Promise((resolve) => thread.addEventListener("close", resolve))
  expect([...answers]).toEqual([1, 1, 2])
})
