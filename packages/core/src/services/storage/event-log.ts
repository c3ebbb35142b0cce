/** An append-only log of events. Loops and plans have one each, and their state is their events folded together. */
import type { Database } from "bun:sqlite"

export interface Stamped<Event> {
  readonly seq: number
  readonly at: string
  readonly event: Event
}

interface Folded {
  readonly id: string
  /** The number of the last event that it has taken in. */
  readonly seq: number
}

interface Definition<State, Event> {
  readonly table: string
  /** The column that holds the loop's or the plan's ID. */
  readonly owner: string
  readonly decode: (json: string, id: string) => Event
  readonly apply: (state: State, stored: Stamped<Event>) => State
}

export interface EventLog<State, Event> {
  readonly since: (id: string, seq: number) => Stamped<Event>[]
  /** Takes in what other processes have appended. */
  readonly refresh: (known: State) => State
  /** Call it in a transaction. */
  readonly append: (known: State, events: readonly Event[]) => State
}

export const eventLog = <State extends Folded, Event>(
  db: () => Database,
  { table, owner, decode, apply }: Definition<State, Event>,
): EventLog<State, Event> => {
  const since = (id: string, seq: number): Stamped<Event>[] =>
    db()
      .query<{ seq: number; at: string; data: string }, [string, number]>(
        `SELECT seq, at, data FROM ${table} WHERE ${owner} = ? AND seq > ? ORDER BY seq`,
      )
      .all(id, seq)
      .map((row) => ({ seq: row.seq, at: row.at, event: decode(row.data, id) }))

  const refresh = (known: State): State => since(known.id, known.seq).reduce(apply, known)

  const insert = (state: State, event: Event): State => {
    const stored = { seq: state.seq + 1, at: new Date().toISOString(), event }
    db().query(`INSERT INTO ${table} VALUES (?, ?, ?, ?)`).run(state.id, stored.seq, stored.at, JSON.stringify(event))
    return apply(state, stored)
  }

  return { since, refresh, append: (known, events) => events.reduce(insert, refresh(known)) }
}
