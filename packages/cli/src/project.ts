/** The light half of the services: the store of the project that a call is about. It loads no plugin. */

import type { Loop } from "@hermes-loop/core/domain/loop.ts"
import { findLoop as find } from "@hermes-loop/core/loop/find.ts"
import { locate, type Site } from "@hermes-loop/core/services/project.ts"
import { Redaction } from "@hermes-loop/core/services/Redaction.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { Call, Command, CommandError } from "./command.ts"
import { useLanguage } from "./terminal/language.ts"

export type Project = Redaction | Storage
export type InProject<A> = Effect.fn.Return<A, CommandError, Project | Scope.Scope>

export const projectLayer = (site: Site): Layer.Layer<Project> =>
  Layer.merge(Storage.layer(site), Redaction.layer(site.project))

export const inProject =
  (body: (call: Call) => InProject<number>): Command =>
  (call) =>
    Effect.flatMap(locate(call.flags.projectDir ?? process.cwd(), call.flags.projectDir !== undefined), (site) =>
      Effect.provide(Effect.scoped(Effect.gen(() => body(call))), projectLayer(site)),
    )

/** The loop that was named. From here on, the call speaks that loop's language. */
export const findLoop = (typed: string | undefined): Effect.Effect<Loop, CommandError, Project> =>
  Effect.tap(find(typed), (loop) => Effect.sync(() => useLanguage(loop.contract.lang)))
