/** The plans' event log, in the same database as the loops'. */

import type { Database } from "bun:sqlite"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { StorageError } from "../../domain/errors.ts"
import type { PlanEvent } from "../../plan/state/events.ts"
import { applyToPlan, blankPlan, type Plan } from "../../plan/state/plan.ts"
import { noPlan } from "../../words/errors/find.ts"
import { type EventLog, eventLog } from "./event-log.ts"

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

export const planStore = ({ db, exists, attempt, main }: Connection): PlanStore => {
  // The events' schema is loaded with the first plan, since every call opens the store and most never meet one.
  const openLog = Effect.promise(async (): Promise<EventLog<Plan, PlanEvent>> => {
    const decode = Schema.decodeUnknownSync((await import("../../plan/state/events.ts")).PlanEvent)
    return eventLog(db, {
      table: "plan_events",
      owner: "plan",
      decode: (json) => decode(JSON.parse(json)),
      apply: applyToPlan,
    })
  })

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

  const refresh: PlanStore["refresh"] = (plan) => Effect.flatMap(openLog, (log) => attempt(() => log.refresh(plan)))

  // Each task's view asks for its plan. The log only grows, so a load goes on from the one before.
  const loaded = new Map<string, Plan>()
  const load: PlanStore["load"] = (id) =>
    Effect.suspend(() => refresh(loaded.get(id) ?? blankPlan(id, main))).pipe(
      Effect.filterOrFail(
        ({ seq }) => seq > 0,
        () => new StorageError(noPlan(id)),
      ),
      Effect.tap((plan) => Effect.sync(() => loaded.set(id, plan))),
    )

  const write = (log: EventLog<Plan, PlanEvent>, known: Plan, events: readonly PlanEvent[]): Plan => {
    const plan = log.append(known, events)
    db().query("INSERT OR IGNORE INTO plans VALUES (?, ?)").run(plan.id, plan.source)
    return plan
  }

  const append: PlanStore["append"] = (plan, events) =>
    Effect.flatMap(openLog, (log) => attempt(() => db().transaction(write).immediate(log, plan, events)))

  return { ids, load, refresh, append }
}
