/** Owns the append-only event log, and the locks that keep two processes out of one working folder. */

import type { Database } from "bun:sqlite"
import { existsSync } from "node:fs"
import { join } from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { isDiskFull, messageOf, StorageError } from "../domain/errors.ts"
import { Event, Ledger, type StateChange } from "../domain/events.ts"
import { apply, folderOf, type Loop, newLoop } from "../domain/loop.ts"
import { oneLine } from "../domain/text.ts"
import { loopUnreadable, noSuchLoop, storeIsReadOnly, storeUnusable } from "../words/errors/store.ts"
import type { Site } from "./project.ts"
import { isReadOnly, lacksRoom, openDatabase } from "./storage/database.ts"
import { eventLog } from "./storage/event-log.ts"
import { isLocked, tryLock } from "./storage/locks.ts"
import { type PlanStore, planStore } from "./storage/plans.ts"
import { StoredSummary, summarise, unreadable } from "./storage/summary.ts"

export type Summary = StoredSummary & { readonly folder: string }

type Stored<A> = Effect.Effect<A, StorageError>

interface StorageService {
  readonly site: Site
  readonly plans: PlanStore
  /** Where a loop keeps what is not an event: its log and private index. */
  readonly folder: (id: string) => string
  /** Newest first. */
  readonly list: (filter?: {
    readonly idPart?: string
    readonly unfinished?: boolean
    /** Only those that stopped with a question or for an approval. */
    readonly blocked?: boolean
    readonly limit?: number
  }) => Stored<Summary[]>
  readonly load: (id: string) => Stored<Loop>
  /** Takes in what other processes have appended. */
  readonly refresh: (loop: Loop) => Stored<Loop>
  /** All or nothing. It takes no event that would outdate the loop's page: `changeState` and `record` store those. */
  readonly append: (loop: Loop, events: readonly Exclude<Event, StateChange>[], ledger?: Ledger) => Stored<Loop>
  /** The same, for those two alone. A new loop's first event is `started`. */
  readonly appendStateChange: (loop: Loop, events: readonly Event[], ledger?: Ledger) => Stored<Loop>
  readonly wantsStop: (id: string) => Stored<boolean>
  readonly ledger: (id: string) => Stored<Ledger>
  /** False if another process holds the folder. */
  readonly tryHold: (folder: string) => Effect.Effect<boolean, StorageError, Scope.Scope>
  readonly isHeld: (folder: string) => boolean
}

const decoder = <A>(schema: Schema.Decoder<A>): ((json: string) => A) => {
  const decode = Schema.decodeUnknownSync(schema)
  return (json) => decode(JSON.parse(json))
}

