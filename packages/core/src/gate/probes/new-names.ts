/** A test that uses a name which the starting code lacks fails there whatever it asserts, so that failure shows nothing. */
import { posix } from "node:path"
import type { Syntax } from "../../plugin/syntax.ts"
import { type CodeFile, type CodeFunction, LONGEST_FILE } from "../observe/change.ts"
import { wordsIn } from "../test-changes/tokens.ts"
import { changedValues, linesOf } from "./breaks.ts"

/** A constructor is called by the name of its type. A sign at the end, as in `empty?`, is no part of a word. */
const calledAs = ({ name }: { readonly name: string }): string =>
  name
    .replace(/[?!=]$/, "")
    .split(".")
    .findLast((part) => !/^(constructor|__\w+__)$/.test(part)) ?? name

/** With no syntax to go by: what is called or defined with parentheses, or stands alone after a keyword. */
const seeminglyDeclared = (text: string): string[] =>
  [...text.matchAll(/\b(\w+)\(|^[ \t]*\w+ +(?:\w+\.)?(\w+)[ \t{]*$/gm)].map(
    ([, called, named]) => called ?? named ?? "",
  )

/** The words on the lines that these files gained. */
export const addedWords = (files: readonly CodeFile[]): Set<string> =>
  new Set(
    wordsIn(
      files
        .flatMap(({ before, after }) => [...new Set(linesOf(after)).difference(new Set(linesOf(before)))])
        .join("\n"),
    ),
  )

/** Whether one of the words is a new function, or one that is called in another way now. */
export const namesNewFunction = (functions: readonly CodeFunction[], words: ReadonlySet<string>): boolean =>
  functions.some((one) => (one.state === "new" || one.hasNewSignature) && words.has(calledAs(one)))

/** Whether one of the words is the name of this new module, or one that the file did not declare before. */
export const namesNewDeclaration = (syntax: Syntax, file: CodeFile, words: ReadonlySet<string>): boolean => {
  if (file.before === "" && words.has(posix.parse(file.path).name)) return true
  const arrived = new Set(wordsIn(file.after)).difference(new Set(wordsIn(file.before))).intersection(words)
  if (arrived.size === 0) return false
  const outline = file.after.length > LONGEST_FILE ? undefined : syntax(file.path, file.after)
  const declared = outline
    ? [
        ...outline.functions.map(calledAs),
        ...changedValues(file, outline).flatMap(({ kind, text }) => (kind === "name" ? text : [])),
      ]
    : seeminglyDeclared(file.after)
  return declared.some((name) => arrived.has(name))
}
