/** A clean filter changes a file on its way into git, so a new one can hide any edit from the content. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { readIfThere } from "../../plugin/pins.ts"
import { type GitEffect, type GitSteps, onDisk, type Repo } from "./repo.ts"
import { fields } from "./run.ts"

const listFilters = (repo: Repo): GitEffect<string> =>
  repo.run(["config", "-z", "--get-regexp", "^filter\\..*\\.(clean|process)$"], { mayBeEmpty: true })

/** Only a digest of each is kept, since a filter's command may hold a key. */
const digestOf = (setting: string): string => Bun.SHA256.hash(setting, "hex")

const filtersFile = (repo: Repo): string => join(repo.state, "filters")

export const rememberFilters = (repo: Repo): GitEffect<void> =>
  Effect.flatMap(listFilters(repo), (output) =>
    onDisk(() => writeFileSync(filtersFile(repo), fields(output).map(digestOf).join("\n"))),
  )

/** The files that pass through a filter which was set up or changed since the start. Git LFS is trusted. */
export const newlyFiltered = Effect.fnUntraced(function* (repo: Repo): GitSteps<string[]> {
  const known = readIfThere(filtersFile(repo)) ?? ""
  const pathspecs = fields(yield* listFilters(repo))
    .filter((setting) => !known.includes(digestOf(setting)) && !/\ngit-lfs [\w -]+(%f)?$/.test(setting))
    .flatMap((setting) => /^filter\.([\w-]+)\./.exec(setting)?.[1] ?? [])
    .map((name) => `:(attr:filter=${name})`)
  return pathspecs.length > 0 ? fields(yield* repo.runPrivate(["ls-files", "-z", "--", ...pathspecs])) : []
})
