/** What a change did to the product code, file by file and function by function. */
import * as Effect from "effect/Effect"
import { pairByKeys } from "../../domain/pairing.ts"
import type { DeclaredFunction, Span, Syntax } from "../../plugin/syntax.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { once } from "../once.ts"
import type { Submission } from "../rule.ts"

/** A function of the new code. It holds no syntax tree, since a change may have thousands of files. */
export interface CodeFunction {
  /** Its file and position, which no other function has. */
  readonly id: string
  readonly file: string
  readonly name: string
  readonly span: Span
  readonly state: "new" | "edited" | "unchanged"
  /** For an edited function: its parameters or its types changed, so a call may not fit the starting code. */
  readonly hasNewSignature?: boolean
  /** For a changed function: nothing that it does could be observed, as when it is empty or only logs. */
  readonly isIdle?: boolean
}

export interface CodeFile {
  readonly path: string
  /** Empty where the file does not exist. */
  readonly before: string
  readonly after: string
}

export interface CodeChange {
  /** The changed files that are not just tests or settings. One that only moved is left out. */
  readonly files: readonly CodeFile[]
  /** The new and the edited functions. One that only moved, or was only renamed or formatted, is left out. */
  readonly functions: readonly CodeFunction[]
}

/** A longer file is generated or bundled, and takes seconds to read. */
export const LONGEST_FILE = 400_000

/** The changed tests and settings, with any new file that a runner found tests in, whatever its name. */
export const changedHarness = ({ candidate, now }: Pick<Submission, "candidate" | "now">): HarnessChange[] => {
  const known = candidate.comparison.harness()
  const sorted = new Set(known.map(({ path }) => path))
  const reported = new Set(now.outcomes.flatMap(({ evidence }) => evidence.tests?.map(({ file }) => file) ?? []))
  const unnamed = candidate.comparison.changes
    .filter(({ path, kind }) => kind === "added" && reported.has(path) && !sorted.has(path))
    .map(({ path }): HarnessChange => ({ path, role: "test" }))
  return [...known.filter(({ unsure }) => !unsure), ...unnamed]
}

/** Of those, the files that hold no product code. */
export const judgingFiles = (claim: Submission): Set<string> =>
  new Set(changedHarness(claim).flatMap(({ path, mixed }) => (mixed ? [] : path)))

/** The functions of a file that are not tests. */
export const declaredIn = (outline: Syntax, path: string, text: string): DeclaredFunction[] => {
  if (text === "" || text.length > LONGEST_FILE) return []
  return outline(path, text)?.functions.filter(({ forTests }) => !forTests) ?? []
}

export const functionAt = (file: string, declared: DeclaredFunction, state: CodeFunction["state"]): CodeFunction => {
  const { name, start, end, line, endLine } = declared
  return { id: `${file}:${start}`, file, name, span: { start, end, line, endLine }, state }
}

/** One side of a function that differs between the start and now. */
interface Version {
  readonly located: CodeFunction
  readonly signature: string
  readonly bodyForm: string
}

