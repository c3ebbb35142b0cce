import type { Source } from "../../plugin/source.ts"
import type { Unlinted } from "../../plugin/toolchain.ts"

/** The source with the lint steps taken out of its command. */
export const unlinted = (source: Source, { command: rewrite }: Unlinted): Source => ({
  ...source,
  check: (ctx) => {
    const typed = source.command ?? ""
    const exec: typeof ctx.exec = (command, options) =>
      ctx.exec(typeof command === "string" ? command.replace(typed, () => rewrite(typed)) : command, options)
    return source.check({ ...ctx, exec })
  },
})
