/** What the change added to the product code or edited in it, function by function. */
import { posix } from "node:path"
import type { DeclaredFunction, Outline, Span, Syntax, Token } from "../../plugin/syntax.ts"
import { newHarness } from "../old-code.ts"
import type { Submission } from "../rule.ts"
import { calledAs, linesOf, swapsOf, type Target, targetOf, within, wordsIn } from "./targets.ts"

export interface ChangedCode {
  readonly functions: readonly Target[]
  /** For each file, the changed values outside its functions, such as a constant or a table. */
  readonly values: readonly Target[]
  /** What the starting code had no name for. A test that uses one fails there whatever it asserts. */
  readonly newNames: ReadonlySet<string>
}

const MOST = { files: 300, characters: 400_000 } as const

const signatureOf = ({ form, body }: DeclaredFunction): string => form.slice(0, form.length - body.form.length)

const arityOf = (signature: string): number => (signature.includes("( )") ? 0 : signature.split(" , ").length)

/** The words that are new to a signature. With another number of parameters, no call of the function is as it was. */
const newIn = (declared: DeclaredFunction, namesakes: readonly DeclaredFunction[]): string[] => {
  const [signature, starting] = [signatureOf(declared), namesakes.map(signatureOf)]
  if (!starting.map(arityOf).includes(arityOf(signature))) return [calledAs(declared)]
  return [...wordsIn(signature).difference(wordsIn(starting.join(" ")))]
}

const outside = ({ tokens, functions, tests, imports }: Outline): Token[] => {
  const spans = [...functions, ...tests, ...imports]
  return tokens.filter((token) => !spans.some((span) => within(span, token)))
}

/** With no syntax to go by: what is called or defined with parentheses, or stands alone after a keyword. */
const seeminglyDeclared = (text: string): string[] =>
  [...text.matchAll(/(\w+)\(|^\s*\w+ +(?:\w+\.)?(\w+)[\s{]*$/gm)].map(([, called, named]) => called ?? named ?? "")

export const changedCode = (at: Submission, outlineOf: Syntax | undefined): ChangedCode => {
  const { comparison } = at.candidate
  const judging = new Set(newHarness(at).flatMap(({ path, mixed }) => (mixed ? [] : path)))
  const read = (path: string, text = ""): Outline | undefined =>
    text.length > MOST.characters ? undefined : outlineOf?.(path, text)
  const files = comparison.changes
    .filter(({ path }) => !judging.has(path))
    .slice(0, MOST.files)
    .map(({ path: file, kind }) => {
      const [before = "", text = ""] = [comparison.before(file), comparison.after(file)]
      return { file, kind, before, text, old: read(file, before), outline: read(file, text) }
    })
  // Code that only moved, to another file or under another name, is not changed code.
  const gone = files.flatMap(({ old, outline }) => {
    const staying = new Set(outline?.functions.map(({ name }) => name))
    return old?.functions.filter(({ name }) => !staying.has(name)) ?? []
  })
  const startingLines = new Set(files.flatMap(({ before }) => linesOf(before)))
  const [functions, values, newNames]: [Target[], Target[], string[]] = [[], [], []]

  for (const { file, kind, before, text, old, outline } of files) {
    const known = wordsIn(before)
    if (kind === "added") newNames.push(posix.parse(file).name)
    if (!outline) {
      newNames.push(...new Set(seeminglyDeclared(text)).difference(known))
      continue
    }
    const lines = linesOf(text)
    const isChanged = ({ line }: Span): boolean => !startingLines.has(lines[line - 1] ?? "")
    for (const declared of outline.functions.filter(({ forTests }) => !forTests)) {
      const namesakes = old?.functions.filter(({ name }) => name === declared.name) ?? []
      if (namesakes.some((one) => one.text === declared.text)) continue
      newNames.push(...newIn(declared, namesakes))
      if (namesakes.some(({ form }) => form === declared.form)) continue
      const left = namesakes.length > 0 ? [] : gone
      if (left.some(({ body }) => body.form === declared.body.form)) continue
      const isEdited = namesakes.length > 0 || left.some((one) => calledAs(one) === calledAs(declared))
      const source = { file, text, outline }
      functions.push(isEdited ? targetOf(source, declared, "edited", isChanged) : targetOf(source, declared, "new"))
    }
    const tokens = outside(outline).filter(isChanged)
    newNames.push(...tokens.flatMap((token) => (token.kind === "name" && !known.has(token.text) ? token.text : [])))
    const finer = swapsOf(text, tokens)
    if (finer[0])
      values.push({
        file,
        text,
        name: posix.basename(file),
        span: finer[0],
        state: "edited",
        whole: [],
        spares: [],
        finer,
      })
  }
  return { functions, values, newNames: new Set(newNames) }
}
