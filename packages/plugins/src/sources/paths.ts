import { realpathSync } from "node:fs"

/** Makes paths and text independent of the folder that the project is checked out in. */
export const projectPaths = (cwd: string) => {
  const roots = [...new Set([cwd, realpathSync(cwd)])]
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
