/** Makes `git push` fail for an agent and all that it starts. It guards against accidents: a script can undo it. */
import { writeFileSync } from "node:fs"
import type { Exec } from "../../plugin/exec.ts"
import type { GitFolders } from "../git/folders.ts"

/** Git has no such transport, and names it in its error. */
const NOWHERE = "hermes-loop-refuses-push://"

const pushUrls = async (exec: Exec): Promise<string[]> => {
  const { stdout } = await exec(["git", "config", "--get-regexp", String.raw`^remote\..*\.pushurl$`])
  return stdout.split("\n").flatMap((line) => (line ? line.slice(line.indexOf(" ") + 1) : []))
}

const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`

/**
 * Writes the settings to `file`, and gives the variable that includes it. They hold for this repository only, so a
 * test may still push between repositories of its own.
 */
export const refusePushes = async (
  exec: Exec,
  { common }: GitFolders,
  file: string,
): Promise<Record<string, string>> => {
  // `pushInsteadOf` does not apply to a remote that has a push URL.
  const rewrites = (await pushUrls(exec)).map((url) => `insteadOf = ${JSON.stringify(url)}`)
  writeFileSync(file, [`[url "${NOWHERE}"]`, 'pushInsteadOf = ""', ...rewrites, ""].join("\n"))
  const pattern = common.replace(/[\\*?[]/g, "\\$&")
  const includes = [pattern, `${pattern}/`].map(
    (gitDir) => `${quoted(`includeIf.gitdir:${gitDir}.path`)}=${quoted(file)}`,
  )
  // This is how `git -c` hands settings on. An agent may hide GIT_CONFIG_KEY_0 as a secret, and git would then not start.
  return { GIT_CONFIG_PARAMETERS: [process.env.GIT_CONFIG_PARAMETERS, ...includes].filter(Boolean).join(" ") }
}
