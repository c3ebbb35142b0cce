import type { Exec } from "@hermes-loop/core/plugin/exec.ts"

const OTHER_LOGIN = `[ -n "$CODEX_API_KEY" ] || grep -Eqs '^ *model_provider *=' "\${CODEX_HOME:-$HOME/.codex}/config.toml"`

/** `codex login status` knows of neither a key in the environment nor another provider, so those cannot be told. */
export const loggedIn = async (exec: Exec): Promise<boolean | undefined> => {
  if ((await exec(["codex", "login", "status"])).exitCode === 0) return true
  return (await exec(OTHER_LOGIN)).exitCode === 0 ? undefined : false
}
