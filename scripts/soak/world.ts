import { existsSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"

/** A round's folder, and all that the command printed there. */
export class World {
  project: string
  said = ""
  private readonly env: Record<string, string | undefined>

  constructor(
    private readonly command: string,
    readonly out: string,
    /** Rounds share one, since the sandbox has its trial again for every new home. */
    home: string,
  ) {
    this.project = join(out, "project")
    const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache")
    this.env = {
      PATH: `${out}/bin:${process.env.PATH}`,
      LANG: "C.UTF-8",
      HOME: home,
      XDG_STATE_HOME: join(out, "state"),
      OUT: out,
      CLI: command,
      XDG_CACHE_HOME: cache,
    }
  }

  get id(): string {
    return /^LOOP_ID:(.*)/m.exec(this.said)?.[1] ?? "loop-"
  }

  /** What the acts noted with `did`, one a line. */
  get deeds(): string {
    return this.sh('cat "$OUT/deeds"')
  }

  /** An act may fail, as a merge into a dirty folder does. The ledger then lacks it. */
  sh(script: string, cwd = this.project): string {
    const env = { ...this.env, PROJECT: this.project }
    return Bun.spawnSync(["bash", "-c", script], { cwd, env, maxBuffer: 1 << 28 }).stdout.toString()
  }

  async cli(...args: readonly string[]): Promise<string> {
    // Only a system without /proc needs `ps`.
    const noProc = existsSync(join(this.out, "bin/ps")) && { BUN_OPTIONS: `--preload ${this.out}/no-proc.js` }
    const child = Bun.spawn([this.command, ...args], {
      cwd: this.project,
      env: { ...this.env, ...noProc },
      stderr: "pipe",
    })
    writeFileSync(join(this.out, "driver"), String(child.pid))
    const said = (await Promise.all([child.stdout.text(), child.stderr.text()])).join("")
    await child.exited
    this.said += said
    return said
  }
}
