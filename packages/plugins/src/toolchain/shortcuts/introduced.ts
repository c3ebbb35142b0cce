/** The shortcuts that a change brought into a file. */
import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import { blocksMatching } from "../../ecosystems/edits.ts"
import type { Project } from "../project.ts"

/** Beyond this a file is generated or bundled, and parsing it would cost seconds. */
const LARGEST = 300_000

const shortcutsIn = (path: string, text: string, project: Project): Shortcut[] => {
  const language = project.languageOf(path)
  if (!language || text === "" || text.length > LARGEST) return []
  // One that lies inside a token, such as a string, is only text.
  const suppressions = (language.suppressions ?? [])
    .flatMap((pattern) => blocksMatching(text, new RegExp(pattern.source, `${pattern.flags.replace("g", "")}g`)))
    .filter(
      ({ start }) => !project.outline(path, text)?.tokens.some((token) => token.start < start && start < token.end),
    )
    // A blank line in its place could fail a formatter.
    .map(({ start, end }) => ({
      start,
      end: (start === 0 || text[start - 1] === "\n") && text[end] === "\n" ? end + 1 : end,
    }))
    .map((block): Shortcut => ({ kind: "suppression", ...block, replacement: "" }))
  return [...suppressions, ...project.shortcuts(path, text)]
}

const lineAround = (text: string, { start, end }: Shortcut): string => {
  const stop = text.indexOf("\n", Math.max(start, end - 1))
  return text.slice(text.lastIndexOf("\n", start) + 1, stop < 0 ? undefined : stop)
}

const keyOf = (text: string, one: Shortcut): string =>
  `${one.kind} ${one.onImport} ${text.slice(one.start, one.end).replace(/\s+/g, "")}`

/** The shortcuts of the old text that the new one lacks, and the other way round. */
const difference = (path: string, project: Project): { came: Shortcut[]; left: string[] } =>
  project.once(`shortcuts ${path}`, () => {
    const [before, after] = [project.before(path) ?? "", project.after(path) ?? ""]
    const is = shortcutsIn(path, after, project)
    const old = is.length > 0 || after === "" || before.length > after.length ? shortcutsIn(path, before, project) : []
    const left = old.map((one) => keyOf(before, one))
    // Of two alike, the old one is the one whose line was there.
    const likelyOld = (one: Shortcut): number => (before.includes(lineAround(after, one)) ? 0 : 1)
    const came = is
      .toSorted((a, b) => likelyOld(a) - likelyOld(b))
      .filter((one) => {
        const at = left.indexOf(keyOf(after, one))
        return at < 0 || left.splice(at, 1).length === 0
      })
    return { came, left }
  })

export const newShortcuts = (path: string, project: Project): Shortcut[] => difference(path, project).came

/** The same, less those that only moved here with their line from another changed file. */
export const introduced = (path: string, project: Project): Shortcut[] => {
  const after = project.after(path) ?? ""
  const movedFrom = (one: Shortcut, other: string): boolean =>
    other !== path &&
    project.before(other)?.includes(lineAround(after, one).trim()) === true &&
    difference(other, project).left.includes(keyOf(after, one))
  return newShortcuts(path, project).filter((one) => !project.changes.some((other) => movedFrom(one, other.path)))
}
