import type { Loop } from "./loop.ts"

/** The last commit on the loop's branch that the checks ran on. */
export const lastCommit = (loop: Loop): string | null =>
  loop.iterations.findLast(({ commit, setAside }) => commit && !setAside)?.commit ?? loop.origin.commit
