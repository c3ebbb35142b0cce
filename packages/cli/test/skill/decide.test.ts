import { expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { type Stop, sendsBack } from "../../src/skill/hook/decide.ts"
import { personSpokeSince } from "../../src/skill/hook/transcript.ts"

/** Cut down from transcripts of Claude Code 2.1.358. */
const user = (content: unknown, more = {}) => ({ type: "user", isSidechain: false, message: { content }, ...more })
const attached = (attachment: object) => ({ type: "attachment", attachment })
const ASSISTANT = { type: "assistant", message: { content: [{ type: "tool_use", name: "Bash" }] } }
const PERSON = {
  "a message": user("wait", { promptSource: "sdk" }),
  "a message with a picture": user([{ type: "image" }, { type: "text", text: "see" }], { origin: { kind: "human" } }),
  "a slash command": user("<command-name>/compact</command-name>"),
  "a message typed while the agent works": attached({ type: "queued_command", prompt: "wait", commandMode: "prompt" }),
}
const OTHERS = {
  "a tool result": user([{ type: "tool_result", content: '{"type":"user"}' }]),
  "hook feedback": user("Stop hook feedback:\ngo back", { isMeta: true }),
  "a hook's attachment": attached({ type: "hook_blocking_error" }),
  "a skill's text": user([{ type: "text", text: "Base directory for this skill" }], { isMeta: true }),
  "a task notification": user("<task-notification>", { origin: { kind: "task-notification" } }),
  "a task notification while the agent works": attached({ type: "queued_command", commandMode: "task-notification" }),
  "a compaction summary": user("This session is being continued", { isCompactSummary: true }),
  "a subagent's prompt": user("Look for it", { isSidechain: true }),
  "a queue entry": { type: "queue-operation", operation: "enqueue", content: "<task-notification>" },
  "the agent": ASSISTANT,
}

const line = (row: object, time: number): string => `${JSON.stringify({ ...row, timestamp: new Date(time) })}\n`
const CALL = line(PERSON["a message"], 10) + line(ASSISTANT, 20)
const spoke = (transcript: string): boolean => personSpokeSince(Buffer.from(transcript), 25)

test.each(Object.entries(PERSON))("%s is the person", (_, row) => expect(spoke(CALL + line(row, 30))).toBe(true))

test.each(Object.entries(OTHERS))("%s is not the person", (_, row) => expect(spoke(CALL + line(row, 30))).toBe(false))

test("a message typed before the call, and heard after it, counts", () => {
  expect(spoke(CALL + line(PERSON["a message typed while the agent works"], 15) + line(ASSISTANT, 40))).toBe(true)
})

test("blank and half-written lines are passed over, and a transcript without the call holds nobody", () => {
  expect(spoke(`\n${CALL}\n{"type":"us`)).toBe(false)
  expect([spoke(""), spoke("\n"), spoke(line(ASSISTANT, 30))]).toEqual([true, true, true])
})

test("in any conversation, the agent is sent back exactly when no rule lets it go", () => {
  const { pick, next } = random(6)
  let [sentBack, letGo] = [0, 0]
  for (let round = 0; round < 300; round++) {
    let transcript = CALL
    let binding = { session: "mine", since: 25, blocks: 0 }
    // What has happened since the last init or step, as the rules put it.
    let history: string[] = []
    for (let time = 30; time < 330; time += 10) {
      const event = pick(["stop", "stop", "stop", "stop", "other", "other", "person", "step"])
      if (event === "other") transcript += line(pick(Object.values(OTHERS)), time)
      if (event === "person") transcript += line(pick(Object.values(PERSON)), time)
      if (event === "step") {
        transcript += line(ASSISTANT, time)
        binding = { session: pick(["mine", "mine", "mine", "theirs", null]), since: time + 5, blocks: 0 }
        history = []
      }
      history.push(event)
      if (event !== "stop") continue

      const stop: Stop = {
        session: "mine",
        binding,
        awaitsStep: next() < 0.9,
        headlessAgent: next() < 0.1,
        stepRunning: next() < 0.1,
        personSpoke: () => personSpokeSince(Buffer.from(transcript), binding.since),
      }
      const reasonsToLetGo = [
        !stop.awaitsStep,
        stop.headlessAgent,
        stop.stepRunning,
        binding.session !== "mine",
        history.includes("person"),
        history.filter((past) => past === "block").length === 3,
      ]
      const blocks = sendsBack(stop)
      expect(blocks).toBe(!reasonsToLetGo.includes(true))
      if (blocks) {
        binding = { ...binding, blocks: binding.blocks + 1 }
        history.push("block")
        sentBack++
      } else letGo++
    }
  }
  expect(Math.min(sentBack, letGo)).toBeGreaterThan(500)
})
