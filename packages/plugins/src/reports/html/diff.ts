/** The diff against the start, by file. Tests, configuration and flagged files get room first. */
import type { FileDiff, ReportView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../../words/reports/index.ts"
import { bunDiff, type Hunk } from "../bun-diff.ts"
import { iterationsByFile } from "../evidence.ts"
import { number, shortHash, sum } from "../figures.ts"
import type { Room } from "./room.ts"

const MARKUP_PER_FILE = 200
const MARKUP_PER_LINE = 40
/** A diff of at most these many changed lines starts unfolded. */
const SMALL = 200
const MAX_COMMITS = 500

export interface Line {
  readonly kind: "add" | "del" | "same" | "hunk"
  /** In the new file, or for a removed line in the old one. */
  readonly n: number | null
  readonly text: string
  /** The element of a line that something points to, which is marked. */
  readonly anchor?: string
}

interface File extends Pick<FileDiff, "path" | "oldPath" | "role"> {
  readonly anchor: string
  readonly note: string
  readonly added: string | null
  readonly removed: string | null
  readonly lines: readonly Line[]
  readonly open: boolean
  /** On paper it is unfolded. */
  readonly printed: boolean
  readonly cut: boolean
}

export interface Diff {
  readonly groups: readonly { readonly label: string; readonly files: readonly File[] }[]
  /** The element of each listed file, by path, and of each line that something points to, by `path:line`. */
  readonly anchors: ReadonlyMap<string, string>
  readonly commits: ReportView["commits"]
  readonly commitsLabel: string
  readonly commitsLeftOut: string | null
  readonly leftOut: readonly string[]
}

const hunkLines = ({ oldStart, oldLines, newStart, newLines, lines }: Hunk): Line[] => {
  let [before, after] = [oldStart, newStart]
  return [
    { kind: "hunk", n: null, text: `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@` },
    ...lines.map((text): Line => {
      if (text.startsWith("\\")) return { kind: "hunk", n: null, text }
      if (text.startsWith("+")) return { kind: "add", n: after++, text }
      if (text.startsWith("-")) return { kind: "del", n: before++, text }
      before++
      return { kind: "same", n: after++, text }
    }),
  ]
}

export const patchLines = (patch: string): Line[] => {
  try {
    return bunDiff.parsePatch(patch).flatMap(({ hunks }) => hunks.flatMap(hunkLines))
  } catch {
    // Masking a key of many lines leaves a hunk shorter than its header says. It is still worth reading.
    return patch
      .split("\n")
      .map((text) => ({ kind: text[0] === "+" ? "add" : text[0] === "-" ? "del" : "same", n: null, text }))
  }
}

const anchorsOf = ({ path, anchor, lines }: File): [string, string][] => [
  [path, anchor],
  ...lines.flatMap((line): [string, string][] => (line.anchor ? [[`${path}:${line.n}`, line.anchor]] : [])),
]

export const diff = (loop: ReportView, words: Words, listFits: Room, patchFits: Room): Diff => {
  const say = words.diff
  const flagged = new Set([...loop.review, ...loop.attention].map((item) => item.file))
  const pointedTo = new Set(
    [...loop.review, ...loop.attention, ...loop.probes].map(({ file, line }) => `${file}:${line}`),
  )
  const iterations = iterationsByFile(loop)
  const rank = ({ role, path }: FileDiff): number => (role !== "code" ? 0 : flagged.has(path) ? 1 : 2)
  const small = sum(loop.diff, (file) => file.added + file.removed) <= SMALL

  const show = ({ path, oldPath, role, change, added, removed, patch, omitted }: FileDiff, index: number): File => {
    const anchor = `file-${index + 1}`
    const lines = (patch ? patchLines(patch) : []).map((line) =>
      line.kind !== "del" && line.n !== null && pointedTo.has(`${path}:${line.n}`)
        ? { ...line, anchor: `line-${index + 1}-${line.n}` }
        : line,
    )
    const made = iterations.get(path)
    const why = omitted ?? (patchFits((patch?.length ?? 0) + lines.length * MARKUP_PER_LINE) ? null : "budget")
    return {
      path,
      oldPath,
      role,
      anchor,
      note: [change !== "modified" && say.change[change], why && say.omitted[why], made && words.inIterations(made)]
        .filter(Boolean)
        .join(" · "),
      added: added > 0 ? `+${number(added)}` : null,
      removed: removed > 0 ? `−${number(removed)}` : null,
      lines: why ? [] : lines,
      open: small || (flagged.has(path) && lines.length <= SMALL),
      printed: role !== "code" || flagged.has(path),
      cut: why === "budget",
    }
  }
  const files = loop.diff
    .toSorted((a, b) => rank(a) - rank(b))
    .filter(({ path, oldPath }) => listFits(path.length + (oldPath?.length ?? 0) + MARKUP_PER_FILE))
    .map(show)

  const cut = files.filter((file) => file.cut).length
  const unlisted = loop.diff.length - files.length
  return {
    groups: (["test", "config", "code"] as const)
      .map((role) => ({ label: say.roles[role], files: files.filter((file) => file.role === role) }))
      .filter((group) => group.files.length > 0),
    anchors: new Map(files.flatMap(anchorsOf)),
    commits: loop.commits.slice(0, MAX_COMMITS).map(({ hash, subject }) => ({ hash: shortHash(hash), subject })),
    commitsLabel: say.commits(loop.commits.length),
    commitsLeftOut: loop.commits.length > MAX_COMMITS ? words.leftOut(loop.commits.length - MAX_COMMITS) : null,
    leftOut: [...(cut > 0 ? [say.patchesLeftOut(cut)] : []), ...(unlisted > 0 ? [say.filesLeftOut(unlisted)] : [])],
  }
}
