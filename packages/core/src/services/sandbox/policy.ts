/** What is asked of a sandbox, and what this machine's sandbox can do. Data only. */
import * as Data from "effect/Data"

export interface SandboxPolicy {
  /** Files and folders in which writes last. They must exist when the session starts. */
  readonly writable: readonly string[]
  /** Paths inside the writable ones that stay read-only. Only a back end that `protectsNested` can keep this. */
  readonly readOnly?: readonly string[]
  /** Other writes. They are thrown away only where there are overlays, and else refused. */
  readonly elsewhere: "thrown-away" | "refused"
  /** When closed, a command reaches only the servers that its own session started, and the disposable ones. */
  readonly network: "closed" | "open"
  /** Each a `host:port`, or the absolute path of a file, folder or socket, that commands may reach and damage. */
  readonly disposable?: readonly string[]
  /** Needs overlays. A writable folder that commands see in the place of another, and start in by that path. */
  readonly checkout?: { readonly folder: string; readonly shownAt: string }
  /** Needs overlays. Folders that commands see at `at`, and whose changes are thrown away. */
  readonly overlays?: readonly { readonly from: string; readonly at: string }[]
}

export const SANDBOX_KINDS = ["bubblewrap", "unshare", "landlock", "sandbox-exec", "none"] as const

export type SandboxKind = (typeof SANDBOX_KINDS)[number]

/** What a back end cannot stop. docs/sandbox.md explains each. */
export type Gap = "writes" | "network" | "file-attributes" | "signals" | "system-v-ipc" | "disposable-ports"

export interface BackEnd {
  readonly kind: SandboxKind
  readonly exposed: readonly Gap[]
  /** Whether it has throwaway overlays and a private network. */
  readonly overlays: boolean
  readonly protectsNested: boolean
  /** Why the kind is `none`. `detail` is the name that was given, or what the trials said. */
  readonly cause?: { readonly kind: "turned-off" | "unknown-name" | "failed"; readonly detail: string }
}

export const NO_SANDBOX: BackEnd = {
  kind: "none",
  exposed: ["writes", "network"],
  overlays: false,
  protectsNested: false,
}

/** What a session's commands wanted from outside, as far as the back end can tell. */
export interface Attempts {
  /** Paths whose changes were thrown away. */
  readonly writes: readonly string[]
  /** Each a `host:port` or the path of a socket. */
  readonly servers: readonly string[]
}

/** The sandbox did not start, or broke. This says nothing about the command. */
export class SandboxFailed extends Data.TaggedError("SandboxFailed")<{ readonly reason: string }> {
  override get message(): string {
    return this.reason
  }
}
