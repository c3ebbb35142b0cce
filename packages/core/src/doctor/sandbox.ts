import { existsSync, readFileSync } from "node:fs"
import { type BackEnd, SANDBOX_KINDS } from "../services/sandbox/policy.ts"
import type { SandboxWords } from "../words/sandbox.ts"
import type { Diagnosis } from "./diagnosis.ts"

/** Each kernel setting that can forbid namespaces, with the value that does and one that does not. */
const SETTINGS = [
  { name: "kernel.apparmor_restrict_unprivileged_userns", forbids: "1", allows: "0" },
  { name: "kernel.unprivileged_userns_clone", forbids: "0", allows: "1" },
  { name: "user.max_user_namespaces", forbids: "0", allows: "16384" },
]

const CONTAINER_OPTIONS =
  "--shm-size=2g --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined"

const settingOf = (name: string): string | undefined => {
  const path = `/proc/sys/${name.replace(".", "/")}`
  return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined
}

const remedyFor = ({ kind, overlays }: BackEnd, say: SandboxWords): string | undefined => {
  if (overlays || kind === "sandbox-exec") return undefined
  if (process.env.HERMES_LOOP_SANDBOX) return say.run("unset HERMES_LOOP_SANDBOX")
  if (process.platform !== "linux") return say.leaveOtherSandbox
  if (["/.dockerenv", "/run/.containerenv"].some(existsSync))
    return say.startContainer(`docker run ${CONTAINER_OPTIONS}`)
  const setting = SETTINGS.find(({ name, forbids }) => settingOf(name) === forbids)
  if (setting) return say.run(`sudo sysctl -w ${setting.name}=${setting.allows}`)
  const isInstalled = ["bwrap", "unshare", "nsenter", "setpriv"].every((program) => Bun.which(program))
  return isInstalled ? say.leaveOtherSandbox : say.run("sudo apt-get install bubblewrap util-linux")
}

const detailOf = ({ kind, exposed, cause }: BackEnd, say: SandboxWords): string => {
  if (cause) return say.none(say.causes[cause.kind](cause.detail, SANDBOX_KINDS.join(", ")))
  return exposed.length === 0 ? say.whole(kind) : say.withGaps(kind, exposed.map((gap) => say.gaps[gap]).join(", "))
}

export const diagnoseSandbox = (backEnd: BackEnd, say: SandboxWords): Diagnosis => {
  const remedy = remedyFor(backEnd, say)
  return {
    name: "sandbox",
    status: backEnd.exposed.length === 0 ? "ok" : "note",
    detail: detailOf(backEnd, say),
    ...(remedy && { remedy }),
    sandbox: { kind: backEnd.kind, exposed: backEnd.exposed },
  }
}
