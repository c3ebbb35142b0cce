/** Judges one shell line: for an agent that asks, and to tell which denials an `--allow` would mend. */
import { existsSync } from "node:fs"
import { resolve } from "node:path"
import type { AgentResult } from "@hermes-loop/core/plugin/agent.ts"
import { nodesIn, parseShell, type ShellCommand, shellTree } from "../../ecosystems/shell/parse.ts"
import { FILE_COMMANDS, type Grant, grantsIn, grantsOf, type Limits, viewersOf } from "../grants.ts"
import {
  gitSubcommand,
  installsDependencies,
  lineIn,
  operandsOf,
  readsGit,
  runsOwnProgram,
  startedBy,
  type Words,
} from "./commands.ts"
import { holdsHistory, isGuarded, isInProject, mayWrite } from "./paths.ts"

/** Only what is `ungranted` is worth an `--allow`. */
export type Ruling = "allowed" | "ungranted" | "forbidden"

interface Scene {
  readonly limits: Limits
  readonly grants: readonly Grant[]
  /** The checks, and what the person allowed. */
  readonly asked: readonly Grant[]
  /** Every folder that the line may be in by now, since a `cd` may have failed. */
  readonly folders: string[]
}

const MOST_FOLDERS = 64
const REMOVALS = ["rm", "rmdir", "mv"]

const worstOf = (rulings: readonly Ruling[]): Ruling =>
  (["forbidden", "ungranted"] as const).find((ruling) => rulings.includes(ruling)) ?? "allowed"

const matches = (text: string, { command, rest }: Grant): boolean =>
  text === command || (rest !== "nothing" && text.startsWith(rest === "text" ? command : `${command} `))

/** A sandbox that protects the history stops what the text leaves in doubt. Without one, the doubt refuses. */
const passes = ({ limits, folders }: Scene, word: string | undefined, test: (path: string) => boolean): boolean => {
  const isBacked = limits.sandbox?.protectsHistory === true
  if (word === undefined) return isBacked && limits.permissions !== "read-only"
  const paths = folders.map((folder) => resolve(folder, word))
  if (word.startsWith("~") || paths.some((path) => isGuarded(limits, path))) return false
  return isBacked ? paths.some(test) : paths.every(test)
}

const isWritable = (scene: Scene, word: string | undefined): boolean =>
  /^\/dev\/(null|std)/.test(word ?? "") || passes(scene, word, (path) => mayWrite(scene.limits, path))

