import { expect, test } from "bun:test"
import { appendFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { projects, until } from "../../../test-support/project.ts"
import { makeRepo } from "../src/services/git/repo.ts"
import { watchEdits } from "../src/services/workspace/edits.ts"

const project = projects()

test("an edit is told in any folder that is not ignored, be it new, empty or made again", async () => {
  const p = project()
  p.sh('cp .git/index "$OUT/index"; mkdir -p node_modules/left')
  const repo = makeRepo({ id: "loop-a", dir: p.dir, state: p.out, real: true })
  let told = 0
  const tell = async (...paths: string[]) => {
    // Events come in order, so the first edit leaves none of the earlier ones to come.
    for (const some of [["package.json"], paths]) {
      await Bun.sleep(20)
      told = 0
      for (const path of some) appendFileSync(join(p.dir, path), "\n")
      await until(() => told > 0, `the edit of ${some}`)
    }
    return told
  }
  await Effect.gen(function* () {
    const renew = yield* watchEdits(repo, () => told++)
    const after = (script: string, path: string) =>
      Effect.promise(() => tell(p.sh(`${script}; echo package.json`))).pipe(
        Effect.andThen(renew),
        Effect.andThen(Effect.promise(() => tell(path))),
      )
    expect([yield* renew, yield* renew]).toEqual([true, true])
    expect(yield* Effect.promise(() => tell("node_modules/left/index.js", "src/shapes.js"))).toBe(1)
    yield* after("mkdir -p new/and/empty", "new/and/empty/a.js")
    yield* after("rm -r src; git checkout -q src", "src/shapes.js")
  }).pipe(Effect.scoped, Effect.runPromise)
})
