/** The exit status with which the plugin ends OpenCode: EX_TEMPFAIL. */
export const GAVE_UP = 75

const MAX_WAIT_MS = 90_000

/**
 * An OpenCode plugin. OpenCode retries in silence, and sleeps through a usage limit for as long as the provider asks.
 * Only plugins hear of that, so this one prints each retry, and leaves a long wait to the loop.
 */
export const RETRY_WATCH = `
import { writeSync } from "node:fs"

export const RetryWatch = async () => ({
  event({ event }) {
    if (event.type !== "session.status" || event.properties.status.type !== "retry") return
    const { message, next } = event.properties.status
    writeSync(1, JSON.stringify({ type: "retry", message, next }) + "\\n")
    if (next - Date.now() > ${MAX_WAIT_MS}) process.exit(${GAVE_UP})
  },
})
`
