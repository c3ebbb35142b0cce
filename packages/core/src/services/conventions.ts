/** How a project writes its commits and pull requests. */
import * as Effect from "effect/Effect"
import type { GitError } from "../domain/errors.ts"
import { fields, git } from "./git/run.ts"

export interface Conventions {
  /** Of the latest commits that people made, newest first. */
  readonly subjects: readonly string[]
  readonly template?: { readonly path: string; readonly text: string }
}

const NONE: Conventions = { subjects: [] }

/** Where GitHub and GitLab look for the default template, in their order. */
const DEFAULTS = [
  /^\.github\/pull_request_template(\.\w+)?$/i,
  /^pull_request_template(\.\w+)?$/i,
  /^docs\/pull_request_template(\.\w+)?$/i,
  /_request_templates?\/default\.md$/i,
]
const TO_CHOOSE_FROM = /_request_templates?\/[^/]+\.(md|txt)$/i
const FOLDERS = [
  ...[".github/", "./", "docs/"].flatMap((folder) => [
    folder,
    `${folder}PULL_REQUEST_TEMPLATE/`,
    `${folder}pull_request_template/`,
  ]),
  ".gitlab/merge_request_templates/",
]

/** Among several with no default, the choice is the person's. */
const templateAmong = (paths: readonly string[]): string | undefined => {
  const choices = paths.filter((path) => TO_CHOOSE_FROM.test(path))
  const [usual] = DEFAULTS.flatMap((place) => paths.filter((path) => place.test(path)))
  return usual ?? (choices.length === 1 ? choices[0] : undefined)
}

const read = Effect.fnUntraced(function* (cwd: string, commit: string): Effect.fn.Return<Conventions, GitError> {
  const byPeople = ["--no-merges", "--invert-grep", "--grep=^Hermes-Loop:"]
  const [log, tree] = yield* Effect.all(
    [
      git(["log", "-z", "-30", "--no-show-signature", "--format=%s", ...byPeople, commit, "--"], { cwd }),
      git(["ls-tree", "-z", "--full-tree", commit, "--", ...FOLDERS], { cwd }),
    ],
    { concurrency: 2 },
  )
  const subjects = fields(log)
  const path = templateAmong(fields(tree).flatMap((entry) => /^100\d+ blob \w+\t(.*)$/.exec(entry)?.[1] ?? []))
  if (!path) return { subjects }
  return { subjects, template: { path, text: yield* git(["cat-file", "blob", `${commit}:${path}`], { cwd }) } }
})

/** A commit never changes, so git is asked once, and not at each iteration. */
let latest: { readonly commit: string; readonly conventions: Conventions } | undefined

/** They are only advice: a history that cannot be read, as in a partial clone with no network, stops no loop. */
export const conventionsOf = Effect.fnUntraced(function* (
  cwd: string,
  commit: string | null,
): Effect.fn.Return<Conventions> {
  if (commit === null) return NONE
  if (latest?.commit === commit) return latest.conventions
  const conventions = yield* Effect.orElseSucceed(read(cwd, commit), () => NONE)
  latest = { commit, conventions }
  return conventions
})
