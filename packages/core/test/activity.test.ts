import { afterAll, expect, test } from "bun:test"
import { appendFileSync, mkdtempSync, rmSync, statSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { actReader, latestActs, MOST_BYTES } from "../src/services/activity/file.ts"
import { activityRecorder } from "../src/services/activity/record.ts"
import { choicesForLoop } from "../src/watch/choices.ts"

const root = mkdtempSync(join(tmpdir(), "activity-"))
afterAll(() => rmSync(root, { recursive: true }))

const recording = () => {
  const folder = mkdtempSync(join(root, "loop-"))
  const { onEvent } = activityRecorder({ folder: () => folder })
  let second = 0
  return { file: join(folder, "activity"), emit: (event) => onEvent({ ...event, loopId: "loop-a", at: `${second++}` }) }
}

test("a phase lasts from its first event, and nothing is recorded outside an iteration", () => {
  const { file, emit } = recording()
  emit({ type: "check-started", name: "baseline" })
  emit({ type: "iteration-started", n: 1, maxIter: 5 })
  emit({ type: "output", text: "one\ntwo" })
  emit({ type: "stage", n: 1, phase: "review", text: "Step 9" })
  emit({ type: "activity", text: "Read a.js" })
  emit({ type: "iteration-finished" })
  emit({ type: "activity", text: "late" })
  expect(latestActs(file, 9).map(({ activity }) => Object.values(activity))).toEqual([
    ["agent", "1", ""],
    ["agent", "1", "two"],
    ["review", "3", "Step 9"],
    ["review", "3", "Read a.js"],
  ])
})

test("the file stays small, and a follower gets each act once, past its cuts and a torn line", () => {
  const { file, emit } = recording()
  const read = actReader(file)
  emit({ type: "iteration-started", n: 1, maxIter: 5 })
  appendFileSync(file, '{"n":1,"act\n')
  const texts = Array.from({ length: 2000 }, (_, n) => `${n} ${"한".repeat(90)}`)
  const seen = []
  for (const [n, text] of texts.entries()) {
    emit({ type: "activity", text })
    if (n % 50 === 49) seen.push(...read().flatMap(({ event }) => event.text ?? []))
  }
  expect(seen).toEqual(texts)
  expect(statSync(file).size).toBeLessThanOrEqual(MOST_BYTES)
})

const NOTE = ["--note", "<your answer>"]

test.each([
  ["a question", { flags: NOTE }, {}, "answer"],
  ["a question after a denied command", { flags: ["--allow", "make", ...NOTE] }, {}, "answer, allow --allow make"],
  ["a request for leave", { flags: ["--allow-failing"], refuseFlags: NOTE }, {}, "allow --allow-failing, refuse"],
  ["a cap", { flags: ["--max-iter", "10"] }, {}, "resume --max-iter 10"],
  ["a dead driver", null, { state: "interrupted" }, "resume"],
  ["an approval", { flags: NOTE }, { approval: { state: "pending" } }, "approve, refuse"],
  ["a further commit", { flags: NOTE }, { approval: { state: "pending" }, outcome: { kind: "outdated" } }, "resume"],
  ["a branch that is gone", { flags: NOTE }, { approval: { state: "pending" }, branchState: { state: "gone" } }, ""],
  ["a goal that is met", { flags: [] }, { resumeCommand: null }, ""],
])("what the page offers for %s", (_, ending, view, offered) => {
  const choices = choicesForLoop(
    { ending, seq: 7 },
    { state: "finished", resumeCommand: "", branchState: null, outcome: {}, ...view },
  )
  expect(choices.map(({ name, flags }) => [name, ...flags].join(" ")).join(", ")).toBe(offered)
})
