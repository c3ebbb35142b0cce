/** The light half of the services: a project's store. It loads no plugin. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Site } from "../services/project.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"

export { createRepository, locate, type Site } from "../services/project.ts"

export type Project = Redaction | Storage

export const projectLayer = (site: Site): Layer.Layer<Project> =>
  Layer.merge(Storage.layer(site), Redaction.layer(site.project))

export const currentSite: Effect.Effect<Site, never, Project> = Effect.map(Storage, ({ site }) => site)

/** Where a loop or a plan keeps what is not an event, such as its log. */
export const privateFolder = (id: string): Effect.Effect<string, never, Project> =>
  Effect.map(Storage, ({ folder }) => folder(id))
