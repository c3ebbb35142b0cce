import * as Effect from "effect/Effect"
import { type Failure, LoopError } from "../domain/errors.ts"
import { Storage } from "../services/Storage.ts"

/** A headless agent cannot judge, steer or change a loop of the project that it works on, or start another. */
export const refuseHeadlessAgent = Effect.fnUntraced(function* ({
  evenIfStopped = false,
} = {}): Effect.fn.Return<void, Failure, Storage> {
  const idPart = process.env.HERMES_ITERATION === undefined ? undefined : process.env.HERMES_LOOP_ID
  if (!idPart || (yield* (yield* Storage).list({ idPart, unfinished: !evenIfStopped })).length === 0) return
  return yield* new LoopError({
    message: `${idPart} is running you as its agent. Only a person can start, step, steer, stop, approve or change a loop here.`,
    remedy: "End with the report block. If you need a decision or a permission, make its verdict blocked.",
    ko: {
      message: `당신은 ${idPart} 루프의 에이전트입니다. 여기서 루프를 시작, 진행, 중단, 승인하거나 바꾸는 일은 사용자만 할 수 있습니다.`,
      remedy: "보고 블록으로 끝내세요. 결정이나 허락이 필요하면 VERDICT를 blocked로 적으세요.",
    },
  })
})
