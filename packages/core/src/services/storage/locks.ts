/**
 * A lock is an open SQLite transaction on an empty file. The system drops it with its process, so none is ever
 * stale, whatever ended that process.
 */
import { Database } from "bun:sqlite"
import { existsSync, mkdirSync } from "node:fs"
import { dirname } from "node:path"

export const isBusy = (cause: unknown): boolean =>
  cause instanceof Error && "code" in cause && /^SQLITE_(BUSY|LOCKED)/.test(String(cause.code))

const attempt = (db: Database, statement: string): Database | undefined => {
  try {
    db.run(statement)
    return db
  } catch (cause) {
    db.close()
    if (isBusy(cause)) return undefined
    throw cause
  }
}

/** Close the result to let go. Undefined if another holds the lock. */
export const tryLock = (file: string): Database | undefined => {
  mkdirSync(dirname(file), { recursive: true })
  return attempt(new Database(file), "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
}

export const isLocked = (file: string): boolean => {
  if (!existsSync(file)) return false
  const db = attempt(new Database(file, { readonly: true }), "SELECT count(*) FROM sqlite_master")
  db?.close()
  return db === undefined
}
