import { readdirSync } from "node:fs"
import { join } from "node:path"
import { folderOf, type Loop } from "../../domain/loop.ts"
import { unique } from "../../domain/text.ts"
import type { ToolchainService } from "../../plugin/toolchain.ts"

const MOST_PACKAGES = 10

/** The commands of ordinary work: the project's, and those of the loop's package or of packages such as `api/` and `web/`. */
export const grantsFor = (loop: Loop, { grants, isPackage }: ToolchainService): string[] => {
  const top = folderOf(loop)
  const inner = (): string[] => (isPackage(top) ? [] : readdirSync(top).filter((name) => isPackage(join(top, name))))
  const packages = loop.contract.package ? [loop.contract.package] : inner().slice(0, MOST_PACKAGES)
  return unique([".", ...packages].flatMap((folder) => grants(join(top, folder))))
}
