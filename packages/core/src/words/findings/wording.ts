/** How one kind of finding is put into words. A kind and its data are stored, so a released one keeps its shape. */
import type { Lang } from "../../plugin/exec.ts"

type Sentences<Data> = Readonly<Record<Lang, (data: Data) => string>>

/** `en` and `ko` say what was found. Both the agent and the person read that. */
export interface Wording<Data> extends Sentences<Data> {
  /** What the agent is to do about a refusal. The person is not shown this. */
  readonly order?: Sentences<Data>
  /** The agent may also keep the change and give a reason, which puts it to the person. */
  readonly explainable?: boolean
  /** Its `kind` among the attention items of a loop's JSON. By default that is `not-verified`. */
  readonly label?: string | ((data: Data) => string)
}

export type Names = readonly string[]

export const wording = <Data extends object = Record<string, never>>(entry: Wording<Data>): Wording<Data> => entry
