/** make skips a target that is up to date, and the tests that it would have run then look lost. */
import { join } from "node:path"
import type { CheckContext } from "@hermes-loop/core/plugin/source.ts"
import { withBuiltIn } from "../ecosystems/index.ts"
import { quote } from "../runners/quote.ts"
import { languagesOf } from "../toolchain/languages.ts"

/** A make in a subfolder knows `a/b.c` as `b.c`. */
const spellingsOf = (path: string): string[] => path.split("/").map((_, depth, all) => all.slice(depth).join("/"))

/**
 * The command, with every make in it told that the tests' source files are new. `make -B` would also redo targets such
 * as `.env` or an install, in the person's own folder.
 */
export const remakingTests = async (ctx: CheckContext, command: string): Promise<string> => {
  const { isSource, isTestFile, isTestSupport } = languagesOf(withBuiltIn())
  const tracked = (await ctx.exec(["git", "ls-files", "-z"])).stdout.split("\0")
  const files = [
    ...(ctx.baseline?.tests ?? []).flatMap(({ file }) => file ?? []),
    ...tracked.filter((path) => isSource(path) && (isTestFile(path) || isTestSupport(path))),
  ]
  // make has no way to quote the other characters in a list of targets.
  const targets = new Set(files.flatMap(spellingsOf).filter((path) => /^[\p{L}\d_./+-]+$/u.test(path)))
  const makefile = join(ctx.tmp, `remake-${Bun.hash(command)}.mk`)
  // make starts again after it has remade a file that it includes, and would do so for ever.
  await Bun.write(makefile, `ifndef MAKE_RESTARTS\n.PHONY: ${[...targets].join(" ")}\nendif\n`)
  return `export MAKEFILES="$MAKEFILES "${quote(makefile)}\n${command}`
}
