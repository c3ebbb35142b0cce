/** What `--disposable` opens to experiments. */
import { homedir } from "node:os"
import { resolve } from "node:path"
import type { Loop } from "../../domain/loop.ts"

/** `all` is for a throwaway machine, and turns the sandbox off. */
export const isAllDisposable = ({ contract }: Loop): boolean => contract.disposable.includes("all")

/** Each a `host:port` or an absolute path. A config file has no shell to expand `~`. */
export const disposableTargets = ({ contract, project }: Loop): string[] =>
  contract.disposable.map((target) =>
    /^[^/]+:\d+$/.test(target) ? target : resolve(project, target.replace(/^~(?=\/|$)/, homedir)),
  )