/** Reading a function's tokens takes most of the time, so it is done only where there is something to compare with. */
const versionOf = (file: string, declared: DeclaredFunction, isCompared: boolean): Version => {
  const located = { ...functionAt(file, declared, "new"), isIdle: declared.mutations.length === 0 }
  if (!isCompared) return { located, signature: "", bodyForm: "" }
  const { text, start, body } = declared
  const signature = text.slice(0, body.start - start).replace(/,?\s*\)|[\s("']/g, "")
  return { located, signature, bodyForm: body.form }
}

export interface Versions {
  readonly before: readonly Version[]
  readonly after: readonly Version[]
}

/** The functions of one file that do not read the same on both sides. `mayHaveMoved`: some left another file. */
export const versionsIn = (outline: Syntax, { path, before, after }: CodeFile, mayHaveMoved = true): Versions => {
  const was = declaredIn(outline, path, before)
  const is = declaredIn(outline, path, after)
  const keyOf = ({ name, text }: DeclaredFunction): string => `${name}\0${text}`
  const same = new Set(was.map(keyOf)).intersection(new Set(is.map(keyOf)))
  const differing = (all: readonly DeclaredFunction[]): Version[] =>
    all.filter((one) => !same.has(keyOf(one))).map((one) => versionOf(path, one, mayHaveMoved))
  return { before: differing(was), after: differing(is) }
}

const namesOf = (versions: readonly Version[]): Set<string> => new Set(versions.map(({ located }) => located.name))

const lostFunction = ({ before, after }: Versions): boolean => !namesOf(before).isSubsetOf(namesOf(after))

/** The ways to tell which starting function a new one continues, the surest first. */
const PAIRINGS: readonly ((version: Version) => string)[] = [
  ({ located, signature, bodyForm }) => `${located.file}\0${located.name}\0${signature}\0${bodyForm}`,
  ({ located }) => `${located.file}\0${located.name}`,
  ({ located, bodyForm }) => `${located.name}\0${bodyForm}`,
  ({ bodyForm }) => bodyForm,
  ({ located }) => located.name,
]

/** Each starting function is continued by one at most, so a moved function does not hide a new namesake. */
export const changedFunctions = (versions: readonly Versions[]): CodeFunction[] => {
  const after = versions.flatMap((one) => one.after)
  const origins = pairByKeys(
    after,
    versions.flatMap((one) => one.before),
    PAIRINGS,
  )
  return after.flatMap((version): CodeFunction | [] => {
    const origin = origins.get(version)
    if (!origin) return version.located
    const { signature, bodyForm, located } = origin
    const isInPlace = located.file === version.located.file && located.name === version.located.name
    if (bodyForm === version.bodyForm && (!isInPlace || signature === version.signature)) return []
    return { ...version.located, state: "edited", hasNewSignature: signature !== version.signature }
  })
}

/** Reading a file is synchronous, so this stops now and then to let a signal in. */
export const eachFile = Effect.fnUntraced(function* <File, A>(
  files: readonly File[],
  read: (file: File) => A,
): Effect.fn.Return<A[]> {
  const answers: A[] = []
  let pausedAt = performance.now()
  for (const file of files) {
    answers.push(read(file))
    if (performance.now() - pausedAt < 50) continue
    yield* Effect.sleep(1)
    pausedAt = performance.now()
  }
  return answers
})

const read = Effect.fnUntraced(function* (claim: Submission): Effect.fn.Return<CodeChange, never, Toolchain> {
  const { outline } = yield* Toolchain
  const { comparison } = claim.candidate
  const judging = judgingFiles(claim)
  const changes = comparison.changes.filter(({ path }) => !judging.has(path))
  const deleted = Map.groupBy(
    changes.filter(({ kind }) => kind === "deleted"),
    ({ before }) => before.oid,
  )
  const moved = new Set(
    changes.flatMap((change) => {
      const origin = change.kind === "added" ? deleted.get(change.after.oid)?.pop() : undefined
      return origin ? [origin, change] : []
    }),
  )
  const files = changes
    .filter((change) => !moved.has(change))
    .map(({ path }) => ({ path, before: comparison.before(path) ?? "", after: comparison.after(path) ?? "" }))
  const { starting = [], added = [] } = Object.groupBy(files, ({ before }) => (before === "" ? "added" : "starting"))
  const inStarting = yield* eachFile(starting, (file) => versionsIn(outline, file))
  const mayHaveMoved = inStarting.some(lostFunction)
  const inAdded = yield* eachFile(added, (file) => versionsIn(outline, file, mayHaveMoved))
  return { files, functions: changedFunctions([...inStarting, ...inAdded]) }
})

export const codeChange = once("changed code", read)

/** Without the type or the function that it belongs to. */
export const ownNameOf = ({ name }: Pick<DeclaredFunction, "name">): string => name.slice(name.lastIndexOf(".") + 1)
