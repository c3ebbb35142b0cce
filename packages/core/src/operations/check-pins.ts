/** `check --base`: the branch under judgement may have changed the config. Then it is loaded only once that is approved. */
import { isAbsolute } from "node:path"
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import { configMark } from "../loop/branch.ts"
import { digest } from "../plugin/pins.ts"
import { forkPoint, textAt } from "../services/project.ts"
import { Storage } from "../services/Storage.ts"
import type { Pins } from "./pins.ts"

/** `now` pins the code as it is. This gives those pins as they were where the branch left `base`. */
export const pinsAtBase = Effect.fnUntraced(function* (
  base: string,
  now: Pins,
  approved = "",
): Effect.fn.Return<{ readonly pinned: Pins; readonly mayLoad: boolean }, Failure, Storage> {
  const { site } = yield* Storage
  const commit = yield* forkPoint(site.project, base)
  const pinned = { ...now }
  const committed = Object.keys(now).filter((path) => !isAbsolute(path) && !path.includes("node_modules/"))
  for (const path of committed) pinned[path] = digest(yield* textAt(site.project, commit, path))
  return { pinned, mayLoad: approved.startsWith(configMark(pinned, site.project)) }
})
