/**
 * Whether the pages on the disk still tell the truth. A commit, a merge or a killed driver changes that with no operation, so a
 * note beside them says what they show. Asking takes one small read, which keeps `status` quick.
 */
import { existsSync } from "node:fs"
import { htmlReportOf, viewsOf } from "../../domain/loop.ts"
import { readIfThere } from "../../plugin/pins.ts"
import type { PlanView } from "../../plugin/plan-view.ts"
import type { LoopView } from "../../plugin/view.ts"

type Shown = Pick<LoopView, "id" | "state" | "finishReason" | "branchState" | "resumeCommand">

export const NOTE_FILE = ".shown"

/** A page says the same of every loop that is under way. Subjects of commits are left out, since masking may differ. */
export const noteOf = ({ state, finishReason, branchState: branch, resumeCommand }: Shown): string =>
  JSON.stringify([
    finishReason ?? state === "interrupted",
    resumeCommand,
    branch && [branch.state, branch.name, branch.commit, branch.unjudged.map((line) => line.split(" ")[0])],
  ])

const isStaleIn = (project: string, loop: Shown): boolean => {
  const owner = { project, id: loop.id }
  return readIfThere(`${viewsOf(owner)}/${NOTE_FILE}`) !== noteOf(loop) && existsSync(htmlReportOf(owner))
}

/** A plan's page is written with its tasks', so it is stale when one of those is. */
export const isStale = (view: LoopView | PlanView): boolean =>
  "tasks" in view ? view.tasks.some(({ loop }) => loop && isStaleIn(view.project, loop)) : isStaleIn(view.project, view)
