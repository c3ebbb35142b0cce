/** A change that awaits approval, as it is stored. Like a finding, it is put into words when it is shown. */
import * as Schema from "effect/Schema"
import { Approval, ApprovalItem } from "../../plugin/approval.ts"
import type { Lang } from "../../plugin/exec.ts"
import { Finding } from "./finding.ts"
import { textOf } from "./show.ts"

/** Store format 2 holds the words themselves. */
const Sentence = Schema.Union([Finding, Schema.String])

export const Item = Schema.Struct({ ...ApprovalItem.fields, text: Sentence, group: Schema.NullOr(Sentence) })
export type Item = typeof Item.Type

export const StoredApproval = Schema.Struct({ ...Approval.fields, items: Schema.Array(Item) })
export type StoredApproval = typeof StoredApproval.Type

export const itemIn = (item: Item, lang: Lang): ApprovalItem => {
  const worded = (sentence: Item["text"]): string => (typeof sentence === "string" ? sentence : textOf(sentence, lang))
  return { ...item, text: worded(item.text), group: item.group && worded(item.group) }
}

export const approvalIn = (approval: StoredApproval | null, lang: Lang): Approval | null =>
  approval && { ...approval, items: approval.items.map((item) => itemIn(item, lang)) }
