/** A form for each thing that the person can do. */
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import type { Choice } from "@hermes-loop/core/plugin/live.ts"
import { liveWords } from "../../words/reports/live.ts"
import { quote } from "../offers.ts"

interface Form extends Pick<Choice, "name" | "shown"> {
  readonly label: string
  /** The label of its note, if it takes one. */
  readonly asks: string | undefined
  /** What going on would grant, as the flags of `resume`. */
  readonly grants: string
  readonly remark: string | undefined
  readonly isMain: boolean
}

const isStop = ({ name }: Form): boolean => name === "stop" || name === "stop-later"

export const formsOf = (choices: readonly Choice[], lang: Lang): { readonly forms: Form[]; readonly stops: Form[] } => {
  const words = liveWords(lang)
  const notes: Partial<Record<Choice["name"], string>> = words.notes
  const all = choices.map(
    ({ name, shown, flags }, index): Form => ({
      name,
      shown,
      label: words.choices[name],
      asks: notes[name],
      grants: flags.map(quote).join(" "),
      remark: name === "approve" ? words.approves : undefined,
      isMain: index === 0,
    }),
  )
  return { forms: all.filter((form) => !isStop(form)), stops: all.filter(isStop) }
}