const make = Effect.fnUntraced(function* (site: Site): Effect.fn.Return<StorageService, never, Scope.Scope> {
  const file = join(site.store, "store.db")
  const decodeEvent = decoder(Event)
  const decodeSummary = decoder(StoredSummary)
  const decodeLedger = decoder(Ledger)
  const ledgers = new Map<string, Ledger>()
  let opened: Database | undefined
  const db = (): Database => (opened ??= openDatabase(file))
  yield* Effect.addFinalizer(() => Effect.sync(() => opened?.close()))

  const attempt = <A>(work: () => A): Stored<A> =>
    Effect.try({
      try: work,
      catch: (cause) => {
        if (cause instanceof StorageError) return cause
        if (isReadOnly(site.store)) return new StorageError(storeIsReadOnly(site.store))
        const full = isDiskFull(messageOf(cause)) || lacksRoom(site.store)
        return new StorageError(storeUnusable(file, messageOf(cause), full))
      },
    })
  const portable = (folder: string): string | null => (folder === site.main ? null : folder)
  const lockFile = (folder: string): string => join(site.store, "locks", Bun.SHA1.hash(portable(folder) ?? "", "hex"))

  const eventIn = (data: string, id: string): Event =>
    Result.getOrThrowWith(
      Result.try(() => decodeEvent(data)),
      (cause) => new StorageError(loopUnreadable(id, file, oneLine(messageOf(cause)))),
    )

  const log = eventLog(db, { table: "events", owner: "loop", decode: eventIn, apply })

  const summaryOf = (loop: Loop): StoredSummary => summarise(loop, portable(folderOf(loop)))

  const load = (id: string): Loop => {
    const events = existsSync(file) ? log.since(id, 0) : []
    const [first] = events
    if (first?.event.type !== "started") throw new StorageError(noSuchLoop(id))
    const { project, contract, conditions } = first.event
    return events.reduce(apply, newLoop(id, first.at, project ?? site.main, contract, conditions))
  }

  /** A summary is only a shortcut, so a damaged one is made again. One loop that cannot be read never hides the others. */
  const summaryIn = ({ id, data }: { id: string; data: string }): StoredSummary =>
    Result.try(() => decodeSummary(data)).pipe(
      Result.orElse(() => Result.try(() => summaryOf(load(id)))),
      Result.getOrElse((cause) => unreadable(id, cause)),
    )

  const write = (known: Loop, events: readonly Event[], ledger: Ledger | undefined): Loop => {
    const loop = log.append(known, events)
    if (ledger) db().query("INSERT OR REPLACE INTO ledgers VALUES (?, ?)").run(loop.id, JSON.stringify(ledger))
    db()
      .query("INSERT INTO loops VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET finished = ?2, data = ?3")
      .run(loop.id, Number(loop.ending !== null), JSON.stringify(summaryOf(loop)))
    if (ledger) ledgers.set(loop.id, ledger)
    return loop
  }

  const append = (loop: Loop, events: readonly Event[], ledger?: Ledger): Stored<Loop> =>
    attempt(() => db().transaction(write).immediate(loop, events, ledger))

  return Storage.of({
    site,
    plans: planStore({ db, exists: () => existsSync(file), attempt, main: site.main }),
    folder: (id) => join(site.store, id),
    list: ({ idPart = "", unfinished = false, blocked = false, limit = -1 } = {}) =>
      attempt(() => {
        if (!existsSync(file)) return []
        const filter = [
          "instr(id, ?) > 0",
          ...(unfinished ? ["finished = 0"] : []),
          // By its text, since SQLite's JSON functions fail on a damaged summary.
          ...(blocked ? [`instr(data, '"finishReason":"blocked"') > 0`] : []),
        ].join(" AND ")
        return db()
          .query<{ id: string; data: string }, [string, number]>(
            `SELECT id, data FROM loops WHERE ${filter} ORDER BY rowid DESC LIMIT ?`,
          )
          .all(idPart, limit)
          .map(summaryIn)
          .map((summary) => ({ ...summary, folder: summary.folder ?? site.main }))
      }),
    load: (id) => attempt(() => load(id)),
    refresh: (loop) => attempt(() => log.refresh(loop)),
    append,
    appendStateChange: append,
    wantsStop: (id) =>
      attempt(() => {
        const row = db().query<{ data: string }, [string]>("SELECT data FROM loops WHERE id = ?").get(id)
        return row !== null && decodeSummary(row.data).stopRequested
      }),
    ledger: (id) =>
      attempt(() => {
        const read = db().query<{ data: string }, [string]>("SELECT data FROM ledgers WHERE loop = ?")
        const ledger = ledgers.get(id) ?? decodeLedger(read.get(id)?.data ?? "{}")
        ledgers.set(id, ledger)
        return ledger
      }),
    tryHold: (folder) =>
      Effect.acquireRelease(
        attempt(() => tryLock(lockFile(folder))),
        (lock) => Effect.sync(() => lock?.close()),
      ).pipe(Effect.map((lock) => lock !== undefined)),
    isHeld: (folder) => isLocked(lockFile(folder)),
  })
})

export class Storage extends Context.Service<Storage, StorageService>()("hermes-loop/Storage") {
  static readonly layer = (site: Site): Layer.Layer<Storage> => Layer.effect(Storage, make(site))
}
