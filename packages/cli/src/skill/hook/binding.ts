/** Which conversation works on a loop. It is the hook's only state, and no part of the loop's history. */

import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileError, type StorageError } from "@hermes-loop/core/operations/errors.ts"
import { type Project, privateFolder } from "@hermes-loop/core/operations/project.ts"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

const Binding = Schema.Struct({
  /** The Claude Code session that last called `init` or `step`. Null if the call came from anywhere else. */
  session: Schema.NullOr(Schema.String),
  /** When that call began, in milliseconds. */
  since: Schema.Number,
  /** How often the hook has sent the agent back since. */
  blocks: Schema.Number,
})
export type Binding = typeof Binding.Type

const withFile = <A>(id: string, work: (file: string) => A): Effect.Effect<A, StorageError, Project> =>
  Effect.flatMap(privateFolder(id), (folder) =>
    Effect.try({ try: () => work(join(folder, "conversation.json")), catch: fileError }),
  )

export const readBinding = (id: string): Effect.Effect<Binding, StorageError, Project> =>
  withFile(id, (file) => Schema.decodeUnknownSync(Schema.fromJsonString(Binding))(readFileSync(file, "utf8")))

export const writeBinding = (id: string, binding: Binding): Effect.Effect<void, StorageError, Project> =>
  withFile(id, (file) => writeFileSync(file, JSON.stringify(binding)))

/** For `init` and `step`, which must not fail for the hook's sake. */
export const bindToCaller = (id: string): Effect.Effect<void, never, Project> =>
  Effect.ignore(
    writeBinding(id, { session: process.env.CLAUDE_CODE_SESSION_ID || null, since: performance.timeOrigin, blocks: 0 }),
  )
