/** Looks through many installed packages for new code. That is a look at every file, so a second thread helps. */
import { holdsNewCode } from "./hand-written.ts"

/** With fewer, the search is over before a thread has started. */
const FEWEST_TO_SHARE = 100

export interface Search {
  readonly roots: readonly string[]
  readonly since: number
  readonly code: RegExp
  /** For each root: 0 until it has been searched, then `HAS_NONE` or `HAS_NEW`. Both threads write here. */
  readonly answers: Uint8Array
}

const HAS_NONE = 1
const HAS_NEW = 2

export const isNewAt = ({ roots, since, code, answers }: Search, index: number): boolean => {
  if (Atomics.load(answers, index) === 0)
    Atomics.store(answers, index, holdsNewCode(roots[index] ?? "", since, code) ? HAS_NEW : HAS_NONE)
  return Atomics.load(answers, index) === HAS_NEW
}

/** This thread begins at the front and the other at the back. Nobody waits for that one, so its failure only costs time. */
export const findNewCode = (roots: readonly string[], since: number, code: RegExp): boolean[] => {
  const search: Search = { roots, since, code, answers: new Uint8Array(new SharedArrayBuffer(roots.length)) }
  if (roots.length >= FEWEST_TO_SHARE && navigator.hardwareConcurrency > 1) {
    const thread = new Worker(new URL("new-code-thread.ts", import.meta.url), { ref: false })
    thread.addEventListener("error", () => {})
    thread.postMessage(search)
  }
  return roots.map((_, index) => isNewAt(search, index))
}
