/** Finds the best back end that passes its trial. */
import { messageOf } from "../../domain/errors.ts"
import type { Temporary } from "../shell/temporary.ts"
import { type Confinement, confine } from "./confine.ts"
import type { Driver, Folders } from "./driver.ts"
import { landlock } from "./landlock.ts"
import { bubblewrap, unshare } from "./namespaces.ts"
import { forgetPass, hasPassed, rememberPass } from "./passes.ts"
import { type BackEnd, NO_SANDBOX, SANDBOX_KINDS, type SandboxPolicy } from "./policy.ts"
import { sandboxExec } from "./sandbox-exec.ts"
import { trial } from "./trial.ts"

/** The best comes first. */
const DRIVERS: Readonly<Record<string, Driver>> =
  process.platform === "darwin" ? { "sandbox-exec": sandboxExec } : { bubblewrap, unshare, landlock }

const none = (kind: NonNullable<BackEnd["cause"]>["kind"], detail: string): BackEnd => ({
  ...NO_SANDBOX,
  cause: { kind, detail },
})

/** The folders of one sandbox, and what removes them. */
const foldersIn = (temporary: Temporary): Folders & { readonly discard: () => void } => {
  const state = temporary.make()
  let memory: string | undefined
  return {
    state,
    memory: () => (memory ??= temporary.makeInMemory()),
    shared: temporary.shared,
    discard: () => {
      temporary.discard(state)
      if (memory) temporary.discard(memory)
    },
  }
}

const choose = async (named: string, temporary: Temporary): Promise<BackEnd> => {
  if (named === "none") return none("turned-off", named)
  if (named && !SANDBOX_KINDS.some((kind) => kind === named)) return none("unknown-name", named)
  const reasons: string[] = []
  for (const [kind, driver] of Object.entries(DRIVERS).filter(([kind]) => !named || kind === named)) {
    try {
      if (!hasPassed(kind)) {
        const folders = foldersIn(temporary)
        await trial(driver, folders).finally(folders.discard)
        rememberPass(kind)
      }
      return await driver.describe()
    } catch (cause) {
      reasons.push(`${kind}: ${messageOf(cause).replace(`${kind}: `, "").split("\n")[0]}`)
    }
  }
  return none("failed", reasons.join("; ") || `${named}: not on ${process.platform}`)
}

const chosen = new Map<string, Promise<BackEnd>>()

export const backEnd = (temporary: Temporary): Promise<BackEnd> => {
  const named = process.env.HERMES_LOOP_SANDBOX ?? ""
  const choice = chosen.get(named) ?? choose(named, temporary)
  chosen.set(named, choice)
  return choice
}

export const openSandbox = async (policy: SandboxPolicy, temporary: Temporary): Promise<Confinement> => {
  const { kind, cause } = await backEnd(temporary)
  const driver = DRIVERS[kind]
  if (!driver) throw new Error(`There is no sandbox (${cause?.detail}).`)
  const folders = foldersIn(temporary)
  // A socket that was to be hidden may have gone in the meantime, so the set-up gets a second chance.
  const open = (): Promise<Confinement> => confine(driver, policy, folders)
  try {
    const sandbox = await open().catch(open)
    return { ...sandbox, close: () => sandbox.close().finally(folders.discard) }
  } catch (cause) {
    folders.discard()
    forgetPass(kind)
    throw cause
  }
}
