import { close, existsSync, openSync } from "node:fs"
import * as Effect from "effect/Effect"
import { type GitEffect, onDisk } from "./repo.ts"

/**
 * Runs `work`, which replaces these files. Freeing the old ones waits for the disk, about as long as git itself takes,
 * so they are held open meanwhile and let go in the background.
 */
export const replacing = <A>(files: readonly string[], work: GitEffect<A>): GitEffect<A> =>
  Effect.acquireUseRelease(
    Effect.orElseSucceed(
      onDisk(() => files.filter(existsSync).map((file) => openSync(file, "r"))),
      () => [],
    ),
    () => work,
    (descriptors) => Effect.sync(() => descriptors.map((descriptor) => close(descriptor))),
  )
