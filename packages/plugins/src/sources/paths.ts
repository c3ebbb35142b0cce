import { realpathSync } from "node:fs"
import type { CheckContext } from "@hermes-loop/core/plugin/source.ts"

export type Folder = Pick<CheckContext, "cwd" | "shownAt">

/** A path that a command wrote down, as this process can open it. */
export const onHost = ({ cwd, shownAt }: Folder, path: string): string =>
  shownAt && `${path}/`.startsWith(`${shownAt}/`) ? cwd + path.slice(shownAt.length) : path

/** Makes paths and text independent of the folder that the project is checked out in. */
export const projectPaths = ({ cwd, shownAt = cwd }: Folder) => {
  const roots = [...new Set([cwd, realpathSync(cwd), shownAt])]
    .map((root) => `${root.replace(/\/$/, "")}/`)
    .flatMap((root) => [Bun.pathToFileURL(root).href, `file://${root}`, root])
  const prefixes = new RegExp(`(?<![\\w.])(?:${roots.map(RegExp.escape).join("|")})`, "g")
  const inText = (text: string): string => text.replace(prefixes, "")
  return {
    inText,
    /** A path outside the project stays as it is. */
    relative: (path: string): string => inText(path.replaceAll("\\", "/")).replace(/^(?:\.\/)+/, ""),
  }
}