/** Also those of a whole subshell or loop. One that the person granted with its command is theirs to judge. */
const redirectsOutside = (scene: Scene, line: string, granted: readonly ShellCommand[]): boolean =>
  nodesIn(shellTree(line)).some((node) => {
    if (node.type !== "Redirect" || !node.operator.includes(">")) return false
    const { text = "$", value } = node.target ?? {}
    if (/^(\d|-)$/.test(text) || granted.some((one) => one.node.pos <= node.pos && node.end <= one.node.end))
      return false
    return !isWritable(scene, /[$`]/.test(text) ? undefined : value)
  })

const judgeFileCommand = (scene: Scene, words: Words): Ruling => {
  const { limits } = scene
  const [program = ""] = words
  const operands = words.slice(1).map((word) => word?.replace(/^--[\w-]+=/, ""))
  if (program === "cd") {
    const [target] = operands
    return target && target !== "-" && passes(scene, target, (path) => isInProject(limits, path))
      ? "allowed"
      : "forbidden"
  }
  const removed = REMOVALS.includes(program) ? operandsOf(words).slice(0, program === "mv" ? -1 : undefined) : []
  const sparesHistory = removed.every((word) => passes(scene, word, (path) => !holdsHistory(limits, path)))
  if (!sparesHistory || !operands.every((word) => isWritable(scene, word))) return "forbidden"
  return limits.permissions === "developer" ? "allowed" : "ungranted"
}

/** The paths in `git restore` or `git checkout -- `. Undefined for any other command. */
const restoredBy = (words: Words): Words | undefined => {
  if (words[0] !== "git") return undefined
  if (words[1] === "restore") return operandsOf(words.slice(1))
  return words[1] === "checkout" && words.includes("--") ? words.slice(words.indexOf("--") + 1) : undefined
}

/** A folder or a pattern would also take back what the person has not committed. */
const namesOneFile = ({ folders }: Scene, word: string | undefined): boolean =>
  word !== undefined && !/^:|[*?]/.test(word) && !folders.some((folder) => existsSync(`${resolve(folder, word)}/.`))

const ownFile = ({ limits, folders }: Scene, word: string): string | undefined =>
  folders
    .map((folder) => resolve(folder, word))
    .findLast((path) => isInProject(limits, path) && !/\/(node_modules|\.?venv)\//.test(path.slice(limits.cwd.length)))

/** `typed` are the ways in which the command was written, which a grant may match too. */
const judge = (scene: Scene, words: Words, typed: readonly string[] = []): Ruling => {
  const { limits } = scene
  const texts = [...typed, words.map((word) => word ?? "$unknown").join(" ")]
  const isIn = (grants: readonly Grant[]): boolean => grants.some((one) => texts.some((text) => matches(text, one)))
  if (gitSubcommand(words) === "push") return "forbidden"
  const reachesHistory = (word: string | undefined): boolean => word !== undefined && isGuarded(limits, word)
  if (REMOVALS.includes(words[0] ?? "") && words.some(reachesHistory)) return "forbidden"
  if (isIn(scene.asked)) return "allowed"
  if (gitSubcommand(words) === "commit") return "forbidden"
  if (FILE_COMMANDS.includes(words[0] ?? "")) return judgeFileCommand(scene, words)

  const restored = limits.permissions === "read-only" ? undefined : restoredBy(words)
  if (restored) return restored.every((word) => namesOneFile(scene, word)) ? "allowed" : "forbidden"
  if (isIn(scene.grants) || readsGit(words)) return "allowed"
  const line = lineIn(words)
  if (line !== undefined) return judgeIn(scene, line)
  const started = startedBy(words)
  if (started) return worstOf(started.map((inner) => judge(scene, inner)))
  if (!limits.sandbox || limits.permissions !== "developer") return "ungranted"
  return installsDependencies(words) || runsOwnProgram(words, (word) => ownFile(scene, word)) ? "allowed" : "ungranted"
}

const judgeIn = (scene: Scene, line: string): Ruling => {
  const { commands, broken } = parseShell(line)
  const { folders } = scene
  const rulings = commands.map(({ words, text, withoutRedirections }) => {
    // A line of assignments alone, such as `n=3`, runs nothing.
    const ruling = words.length > 0 ? judge(scene, words, [text, withoutRedirections]) : "allowed"
    const [program, target] = words
    if (program === "cd" && target && folders.length <= MOST_FOLDERS)
      folders.push(...new Set(folders.map((folder) => resolve(folder, target))).difference(new Set(folders)))
    return ruling
  })
  const asTyped = commands.filter(({ text }) => scene.asked.some(({ command }) => command === text))
  if (redirectsOutside(scene, line, asTyped)) return "forbidden"
  return worstOf([
    ...rulings,
    broken || commands.length === 0 || folders.length > MOST_FOLDERS ? "ungranted" : "allowed",
  ])
}

/** Every command of the line counts, also one in a loop or a substitution. `folder` is where the line starts. */
export const judgeLine = (limits: Limits, line: string, folder: string = limits.cwd): Ruling => {
  const pushes = (): boolean => parseShell(line).commands.some(({ words }) => gitSubcommand(words) === "push")
  if (limits.allow.includes(line) && !pushes()) return "allowed"
  const grants = [...grantsIn(limits), ...viewersOf(limits)]
  const ruling = judgeIn(
    { limits, grants, asked: limits.allow.flatMap(grantsOf), folders: [resolve(limits.cwd, folder)] },
    line,
  )
  // Neither `--allow` nor the person's own rules are meant for a reviewer, whose tests could reach their database.
  return ruling === "ungranted" && !limits.goalFile ? "forbidden" : ruling
}

type Denials = Required<Pick<AgentResult, "denied" | "forbidden">>

/** A command that the grants allow was refused by the CLI for a reason of its own, so no `--allow` helps that either. */
export const sortDenials = (limits: Limits, { denied, forbidden }: Denials): Denials => {
  const { ungranted = [], others = [] } = Object.groupBy(denied, (line) =>
    judgeLine(limits, line) === "ungranted" ? "ungranted" : "others",
  )
  return { denied: ungranted, forbidden: [...others, ...forbidden.map((act) => act.replace(`${limits.cwd}/`, ""))] }
}
