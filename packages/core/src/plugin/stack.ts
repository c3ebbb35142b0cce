/** Finds a plugin's own line in a stack trace. */
import { relative } from "node:path"

interface Frame {
  readonly file: string
  readonly line: string
}

const framesOf = ({ stack = "" }: Error): Frame[] =>
  [...stack.matchAll(/^\s+at (?:[^(\n]* \()?(?:file:\/\/)?(\/.*?):(\d+)(?::\d+)?\)?$/gm)].map(
    ([, file = "", line = ""]) => ({ file, line }),
  )

/** Our code runs as one bundle, or from the source of the three packages. */
const isOurs = (file: string): boolean => {
  const here = framesOf(new Error())[0]?.file ?? ""
  const packages = here.replace(/core\/src\/plugin\/stack\.ts$/, "")
  return (
    file === here ||
    file.includes("/node_modules/effect/") ||
    ["core", "plugins", "cli"].some((name) => file.startsWith(`${packages}${name}/src/`))
  )
}

/** `file:line`. Where a library threw, the line that called it says more. */
export const whereThrown = (cause: unknown): string | undefined => {
  const foreign = cause instanceof Error ? framesOf(cause).filter(({ file }) => !isOurs(file)) : []
  const frame = foreign.find(({ file }) => !file.includes("/node_modules/")) ?? foreign[0]
  if (!frame) return undefined
  const near = relative(process.cwd(), frame.file)
  return `${near.startsWith("..") ? frame.file : near}:${frame.line}`
}
