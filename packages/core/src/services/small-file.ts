import { readFileSync, statSync } from "node:fs"

/** No credential file is larger. */
const MOST_BYTES = 64 * 1024

/** A small file's text, to look for secrets in. It is empty for anything else, and for what cannot be read. */
export const smallText = (file: string): string => {
  try {
    const stat = statSync(file)
    return stat.isFile() && stat.size <= MOST_BYTES ? readFileSync(file, "utf8").replaceAll("\0", "") : ""
  } catch {
    return ""
  }
}

/** Differs once the file is written. Empty if it is not there. */
export const stampOf = (file: string): string => {
  try {
    const stat = statSync(file, { throwIfNoEntry: false })
    return stat ? `${stat.size} ${stat.mtimeMs}` : ""
  } catch {
    return ""
  }
}
