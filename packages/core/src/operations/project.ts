/** The light half of the services: a project's store. It loads no plugin. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Site } from "../services/project.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { keysInUse } from "../services/shell/roots.ts"

export { createRepository, locate, type Site } from "../services/project.ts"

export type Project = Redaction | Storage

const sweep = async (): Promise<void> => {
  const keys = keysInUse()
  if (keys.length > 0) await (await import("../services/shell/leftovers.ts")).removeLeftovers(keys)
}

/** Beside its own work, each command removes what a killed one left: a scratch checkout may hold a copy of `.env`. */
const sweeping: Layer.Layer<never> = Layer.effectDiscard(
  Effect.acquireRelease(Effect.sync(sweep), (swept) => Effect.promise(() => swept)),
)

export const projectLayer = (site: Site): Layer.Layer<Project> =>
  Layer.mergeAll(Storage.layer(site), Redaction.layer(site.project), sweeping)

export const currentSite: Effect.Effect<Site, never, Project> = Effect.map(Storage, ({ site }) => site)

/** Where a loop or a plan keeps what is not an event, such as its log. */
export const privateFolder = (id: string): Effect.Effect<string, never, Project> =>
  Effect.map(Storage, ({ folder }) => folder(id))
