/** The back end for Linux without namespaces, as in Docker. Each command runs under programs/landlock.ts. */
import { existsSync, mkdirSync, readFileSync } from "node:fs"
import { networkInterfaces } from "node:os"
import { join } from "node:path"
import { type Driver, program } from "./driver.ts"
import type { LandlockJob } from "./programs/landlock.ts"

const DEVICES = ["null", "zero", "full", "random", "urandom", "tty", "ptmx", "pts"].map((name) => `/dev/${name}`)

/** Options that are meant for the command's Bun are kept from the launcher's. */
const WITHOUT_BUN_OPTIONS = ["/bin/sh", "-c", 'HERMES_BUN_OPTIONS=$BUN_OPTIONS BUN_OPTIONS= exec "$@"', "sh"]

/** Name lookups and logging are tried by many programs that do without them. */
const INCIDENTAL = /:(0|53)$|^\/(var\/)?run\/(nscd|systemd)\/|^\/dev\/log$/

const ASK_FOR_VERSION = 1

/** HERMES_LOOP_LANDLOCK_ABI lets tests act as an older kernel. */
const abi = async (): Promise<number> => {
  const { call } = await import("./programs/linux.ts")
  return Math.min(
    call("landlock_create_ruleset", 0, 0, ASK_FOR_VERSION),
    Number(process.env.HERMES_LOOP_LANDLOCK_ABI) || Infinity,
  )
}

export const landlock: Driver = {
  describe: async () => ({
    kind: "landlock",
    exposed: ["file-attributes", "system-v-ipc", ...((await abi()) < 6 ? (["signals"] as const) : [])],
    overlays: false,
    protectsNested: false,
  }),
  open: async ({ writable, network, servers }, { state }) => {
    const notes = join(state, "sockets")
    const refused = join(notes, "refused")
    mkdirSync(notes, { recursive: true })
    const own = Object.values(networkInterfaces()).flatMap((found = []) => found.map(({ address }) => address))
    const local = ["0.0.0.0", "::", "::1", ...own]
    const job: LandlockJob = {
      abi: await abi(),
      writable: [...writable, notes, ...DEVICES],
      network: network === "closed" ? { servers, socketsIn: writable, local, notes } : undefined,
    }
    return {
      enter: (argv) => [...WITHOUT_BUN_OPTIONS, ...program("landlock", job), ...argv],
      attempts: () => {
        const wanted = existsSync(refused) ? readFileSync(refused, "utf8").trimEnd().split("\n") : []
        return { writes: [], servers: [...new Set(wanted)].filter((server) => !INCIDENTAL.test(server)) }
      },
    }
  },
}
