/** Linters and measurements must pass with the starting settings. They must see the new tests, so those stay. */
import * as Effect from "effect/Effect"
import { inFiles } from "../../domain/refusal.ts"
import { someOf } from "../../domain/text.ts"
import { messages } from "../../words/messages.ts"
import { blame, doubtsIn } from "../blame.ts"
import { guardedChanges, inspectorsOf, isAdded, overlay } from "../harness.ts"
import { allowing, type Rule, together } from "../rule.ts"
import { askOrRefuse, fileItem } from "../test-changes/items.ts"

const NAME = "starting-settings"

export const startingSettings: Rule = {
  name: NAME,
  judge: Effect.fnUntraced(function* (at) {
    const { candidate, found } = at
    const asked = new Set(found.items.map(({ file }) => file))
    const settings = guardedChanges(candidate).filter(
      ({ path, role, unsure }) => role === "config" && !unsure && !asked.has(path),
    )
    if (settings.length === 0) return {}
    const sources = (yield* inspectorsOf(candidate)).filter(({ name }) => !found.replayed.cleared?.includes(name))
    if (sources.length === 0) return {}

    const again = candidate.replay(sources, { overlay: overlay(candidate, settings, "before") })
    const verdict = yield* blame(at, { first: yield* again, again, control: candidate.cleanRun })
    if (verdict.blamed.length === 0) return doubtsIn(at, verdict)

    const { refusal, approval } = messages(candidate.loop.contract.lang)
    const [failing, paths] = [someOf(verdict.blamed), settings.map(({ path }) => path)]
    const items = settings.map((change) => {
      const text = approval.file[candidate.comparison.changeTo(change.path)?.kind ?? "modified"](change.path, failing)
      return fileItem(at, change, { kind: "changed-settings", text, oldHoldsOnNewCode: false }, verdict.blamed)
    })
    const order = refusal.mendOrExplain(
      someOf(
        paths.map((path) => (isAdded(candidate, path) ? refusal.added(path) : path)),
        10,
      ),
    )
    const refusals = [
      { rule: NAME, subjects: inFiles(paths), text: refusal.startingTests(failing), order, flags: allowing(paths) },
    ]
    return together(doubtsIn(at, verdict), askOrRefuse(at, items, refusals))
  }),
}
