import { basename } from "node:path"
import type { Runner } from "@hermes-loop/core/plugin/runner.ts"
import { quote } from "./quote.ts"

/** For a runner that is started as one of `programs` with all of `words` among its arguments. */
export const versionOf =
  (programs: readonly string[], words: readonly string[], flags: string): Runner["versionCommand"] =>
  ([program = "", ...rest]) =>
    programs.includes(basename(program)) && words.every((word) => rest.includes(word))
      ? `${quote(program)} ${flags}`
      : undefined
