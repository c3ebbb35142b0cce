/** Notes which commits reach the base branch while a driver runs, since the agent may have put them there. */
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

/** A line's first word, and the rest. */
export const splitAtSpace = (line: string): [string, string] => {
  const space = line.indexOf(" ")
  return [line.slice(0, space), line.slice(space + 1)]
}

/** The base branch, here and on each remote: the commit of each by the name of its ref. */
export const baseTips = Effect.fnUntraced(function* (repo: Repo, origin: Origin): GitSteps<Map<string, string>> {
  const branch = origin.base ?? origin.branch
  if (!repo.real || !branch) return new Map()
  const refs = [`refs/heads/${branch}`, `refs/remotes/*/${branch}`]
  const lines = yield* linesOf(repo.run(["for-each-ref", "--format=%(refname) %(objectname)", ...refs]))
  return new Map(lines.map(splitAtSpace))
})

/** The commits that `tips` reach and `without` do not. */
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
  const { baseTips: tipsAtStart, arrived } = yield* driving.read(repo)
  const since = tipsAtStart ? yield* commitsIn(repo, [...(yield* baseTips(repo, origin)).values()], tipsAtStart) : []
  return unique([...arrived, ...since])
})

export const endDriving = Effect.fnUntraced(function* (repo: Repo, origin: Origin): GitSteps<void> {
  const { identity, baseTips: tipsAtStart } = yield* driving.read(repo)
  if (tipsAtStart) yield* driving.write(repo, { identity, arrived: yield* arrivedWhileDriven(repo, origin) })
})

export const beginDriving = Effect.fnUntraced(function* (repo: Repo, origin: Origin): GitSteps<void> {
  const arrived = yield* arrivedWhileDriven(repo, origin)
  const tips = [...(yield* baseTips(repo, origin)).values()]
  yield* driving.write(repo, { identity: identityOf(repo.state), baseTips: tips, arrived })
})

/** True in a copy of the repository, where the store tells of a driver that is the original's. */
export const wasDrivenElsewhere = (repo: Repo): GitEffect<boolean> =>
  Effect.map(driving.read(repo), ({ identity }) => identity !== undefined && identity !== identityOf(repo.state))
