/** The only door to a run of checks. */
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Failure } from "../../domain/errors.ts"
import { unique } from "../../domain/text.ts"
import { focusEnv } from "../../plugin/focus.ts"
import { Shell } from "../../services/Shell.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Candidate } from "../candidate.ts"
import { guardedChanges, overlay } from "../harness.ts"
import { isExperiment, type Request, type Result } from "./request.ts"
import { blockedBy, labelOf, limitedTo, resultOf } from "./results.ts"
import { unlinted } from "./unlinted.ts"

export interface Lab {
  /** Runs checks in a scratch checkout. An experiment runs in the sandbox, after its control, or not at all. */
  readonly run: (request?: Request) => Effect.Effect<Result, Failure>
}

export const labOf = Effect.fnUntraced(function* (
  subject: Omit<Candidate, "lab">,
): Effect.fn.Return<Lab, never, Shell | Toolchain | Scope.Scope> {
  const shell = yield* Shell
  const toolchain = yield* Toolchain
  const made = new Map<string, Result>()

  const once = Effect.fnUntraced(function* (request: Request) {
    const { code = "new", tests = code, select, command } = request
    const candidate = { ...subject, comparison: yield* subject.compare }
    const other = code === "new" ? guardedChanges(candidate) : candidate.comparison.harness()
    const taken = typeof tests === "object" ? tests : tests === code ? [] : other.filter(({ unsure }) => !unsure)
    const bare = (request.withoutLinters ?? select) && (yield* candidate.comparison.ask(toolchain.withoutLinters))
    const files = [
      ...overlay(candidate, taken, code === "new" ? "before" : "after"),
      ...(bare ? bare.files.filter(([path]) => !candidate.comparison.changeTo(path)) : []),
      ...(request.addedTests ?? []),
      ...(request.edits ?? []),
    ]
    const sources =
      command === undefined
        ? (request.sources ??
          (select ? unique(select.map(({ source }) => source)) : subject.sources.filter(({ advisory }) => !advisory)))
        : (toolchain.sources({ verify: [{ name: "command", command }] }).sources ?? [])
    const key = JSON.stringify([
      code,
      files,
      sources.map(({ name }) => name),
      command,
      select?.map(labelOf),
      Boolean(bare),
      request.ignored,
      request.env,
      request.attempt,
    ])
    const known = request.watch ? undefined : made.get(key)
    if (known) return known

    const tree = code === "new" ? subject.tree : subject.loop.origin.tree
    const place = yield* subject.checkout({
      tree,
      overlay: files,
      ...(request.ignored === "new" && { asTheyAre: () => true }),
    })
    const notes = (yield* shell.folder)()
    const named = select?.map(({ result }) => result.file) ?? []
    const focus = named.includes(undefined) ? [] : unique(named).map((file) => join(place.cwd, file ?? ""))
    const env = {
      ...place.env,
      ...request.env,
      ...focusEnv({ files: focus }),
      HERMES_LOOP_NOTES: notes,
      ...(request.onlyWatches && { HERMES_LOOP_RECORD: notes }),
    }
    const stop = request.watch?.start(place.cwd)
    const run = yield* subject.run(
      bare ? sources.map((source) => unlinted(source, bare)) : sources,
      { ...place, env },
      true,
      isExperiment(request) ? 60 : undefined,
    )
    stop?.()
    const result = resultOf(
      run,
      new Map(readdirSync(notes).map((name) => [name, readFileSync(join(notes, name), "utf8")])),
    )
    made.set(key, result)
    return result
  }, Effect.scoped)

  const run = Effect.fnUntraced(function* (request: Request = {}) {
    const { select, sources, addedTests, command, withoutLinters, edits, code } = request
    const wanted = select && new Set(select.map(labelOf))
    const needsControl =
      isExperiment(request) && !request.onlyWatches && (edits?.size || code === "start" || request.tests)
    if (!needsControl) return wanted ? limitedTo(yield* once(request), wanted) : yield* once(request)
    const control = yield* once({ select, sources, addedTests, command, withoutLinters })
    const usable = wanted?.intersection(control.passed) ?? control.passed
    const excluded = wanted?.difference(usable) ?? control.failed
    if (usable.size === 0) return { ...blockedBy({ kind: "fails-control", detail: control.messages }), excluded }
    return { ...limitedTo(yield* once(request), usable), excluded }
  })
  return { run }
})
