/** A project that had no tests gets its first from the agent. From then on their command is a check like any other. */
import * as Effect from "effect/Effect"
import { checkOf } from "../domain/check.ts"
import type { Event, StateChange } from "../domain/events.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { agree } from "../domain/terms.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Evidence } from "../plugin/source.ts"
import { detectFrom } from "../services/package.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { Toolchain } from "../services/Toolchain.ts"
import { messages } from "../words/messages.ts"

export const adoptFirstTests = Effect.fnUntraced(function* (
  loop: Loop,
): Steps<Loop, Redaction | Registry | Storage | Toolchain> {
  const found = detectFrom(yield* Toolchain, folderOf(loop), loop.contract.package ?? "")
  if (!found) return loop
  const [storage, registry, { mask }] = yield* Effect.all([Storage, Registry, Redaction])
  const say = messages(loop.contract.lang)
  const agreed = yield* Effect.fromResult(agree(loop, { verify: [found.command] }, mask))
  const text = say.detectedStrict(found.command)
  yield* registry.tell(loop, "info", text)

  // The starting code had no such command, so there is nothing to run for a baseline.
  const evidence: Evidence = { status: "error", summary: say.noTestsAtStart, tests: [] }
  const added = agreed.contract.verify
  const { worktree, origin, sandbox } = loop
  const baseline = [
    ...added.map((source) => checkOf({ source: { ...source, check: () => evidence }, evidence })),
    ...loop.baseline,
  ]
  const events: Exclude<Event, StateChange>[] = [
    { type: "amended", ...agreed, changes: [text] },
    { type: "measured", worktree, origin, sandbox, sources: [...added, ...loop.sources], baseline },
  ]
  const ledger = {
    ...(yield* storage.ledger(loop.id)),
    ...Object.fromEntries(added.map(({ name }) => [name, evidence])),
  }
  return yield* storage.append(loop, events, ledger)
})
