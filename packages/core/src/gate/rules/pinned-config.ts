/** The config and its plugins are as they were when the loop began. */
import * as Effect from "effect/Effect"
import { inFiles, note, refusal } from "../../domain/findings/finding.ts"
import type { Item } from "../../domain/findings/item.ts"
import { folderOf } from "../../domain/loop.ts"
import { brokenPins } from "../../plugin/pins.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"
import { fileItem } from "../test-changes/items.ts"

interface Facts {
  readonly files: readonly string[]
  /** With no agent to send it back to: the same changes, as questions for the person. */
  readonly items?: readonly Item[]
}

const observe = (submission: Submission): Effect.Effect<Facts> =>
  Effect.sync(() => {
    const { loop, comparison } = submission.candidate
    // A worktree lacks what the project has not committed, so only its own changes count.
    const files = brokenPins(loop.contract.pinned, folderOf(loop)).filter(
      (path) => !loop.worktree || comparison.changeTo(path),
    )
    if (submission.hasAgent || !files.every(comparison.changeTo)) return { files }
    const items = files.map((path) =>
      fileItem(submission, { path }, { kind: "changed-config", text: note("config-awaits-approval", { file: path }) }),
    )
    return { files, items }
  })

export const judge = ({ files, items }: Facts): Ruling => {
  if (files.length === 0) return {}
  if (items) return { items }
  return { findings: [refusal("config-changed", { files }, { subjects: inFiles(files), flags: ["--reload-config"] })] }
}

export const pinnedConfig: Rule = rule({ name: "pinned-config", always: true, observe, judge })
