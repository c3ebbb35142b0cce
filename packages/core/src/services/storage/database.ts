import { Database } from "bun:sqlite"
import { accessSync, constants, existsSync, mkdirSync, statfsSync } from "node:fs"
import { dirname } from "node:path"
import { StorageError } from "../../domain/errors.ts"
import { newerFormat } from "../../words/errors/store.ts"
import { isBusy } from "./locks.ts"

/** Entry N takes a store from format N to N + 1. Never edit one that has been released: add another. */
const MIGRATIONS: readonly string[] = [
  `CREATE TABLE events (loop TEXT, seq INTEGER, at TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (loop, seq));
   CREATE TABLE ledgers (loop TEXT PRIMARY KEY, data TEXT NOT NULL);
   -- A summary of each loop's events, so that a list need not read them.
   CREATE TABLE loops (id TEXT PRIMARY KEY, finished INTEGER NOT NULL, data TEXT NOT NULL);
   CREATE INDEX unfinished ON loops (finished);`,
  // Format 2 also has loop events that format 1 lacked, which the older version must not try to read.
  `CREATE TABLE plans (id TEXT PRIMARY KEY, source TEXT NOT NULL);
   CREATE TABLE plan_events (plan TEXT, seq INTEGER, at TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (plan, seq));`,
  // Format 3 has the same tables. Its iterations hold findings, which an older version must not try to read.
  "SELECT 1",
]

export const FORMAT = MIGRATIONS.length

const formatOf = (db: Database): number =>
  db.query<{ user_version: number }, []>("PRAGMA user_version").get()?.user_version ?? 0

/** Switching to WAL ignores the busy timeout, and several loops may make the store at once. */
const useWal = (db: Database): void => {
  for (let attempt = 0; ; attempt++) {
    try {
      db.run("PRAGMA journal_mode = WAL")
      return
    } catch (cause) {
      if (!isBusy(cause) || attempt === 200) throw cause
      Bun.sleepSync(10)
    }
  }
}

/** SQLite calls a disk that is already full at opening a mere "I/O error". */
export const lacksRoom = (folder: string): boolean => {
  try {
    const { bavail, bsize } = statfsSync(folder)
    return bavail * bsize < 256 * 1024
  } catch {
    return false
  }
}

/** Whether writing there is forbidden. A folder that is not made yet goes by the one above it. */
export const isReadOnly = (folder: string): boolean => {
  if (!existsSync(folder)) return isReadOnly(dirname(folder))
  try {
    accessSync(folder, constants.W_OK)
    return false
  } catch {
    return true
  }
}

export const openDatabase = (file: string): Database => {
  mkdirSync(dirname(file), { recursive: true })
  const db = new Database(file, { strict: true })
  // As with git's own objects, a power cut may cost the last seconds of writes, but never leaves half of one.
  db.run("PRAGMA busy_timeout = 30000; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -512")
  const format = formatOf(db)
  if (format > FORMAT) {
    db.close()
    throw new StorageError(newerFormat(file, format, FORMAT))
  }
  if (format === FORMAT) return db
  useWal(db)
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(formatOf(db))) db.run(migration)
    db.run(`PRAGMA user_version = ${FORMAT}`)
  }).immediate()
  return db
}
