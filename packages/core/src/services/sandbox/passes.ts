/**
 * Remembers that a back end passed its trial, for as long as nothing that the trial depends on has changed. A failure
 * is never remembered, so a remedy works at once. A wrong memory confines no less: each set-up works whole or fails.
 */
import { mkdirSync, readFileSync, readlinkSync, rmSync, statSync, writeFileSync } from "node:fs"
import { homedir, release, tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { orElse } from "../or-else.ts"
import { cacheHome } from "./paths.ts"

const SETTINGS = [
  "kernel/random/boot_id",
  "kernel/apparmor_restrict_unprivileged_userns",
  "kernel/unprivileged_userns_clone",
  "kernel/yama/ptrace_scope",
  "user/max_user_namespaces",
]

const quietly = <A>(work: () => A): A | undefined => orElse(work, undefined)

const circumstances = (): string => {
  const read = (path: string): string | undefined => quietly(() => readFileSync(path, "utf8"))
  const programs = ["bwrap", "unshare", "nsenter", "setpriv"].map((name) => Bun.which(name) ?? "")
  const facts = [
    [release(), process.getuid?.(), tmpdir(), homedir(), process.env.HERMES_LOOP_LANDLOCK_ABI],
    [...programs, process.execPath, import.meta.dir].map((path) => quietly(() => statSync(path).ctimeMs)),
    SETTINGS.map((name) => read(`/proc/sys/${name}`)),
    read("/proc/self/status")?.match(/^(CapEff|NoNewPrivs|Seccomp).*/gm),
    quietly(() => readlinkSync("/proc/self/ns/mnt")),
  ]
  return Bun.hash(JSON.stringify(facts)).toString(36)
}

const fileOf = (kind: string): string => join(cacheHome(), "hermes-loop", `sandbox-${kind}`)

export const hasPassed = (kind: string): boolean =>
  quietly(() => readFileSync(fileOf(kind), "utf8")) === circumstances()

export const rememberPass = (kind: string): void =>
  quietly(() => {
    mkdirSync(dirname(fileOf(kind)), { recursive: true, mode: 0o700 })
    writeFileSync(fileOf(kind), circumstances())
  })

export const forgetPass = (kind: string): void => quietly(() => rmSync(fileOf(kind)))
