/** Makes `git push` fail for an agent and all that it starts. It guards against accidents: a script can undo it. */

export interface Repository {
  /** Git's folder for this checkout, which holds the index. */
  readonly own: string
  /** Git's folder for all checkouts, which holds the history. */
  readonly common: string
  readonly pushUrls: readonly string[]
}

interface Guard {
  readonly file: string
  /** Git's settings, to be written to `file`. */
  readonly text: string
  readonly env: Readonly<Record<string, string>>
}

/** Git has no such transport, and names it in its error. */
const NOWHERE = "hermes-loop-refuses-push://"

/** The settings hold for this repository only, so a test may still push between repositories of its own. */
export const refusingPushes = ({ common, pushUrls }: Repository, file: string, env: NodeJS.ProcessEnv): Guard => {
  // `pushInsteadOf` does not apply to a remote that has a push URL.
  const rewrites = ['pushInsteadOf = ""', ...pushUrls.map((url) => `insteadOf = ${JSON.stringify(url)}`)]
  const pattern = common.replace(/[\\*?[]/g, "\\$&")
  const first = Number(env.GIT_CONFIG_COUNT) || 0
  const includes = [pattern, `${pattern}/`].flatMap((gitDir, index) => [
    [`GIT_CONFIG_KEY_${first + index}`, `includeIf.gitdir:${gitDir}.path`],
    [`GIT_CONFIG_VALUE_${first + index}`, file],
  ])
  return {
    file,
    text: [`[url "${NOWHERE}"]`, ...rewrites, ""].join("\n"),
    env: { ...Object.fromEntries(includes), GIT_CONFIG_COUNT: String(first + 2) },
  }
}
