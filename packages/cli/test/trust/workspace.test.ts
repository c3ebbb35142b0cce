/** Reading a change in batches gives what reading it file by file would. */
import { expect, test } from "bun:test"
import { covering } from "@hermes-loop/core/services/workspace/objects.ts"
import * as Effect from "effect/Effect"
import { judged } from "./test-layer.ts"

const TEXTS = {
  empty: "",
  "새 줄\n.txt": "\ufeff한글\r\n",
  "no newline": "a\0b",
  "lib/start": "lib/next",
  "lib/next": "needle",
}

test("a question that follows files from one to the next is answered", async () => {
  let answer: unknown
  const question = ({ before, after, mentioning, startingPaths }) => ({
    texts: Object.fromEntries(Object.keys(TEXTS).map((path) => [path, before(path)])),
    followed: before(before("lib/start") ?? "nothing"),
    holders: mentioning(before("lib/next") ?? "nothing"),
    absent: [before("lib"), before("new"), after("empty")],
    added: after("new"),
    count: startingPaths().size,
  })
  const asking = {
    name: "asking",
    apply: ({ candidate }) =>
      Effect.map(candidate.comparison.ask(question), (given) => {
        answer = given
        return {}
      }),
  }
  await judged(asking, { files: TEXTS, work: { new: "needle", empty: null } })
  expect(answer).toEqual({
    texts: TEXTS,
    followed: "needle",
    holders: ["lib/next"],
    absent: [undefined, undefined, undefined],
    added: "needle",
    count: 6,
  })
})

test("a search keeps out of what a sparse checkout lacks", () =>
  expect(covering(["top", "a/in/x", "a/in/y", "a/z", "b/x"], new Set(["a/out/x"]))).toEqual([
    "top",
    "a/in",
    "a/z",
    "b",
  ]))
