import type { ChangeSet } from "@hermes-loop/core/plugin/change-set.ts"
import type { Languages } from "./languages.ts"

export type Change = ChangeSet["changes"][number]

/** A change, with all that the ecosystems know. */
export interface Project extends ChangeSet, Languages {
  /** Works an answer out once for each key. */
  readonly once: <A>(key: string, work: () => A) => A
}

export const projectOf = (changes: ChangeSet, languages: Languages): Project => {
  const known = new Map<string, unknown>()
  const once = <A>(key: string, work: () => A): A => (known.has(key) ? known : known.set(key, work())).get(key) as A
  return { ...changes, ...languages, once }
}

export const looksLikeTest = (path: string, project: Project): boolean =>
  project.isTestFile(path) || project.isTestSupport(path) || (project.testFiles.has(path) && !project.isCompiled(path))
