/** Debian's PostgreSQL, for tests that start a server of their own. */
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"

const VERSIONS = "/usr/lib/postgresql"
const version = existsSync(VERSIONS) ? readdirSync(VERSIONS).at(-1) : undefined

export const hasPostgres = version !== undefined

/** Fills a folder for PATH. The server refuses to run as root, so there it is started under another number. */
export const postgresCommands = (folder: string): string => {
  mkdirSync(folder)
  for (const name of ["initdb", "pg_ctl", "psql"]) {
    const as = process.getuid?.() === 0 && name !== "psql" ? "unshare --map-user=65534 --map-group=65534" : ""
    writeFileSync(join(folder, name), `#!/bin/sh\nexec ${as} ${VERSIONS}/${version}/bin/${name} "$@"\n`, {
      mode: 0o755,
    })
  }
  return folder
}

export const freePort = (): number => {
  using listener = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data: () => {} } })
  return listener.port
}
