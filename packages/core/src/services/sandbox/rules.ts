/** A policy as the back ends take it: links resolved, hosts looked up, and the disposable targets sorted by kind. */
import { lookup } from "node:dns/promises"
import { existsSync } from "node:fs"
import { basename, dirname, isAbsolute, join } from "node:path"
import { realPath } from "./paths.ts"
import type { SandboxPolicy } from "./policy.ts"

export interface Server {
  readonly host: string
  readonly port: number
  readonly addresses: readonly string[]
}

export interface Rules extends Omit<SandboxPolicy, "disposable"> {
  readonly readOnly: readonly string[]
  readonly overlays: NonNullable<SandboxPolicy["overlays"]>
  readonly servers: readonly Server[]
}

const LOOPBACK = ["127.0.0.1", "::1"]

const serverOf = async (target: string): Promise<Server> => {
  const [, host, port] = /^\[?(.+?)\]?:(\d+)$/.exec(target) ?? []
  if (!host || Number(port) < 1 || Number(port) > 65535)
    throw new Error(`The disposable target ${target} is neither a host:port nor an absolute path.`)
  // A host that cannot be found is as unreachable inside as it is outside.
  const found = (await lookup(host, { all: true }).catch(() => [])).map(({ address }) => address)
  const isLocal = found.some((address) => [...LOOPBACK, "0.0.0.0", "::"].includes(address))
  return { host, port: Number(port), addresses: isLocal ? LOOPBACK : found }
}

export const rulesOf = async ({ disposable = [], checkout, ...policy }: SandboxPolicy): Promise<Rules> => {
  const missing = [...policy.writable, ...(checkout ? [checkout.folder] : [])].find((path) => !existsSync(path))
  if (missing) throw new Error(`${missing} does not exist.`)
  const existing = (paths: readonly string[]): string[] => [...new Set(paths.filter(existsSync).map(realPath))]
  return {
    ...policy,
    writable: existing([...policy.writable, ...disposable.filter(isAbsolute), ...(checkout ? [checkout.folder] : [])]),
    readOnly: existing(policy.readOnly ?? []),
    checkout: checkout && { folder: realPath(checkout.folder), shownAt: realPath(checkout.shownAt) },
    overlays: (policy.overlays ?? []).map(({ from, at }) => ({
      from: realPath(from),
      // A link at this place may be hidden by the checkout, so it is not followed.
      at: join(realPath(dirname(at)), basename(at)),
    })),
    servers: await Promise.all(disposable.filter((target) => !isAbsolute(target)).map(serverOf)),
  }
}
