/** From what a person typed to the loop that they mean. It needs only the store, which keeps `status` quick. */
import * as Effect from "effect/Effect"
import { type Failure, LoopError } from "../domain/errors.ts"
import { closingOf, type Loop } from "../domain/loop.ts"
import { oneLine } from "../domain/text.ts"
import { currentBranch } from "../services/project.ts"
import { Storage, type Summary } from "../services/Storage.ts"

/** An ID, a part that only one ID has, nothing where one loop is meant without doubt, or a loop that is loaded. */
export type LoopRef = string | undefined | Loop

type FromStore<A> = Effect.fn.Return<A, Failure, Storage>

const only = (loops: readonly Summary[]): Summary | undefined => (loops.length === 1 ? loops[0] : undefined)

/** The unfinished loop that works in this folder. */
export const loopHere = Effect.fnUntraced(function* (): FromStore<Summary | undefined> {
  const storage = yield* Storage
  return only((yield* storage.list({ unfinished: true })).filter(({ folder }) => folder === storage.site.project))
})

const meantWithoutDoubt = Effect.fnUntraced(function* (): FromStore<readonly Summary[]> {
  const storage = yield* Storage
  const { project, main } = storage.site
  const [unfinished, latest] = [yield* storage.list({ unfinished: true }), yield* storage.list({ limit: 6 })]
  const inWorktree = unfinished.length > 1 && project !== main ? yield* loopHere() : undefined
  if (unfinished.length > 0) return inWorktree ? [inWorktree] : unfinished
  const branch = latest.length > 1 && storage.site.git ? yield* currentBranch(project) : ""
  return branch.startsWith("loop/") ? yield* storage.list({ idPart: branch.slice(5) }) : latest
})

/** Whoever learns that a loop has stopped may read its report next, so this waits a little for that. */
export const settled = Effect.fnUntraced(function* (loop: Loop): FromStore<Loop> {
  const storage = yield* Storage
  for (let waits = 0; loop.ending && waits < 250 && storage.isHeld(closingOf(loop)); waits++) yield* Effect.sleep(20)
  return loop
})

const noLoop = (typed: string | undefined, project: string): LoopError => {
  const name = typed ? `"${oneLine(typed)}" ` : ""
  return new LoopError({
    message: `There is no loop ${name}in ${project}.`,
    remedy: "`hermes-loop status` lists the loops, and `hermes-loop run` or `init` starts one.",
    ko: {
      message: `${project}에 ${name}루프가 없습니다.`,
      remedy: "루프 목록은 `hermes-loop status`로 보고, 새 루프는 `hermes-loop run`이나 `init`으로 시작합니다.",
    },
  })
}

const isAPlan = (id: string): LoopError =>
  new LoopError({
    message: `${id} is a plan, and this command takes a loop.`,
    remedy: `\`hermes-loop status ${id}\` lists its loops, and \`hermes-loop plan FILE\` goes on with it.`,
    ko: {
      message: `${id}은(는) 계획인데, 이 명령에는 루프가 필요합니다.`,
      remedy: `그 루프들은 \`hermes-loop status ${id}\`로 보고, 계획은 \`hermes-loop plan FILE\`로 이어 갑니다.`,
    },
  })

export const findLoop = Effect.fnUntraced(function* (ref: LoopRef): FromStore<Loop> {
  if (typeof ref === "object") return ref
  const storage = yield* Storage
  const idPart = ref?.trim().replace(/^loop\//, "")
  const found = idPart ? yield* storage.list({ idPart, limit: 6 }) : yield* meantWithoutDoubt()
  const loop = only(found)
  if (loop) return yield* settled(yield* storage.load(loop.id))
  const [plan] = found.length === 0 && idPart ? yield* storage.plans.ids({ idPart }) : []
  if (plan) return yield* isAPlan(plan)
  if (found.length === 0) return yield* noLoop(idPart, storage.site.project)
  const ids = found.map(({ id }) => id).join(", ")
  return yield* new LoopError({
    message: `Several loops could be meant: ${ids}.`,
    remedy: "Give an ID, or a part that only one has.",
    ko: { message: `해당하는 루프가 여럿입니다: ${ids}`, remedy: "ID나, 한 루프에만 있는 ID의 일부를 적으세요." },
  })
})
