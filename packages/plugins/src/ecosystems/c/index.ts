import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { pathIn } from "../arguments.ts"
import { exitsMatching } from "../shortcuts.ts"
import { grants } from "./grants.ts"
import { cmakeLists } from "./manifests.ts"

const MAIN = /\bmain\s*\(/

export const c: Ecosystem = {
  name: "c",
  grants,
  files: { compiled: [/\.([ch](pp|xx|\+\+)?|cc|hh|inl|ipp)$/], settings: [/(^|\/)\.clang-tidy$/] },
  programs: ({ program, args, folder, project }) => {
    if (/^(clang-(tidy|format)|cppcheck)$/.test(program)) return { does: "lints" }
    if (!/^(g?cc|[gc]\+\+|clang(\+\+)?)(-\d+)?$/.test(program)) return undefined
    // The file with `main` is the program that a later step runs.
    return { runs: args.filter((word) => /\.c\w*$/.test(word) && MAIN.test(project.read(pathIn(folder, word)) ?? "")) }
  },
  manifests: [cmakeLists],
  suppressions: [/[ \t]*\/\/\s*(NOLINT|LCOV_EXCL_).*/, /#\s*pragma (GCC|clang) diagnostic ignored.*/],
  shortcuts: (_, text) =>
    MAIN.test(text)
      ? []
      : exitsMatching(text, /(?<=\b(_?exit|_Exit|quick_exit)\s*\(\s*)(0|EXIT_SUCCESS)(?=\s*\))/g, "1"),
}
