/** What a task's agent is told of its plan. */

import { branchOf, type Loop } from "../../domain/loop.ts"
import { byteLength, clip, fitting, indent } from "../../domain/text.ts"
import { planWords } from "../../words/plan.ts"
import type { PlanTask } from "./events.ts"
import type { Plan } from "./plan.ts"
import { placeOf } from "./standing.ts"

export interface Earlier {
  readonly title: string
  readonly actions: readonly string[]
  readonly notes: string
}

const BYTES = { plan: 64 * 1024, earlier: 16 * 1024, actions: 600, notes: 3000 } as const

/** `earlier` has the latest task first. `lastTry` is a loop of this task that stopped, and that others have overtaken. */
export const briefingFor = (plan: Plan, task: PlanTask, earlier: readonly Earlier[], lastTry?: Loop): string => {
  const say = planWords(plan.lang).briefing
  const titles = (): string => plan.tasks.map(({ title }, index) => `${index + 1}. ${clip(title, 120)}`).join("\n")
  const whole = byteLength(plan.text) <= BYTES.plan ? plan.text : `${say.tooLong(plan.source)}\n${titles()}`
  const told = earlier.map(({ title, actions, notes }) => {
    const did = `- ${title}: ${clip(actions.join("; "), BYTES.actions)}`
    return notes.trim() ? `${did}\n${indent(`${say.noted}: ${clip(notes.trim(), BYTES.notes)}`)}` : did
  })
  return [
    say.heading,
    say.yours(placeOf(plan, task), plan.tasks.length, task.title),
    ...(task.manual.length > 0 ? [say.manual(clip(task.manual.join("; "), BYTES.notes))] : []),
    ...(lastTry ? [say.lastTry(branchOf(lastTry), clip(lastTry.ending?.detail ?? "", BYTES.notes))] : []),
    // Quoted, so that the plan's headings are not taken for the prompt's.
    indent(clip(whole, BYTES.plan), "> "),
    ...(told.length > 0 ? [say.earlier, fitting(told, BYTES.earlier).join("\n")] : []),
  ].join("\n\n")
}
