/** What is noted while a driver runs, which is when an agent has the run of the repository. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Origin } from "../../domain/events.ts"
import { unique } from "../../domain/text.ts"
import { identityOf } from "./folders.ts"
import type { GitEffect, GitSteps, Repo } from "./repo.ts"
import { stateFile } from "./state.ts"

const Hashes = Schema.Array(Schema.String)

const driving = stateFile(
  "driving.json",
  Schema.Struct({
    /** The loop's own folder, as the last driver found it. */
    identity: Schema.optional(Schema.String),
    /** Where the base branch was when the driver began. Absent once it has ended. */
    baseTips: Schema.optional(Hashes),
    /** The commits that reached the base branch while earlier drivers ran. */
    arrived: Hashes,
  }),
  { arrived: [] },
)

export const linesOf = (output: GitEffect<string>): GitEffect<string[]> =>
  Effect.map(output, (text) => text.split("\n").filter(Boolean))

/** The base branch, here and on each remote: the commit of each by the name of its ref. */
export const baseTips = (repo: Repo, { branch }: Origin): GitEffect<Map<string, string>> =>
  repo.real && branch
    ? linesOf(
        repo.run([
          "for-each-ref",
          "--format=%(refname) %(objectname)",
          `refs/heads/${branch}`,
          `refs/remotes/*/${branch}`,
        ]),
      ).pipe(
        Effect.map(
          (lines) =>
            new Map(lines.map((line) => [line.slice(0, line.indexOf(" ")), line.slice(line.indexOf(" ") + 1)])),
        ),
      )
    : Effect.succeed(new Map())

export const commitsIn = (repo: Repo, tips: readonly string[], without: readonly string[]): GitEffect<string[]> =>
  tips.every((tip) => without.includes(tip))
    ? Effect.succeed([])
    : linesOf(
        repo.run(["rev-list", "--ignore-missing", "--stdin"], {
          stdin: `${[...tips, ...without.map((tip) => `^${tip}`)].join("\n")}\n`,
        }),
      )

/** The commits that reached the base branch while any driver of this loop ran. */
export const arrivedWhileDriven = Effect.fnUntraced(function* (repo: Repo, origin: Origin): GitSteps<string[]> {
  const { baseTips: then, arrived } = yield* driving.read(repo)
  const since = then ? yield* commitsIn(repo, [...(yield* baseTips(repo, origin)).values()], then) : []
  return unique([...arrived, ...since])
})

export const endDriving = Effect.fnUntraced(function* (repo: Repo, origin: Origin): GitSteps<void> {
  const { identity, baseTips: then } = yield* driving.read(repo)
  if (then) yield* driving.write(repo, { identity, arrived: yield* arrivedWhileDriven(repo, origin) })
})

export const beginDriving = Effect.fnUntraced(function* (repo: Repo, origin: Origin): GitSteps<void> {
  const arrived = yield* arrivedWhileDriven(repo, origin)
  const tips = [...(yield* baseTips(repo, origin)).values()]
  yield* driving.write(repo, { identity: identityOf(repo.state), baseTips: tips, arrived })
})

/** True in a copy of the repository, where the store tells of a driver that is the original's. */
export const wasDrivenElsewhere = (repo: Repo): GitEffect<boolean> =>
  Effect.map(driving.read(repo), ({ identity }) => identity !== undefined && identity !== identityOf(repo.state))
