/** The flags that a plan cannot obey. */
import { UsageError } from "../../domain/errors.ts"
import type { Plan } from "./plan.ts"
import type { PlanOptions, PlanSettings } from "./request.ts"

const misfit = (en: string, ko: string): UsageError =>
  new UsageError({ message: en, remedy: "Leave it out.", ko: { message: ko, remedy: "이 플래그를 빼세요." } })

/** `plan` is as it was before this call, and `settings` as they would be after it. */
export const whyUnfit = (
  plan: Plan,
  { kind, isOpen }: { readonly kind: Plan["kind"]; readonly isOpen: boolean },
  given: PlanOptions,
  settings: PlanSettings,
): UsageError | undefined => {
  const hasBegun = plan.loops.length > 0
  if (given.note !== undefined && !isOpen)
    return misfit(
      "--note is for an open task, and there is none.",
      "--note는 남은 작업에 전하는데, 남은 작업이 없습니다.",
    )
  if (kind === "file" && (given.jobs ?? 1) > 1)
    return misfit(
      "--jobs is for a folder of goals. The tasks of a file build on each other.",
      "--jobs는 목표 폴더에만 씁니다. 한 파일의 작업은 앞 작업 위에 이어집니다.",
    )
  if (kind === "folder" && given.worktree === false)
    return misfit(
      "--no-worktree does not fit a folder: each goal has a worktree.",
      "폴더의 목표는 각자 워크트리를 쓰므로 --no-worktree를 쓸 수 없습니다.",
    )
  if (hasBegun && Boolean(settings.worktree) !== Boolean(plan.settings.worktree)) {
    const flag = settings.worktree ? "--worktree" : "--no-worktree"
    return misfit(
      `${plan.id} has begun, and ${flag} would move it.`,
      `${plan.id} 계획은 이미 시작해서 ${flag}로 옮길 수 없습니다.`,
    )
  }
  if (hasBegun && given.from !== undefined && given.from !== plan.settings.from)
    return misfit(
      `--from is for a new plan, and ${plan.id} has its start.`,
      `--from은 새 계획에만 쓰는데, ${plan.id} 계획은 이미 시작점이 있습니다.`,
    )
  const flag = given.setup ? "--setup" : given.from && "--from"
  return flag && !settings.worktree
    ? misfit(`${flag} is for --worktree.`, `${flag}은(는) --worktree와 함께 씁니다.`)
    : undefined
}
