/** What a request's checkout holds. */
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { ScratchPlan } from "../../services/Workspace.ts"
import { type Change, guardedChanges, overlay } from "../harness.ts"
import type { Request } from "./request.ts"

const changesTaken = (change: Change, { code = "new", tests = code }: Request): readonly HarnessChange[] => {
  if (typeof tests === "object") return tests
  if (tests === code) return []
  return (code === "new" ? guardedChanges(change) : change.comparison.harness()).filter(({ unsure }) => !unsure)
}

/** The files that a request takes from the other side: each as an entry of git's, or as text. */
export const filesTaken = (change: Change, request: Request): ScratchPlan["overlay"] =>
  overlay(change, changesTaken(change, request), request.code === "start" ? "after" : "before")
