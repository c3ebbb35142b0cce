/** A package's checks say nothing about the rest of the repository, so edits there are pointed out. */
import * as Effect from "effect/Effect"
import { attention, inFiles } from "../../domain/findings/finding.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"

interface Facts {
  /** The package that the loop is about, if it is about one. */
  readonly folder: string | null
  /** The changed files, less lockfiles: a workspace has one at its top, which a package's new dependency changes. */
  readonly changed: readonly string[]
}

const observe = ({ candidate }: Submission): Effect.Effect<Facts, never, Toolchain> =>
  Effect.map(Toolchain, ({ isLockfile }) => ({
    folder: candidate.loop.contract.package,
    changed: candidate.comparison.changes.map(({ path }) => path).filter((path) => !isLockfile(path)),
  }))

export const judge = ({ folder, changed }: Facts): Ruling => {
  const files = changed.filter((path) => !path.startsWith(`${folder}/`))
  if (folder === null || files.length === 0) return {}
  return { findings: [attention("outside-package", { folder, files }, { subjects: inFiles(files.slice(0, 1)) })] }
}

export const outsidePackage: Rule = rule({ name: "outside-package", observe, judge })
