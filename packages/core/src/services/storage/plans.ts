/** The plans' event log, in the same database as the loops'. */
import type { Database } from "bun:sqlite"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { StorageError } from "../../domain/errors.ts"
import type { PlanEvent } from "../../plan/state/events.ts"
import { applyToPlan, blankPlan, type Plan } from "../../plan/state/plan.ts"

type Stored<A> = Effect.Effect<A, StorageError>

export interface PlanStore {
  /** Newest first. */
  readonly ids: (filter?: { readonly idPart?: string; readonly source?: string }) => Stored<string[]>
  readonly load: (id: string) => Stored<Plan>
  /** Takes in what other processes have appended. */
  readonly refresh: (plan: Plan) => Stored<Plan>
  /** All or nothing. A new plan's first event is `started`. */
  readonly append: (plan: Plan, events: readonly PlanEvent[]) => Stored<Plan>
}

interface Connection {
  readonly db: () => Database
  /** Reading must not make a store where there is none. */
  readonly exists: () => boolean
  readonly attempt: <A>(work: () => A) => Stored<A>
  /** The repository's main checkout. */
  readonly main: string
}

type Decode = (data: unknown) => PlanEvent

/** Loaded with the first plan, since every call opens the store and most never meet one. */
const decoder: Effect.Effect<Decode> = Effect.promise(async () =>
  Schema.decodeUnknownSync((await import("../../plan/state/events.ts")).PlanEvent),
)

export const planStore = ({ db, exists, attempt, main }: Connection): PlanStore => {
  const latest = (plan: Plan, decode: Decode): Plan =>
    db()
      .query<{ seq: number; at: string; data: string }, [string, number]>(
        "SELECT seq, at, data FROM plan_events WHERE plan = ? AND seq > ? ORDER BY seq",
      )
      .all(plan.id, plan.seq)
      .map(({ seq, at, data }) => ({ seq, at, event: decode(JSON.parse(data)) }))
      .reduce(applyToPlan, plan)

  const write = (known: Plan, events: readonly PlanEvent[], decode: Decode): Plan =>
    events.reduce(
      (plan, event) => {
        const stored = { seq: plan.seq + 1, at: new Date().toISOString(), event }
        if (event.type === "started") db().query("INSERT INTO plans VALUES (?, ?)").run(plan.id, event.source)
        db()
          .query("INSERT INTO plan_events VALUES (?, ?, ?, ?)")
          .run(plan.id, stored.seq, stored.at, JSON.stringify(event))
        return applyToPlan(plan, stored)
      },
      latest(known, decode),
    )

  const ids: PlanStore["ids"] = ({ idPart = "", source = null } = {}) =>
    attempt(() => {
      if (!exists()) return []
      return db()
        .query<{ id: string }, [string, string | null]>(
          "SELECT id FROM plans WHERE instr(id, ?1) > 0 AND (?2 IS NULL OR source = ?2) ORDER BY rowid DESC",
        )
        .all(idPart, source)
        .map(({ id }) => id)
    })

  const missing = (id: string): StorageError =>
    new StorageError({
      message: `There is no plan ${id}.`,
      remedy: "`hermes-loop status` lists the plans.",
      ko: { message: `${id} 계획이 없습니다.`, remedy: "`hermes-loop status`로 계획 목록을 볼 수 있습니다." },
    })

  const refresh: PlanStore["refresh"] = (plan) =>
    Effect.flatMap(decoder, (decode) => attempt(() => latest(plan, decode)))

  return {
    ids,
    refresh,
    load: (id) =>
      Effect.flatMap(refresh(blankPlan(id, main)), (plan) => (plan.seq > 0 ? Effect.succeed(plan) : missing(id))),
    append: (plan, events) =>
      Effect.flatMap(decoder, (decode) => attempt(() => db().transaction(write).immediate(plan, events, decode))),
  }
}
