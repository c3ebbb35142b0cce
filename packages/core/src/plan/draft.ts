/** Has an agent write a plan, in a checkout that is then thrown away. */
import { lstatSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import { capReached } from "../domain/decide.ts"
import { fileError, inLanguage, LoopError } from "../domain/errors.ts"
import { addKnown, type Loop } from "../domain/loop.ts"
import { candidateOf } from "../gate/candidate.ts"
import { rememberIgnored, track } from "../loop/baseline.ts"
import type { Agent } from "../plugin/agent.ts"
import { Registry } from "../plugin/Registry.ts"
import { Agents } from "../services/Agents.ts"
import type { Services, Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { draftWords } from "../words/draft.ts"
import { agentGaveNoDraft, draftUnreadable } from "../words/errors/draft.ts"
import { previewOf } from "./preview.ts"
import type { PlanSplit } from "./results.ts"
import { readSource } from "./source.ts"

const FILE = "hermes-plan.md"

/** Empty if there is none. A link could lead out of the checkout. */
const textAt = (file: string): string =>
  lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : ""

/** `drafted` has the idea as its goal, and is never stored. A plan that cannot be read goes back once. */
export const askForPlan = Effect.fnUntraced(function* (
  drafted: Loop,
  agent: Agent,
): Steps<{ readonly text: string; readonly split: PlanSplit }, Services | Scope.Scope> {
  const agents = yield* Agents
  const registry = yield* Registry
  const storage = yield* Storage
  const { mask } = yield* Redaction
  const { id, contract, driver } = drafted
  const say = draftWords(contract.lang)
  yield* Effect.addFinalizer(() => Effect.sync(() => rmSync(storage.folder(id), { recursive: true, force: true })))
  let { loop } = yield* track(drafted)
  yield* rememberIgnored(loop)
  const { lab } = yield* candidateOf(loop, {}, loop.tree)
  const checkout = yield* lab.lend({})
  const file = join(checkout.cwd, FILE)
  const place = { ...checkout, env: { ...checkout.env, HERMES_PLAN_MD: file } }
  const request = {
    role: "planner",
    agent,
    model: driver?.model ?? undefined,
    command: driver?.agentCmd ?? driver?.acp ?? undefined,
    place,
  } as const
  const task = say.prompt(
    contract.goal,
    file,
    contract.verify.map(({ command }) => command),
  )

  let fault = ""
  for (const isSecondTry of [false, true]) {
    yield* registry.tell(loop, "info", isSecondTry ? say.goesBack(fault) : say.begins(agent.name))
    const prompt = isSecondTry ? `${task}\n\n${say.mend(fault)}` : task
    const startedAt = Date.now()
    const reply = yield* agents.call(loop, { ...request, prompt: () => Effect.succeed(prompt) })
    if ("ending" in reply) return yield* new LoopError(agentGaveNoDraft(reply.ending.detail))
    const { result, ended, usage } = reply.answered
    // What an agent leaves when it is cut off may be half a plan.
    if (ended || result.failure)
      return yield* new LoopError(agentGaveNoDraft(mask(result.failure?.message ?? say.cutOff)))

    const text = yield* Effect.try({ try: () => mask(textAt(file)), catch: fileError })
    const read = yield* Effect.result(Effect.flatMap(readSource(file), (source) => previewOf(source, {})))
    if (text.trim() && Result.isSuccess(read)) return { text, split: read.success }
    fault =
      text.trim() && Result.isFailure(read)
        ? inLanguage(read.failure, contract.lang).message.replaceAll(file, FILE)
        : say.empty
    loop = {
      ...loop,
      tokens: addKnown(loop.tokens, usage.tokens ?? null),
      costUsd: addKnown(loop.costUsd, usage.costUsd ?? null),
      seconds: loop.seconds + (Date.now() - startedAt) / 1000,
    }
    if (capReached(loop, Date.now())) break
  }
  // It was paid for, and a person may mend it in a minute.
  const text = yield* Effect.try({ try: () => mask(textAt(file)), catch: fileError })
  const kept = text.trim() ? `${storage.folder(id)}.md` : undefined
  if (kept) yield* Effect.try({ try: () => writeFileSync(kept, text), catch: fileError })
  return yield* new LoopError(draftUnreadable(fault, kept))
}, Effect.scoped)
