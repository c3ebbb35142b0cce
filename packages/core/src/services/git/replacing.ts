import { close, openSync } from "node:fs"
import * as Effect from "effect/Effect"
import { orElse } from "../or-else.ts"
import type { GitEffect } from "./repo.ts"

/**
 * Runs `work`, which replaces these files. Freeing the old ones waits for the disk, about as long as git itself takes,
 * so they are held open meanwhile and let go in the background.
 */
export const replacing = <A>(files: readonly string[], work: GitEffect<A>): GitEffect<A> =>
  Effect.suspend(() => {
    const descriptors = files.flatMap((file) => orElse(() => [openSync(file, "r")], []))
    return Effect.ensuring(
      work,
      Effect.sync(() => descriptors.map((descriptor) => close(descriptor))),
    )
  })
