/** Whether there is something to propose, and under which name. */
import * as Effect from "effect/Effect"
import { LoopError, UsageError } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import { commandLine } from "../domain/text.ts"
import { awaitsApproval, openTasks } from "../plan/state/standing.ts"
import type { Subject } from "../plan/subject.ts"
import { branchNames, commitAt, isBranchName, keptAs, tipOf } from "../services/branches.ts"
import type { Program } from "../services/program.ts"
import { branchNameFor, clashes } from "./message.ts"

type Bilingual = readonly [en: string, ko: string]

const refusal = (message: Bilingual, remedy: Bilingual): LoopError =>
  new LoopError({ message: message[0], remedy: remedy[0], ko: { message: message[1], remedy: remedy[1] } })

export const nothingToPropose = (id: string, base: string): LoopError =>
  refusal(
    [`${id} changes nothing that ${base} does not have.`, `${id}에는 ${base}에 없는 변경이 없습니다.`],
    [
      `If it is merged, tidy up with: ${commandLine("discard", id)}`,
      `이미 병합했다면 정리하세요: ${commandLine("discard", id)}`,
    ],
  )

/** The loops whose work is proposed, in the order in which they built on each other. */
export const finishedLoops = ({ id, plan, loops }: Subject): Effect.Effect<readonly [Loop, ...Loop[]], LoopError> => {
  const current = new Set(plan?.tasks.map((task) => plan.links.get(task.id)?.loop))
  const ownWork = (loop: Loop): boolean =>
    !plan || plan.passed.includes(loop.id) || (current.has(loop.id) && loop.ending?.reason === "goal-met")
  const [first, ...others] = [...loops.values()].filter(ownWork)
  const all = first ? [first, ...others] : []
  const unmet = all.filter((loop) => loop.ending?.reason !== "goal-met")
  if ((plan && openTasks(plan, loops).length > 0) || !unmet.every(awaitsApproval))
    return refusal(
      [
        `${id} has not ended goal-met, so there is nothing to propose yet.`,
        `${id}이(가) 아직 목표를 달성하지 않아 제안할 것이 없습니다.`,
      ],
      [
        `\`${commandLine("status", id)}\` says how to go on.`,
        `이어 가는 방법은 \`${commandLine("status", id)}\`에 나옵니다.`,
      ],
    )
  if (unmet.length > 0)
    return refusal(
      [`${id} awaits your approval.`, `${id}이(가) 승인을 기다리고 있습니다.`],
      [
        `See the changes with \`${commandLine("status", id)}\`, and accept them with \`${commandLine("approve", id)}\`.`,
        `\`${commandLine("status", id)}\`로 변경을 보고 \`${commandLine("approve", id)}\`로 승인하세요.`,
      ],
    )
  if (!first) return nothingToPropose(id, "HEAD")
  if (first.origin.git) return Effect.succeed([first, ...others])
  return refusal(
    [`${id} ran outside git, so it has no branch.`, `${id}은(는) git 밖에서 실행되어 브랜치가 없습니다.`],
    ["Its work is in the folder. Commit it yourself.", "작업 결과는 폴더에 있습니다. 직접 커밋하세요."],
  )
}

/** The base's present tip. A loop that began on a detached HEAD has only that commit. */
export const baseOf = Effect.fnUntraced(function* ({
  id,
  project,
  origin,
}: Loop): Program<{ name: string; tip: string }> {
  const name = origin.branch ?? origin.commit?.slice(0, 12) ?? "HEAD"
  const tip = (yield* tipOf(project, name)) || (yield* commitAt(project, name))
  if (tip) return { name, tip }
  return yield* refusal(
    [
      `${id} began on ${name}, which is gone or has no commit.`,
      `${id}의 기준 브랜치 ${name}이(가) 없거나 커밋이 없습니다.`,
    ],
    [
      `Make that branch where the work should go: git branch ${name} REF`,
      `작업을 올릴 위치에 그 브랜치를 만드세요: git branch ${name} REF`,
    ],
  )
})

export const PROPOSED = "proposed"

/** A branch that an earlier `propose` made, and that nobody has moved since, is made again. No other is ever replaced. */
export const branchFor = Effect.fnUntraced(function* (
  { id, project }: Subject,
  asked: string | undefined,
  title: string,
  base: string,
): Program<{ name: string; replaces: boolean }> {
  if (asked !== undefined && !(yield* isBranchName(project, asked)))
    return yield* new UsageError({
      message: `--branch "${asked}" is not a name that git accepts.`,
      remedy: "Give one such as count-quantities.",
      ko: {
        message: `--branch "${asked}"은(는) git이 받는 이름이 아닙니다.`,
        remedy: "count-quantities 같은 이름을 주세요.",
      },
    })
  const { commit } = yield* keptAs(project, id, PROPOSED)
  const own = commit ? (yield* branchNames(project, commit)).filter((name) => name !== base) : []
  const others = (yield* branchNames(project)).filter((name) => !own.includes(name))
  const name = asked ?? branchNameFor(title, others)
  if (!clashes(name, others)) return { name, replaces: own.includes(name) }
  return yield* refusal(
    [`The branch name ${name} is taken.`, `${name} 브랜치 이름은 이미 쓰이고 있습니다.`],
    ["Give another --branch, or delete that branch first.", "다른 --branch를 주거나 그 브랜치를 먼저 지우세요."],
  )
})
