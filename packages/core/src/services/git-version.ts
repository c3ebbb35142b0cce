/** Undefined where git is not installed. It needs no repository, so it can be asked before any service is built. */
export const gitVersion = (): string | undefined =>
  Bun.which("git") ? /\d+\.\d+\.\d+/.exec(Bun.spawnSync(["git", "--version"]).stdout.toString())?.[0] : undefined
