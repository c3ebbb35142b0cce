import type { Finding } from "@hermes-loop/core/plugin/source.ts"

/** Some messages quote a line or a column, which moves with the code. */
const wording = ({ message, severity }: Finding): string =>
  `${severity} ${message.replace(/\b(lines?|col(?:umn)?) \d+|:\d+:\d+/gi, "$1")}`

/** Pairs each finding with one old finding of the same key at most, and gives those of each side that are left. */
const unpaired = (old: readonly Finding[], now: readonly Finding[], key: (finding: Finding) => string) => {
  const waiting = Map.groupBy(old, key)
  const left = now.filter((finding) => waiting.get(key(finding))?.pop() === undefined)
  return { old: [...waiting.values()].flat(), now: left }
}

export interface Changes {
  readonly files: readonly string[]
  readonly lines: Readonly<Record<string, readonly number[]>>
}

/** The findings that the baseline lacks. One that moved, within its file or between two changed files, is not new. */
export const newFindings = (baseline: readonly Finding[], now: readonly Finding[], changes: Changes): Finding[] => {
  const changedFiles = new Set(changes.files)
  const changedLines = new Map(Object.entries(changes.lines).map(([file, lines]) => [file, new Set(lines)]))
  const onChangedLine = ({ file = "", line = 0 }: Finding): number => Number(changedLines.get(file)?.has(line) ?? false)
  // Of findings that read the same, those on untouched lines are the old ones.
  const oldestFirst = now.toSorted((a, b) => onChangedLine(a) - onChangedLine(b))
  const inPlace = unpaired(baseline, oldestFirst, (finding) => `${finding.file}\0${wording(finding)}`)
  const moved = (finding: Finding): string =>
    `${changedFiles.has(finding.file ?? "") ? "" : finding.file}\0${wording(finding)}`
  return unpaired(inPlace.old, inPlace.now, moved).now
}
