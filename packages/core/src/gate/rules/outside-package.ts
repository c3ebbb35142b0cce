/** A package's checks say nothing about the rest of the repository, so edits there are pointed out. */
import * as Effect from "effect/Effect"
import { someOf } from "../../domain/text.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { messages } from "../../words/messages.ts"
import type { Rule } from "../rule.ts"

export const outsidePackage: Rule = {
  name: "outside-package",
  judge: ({ candidate }) =>
    Effect.map(Toolchain, ({ isLockfile }) => {
      const { package: folder, lang } = candidate.loop.contract
      if (folder === null) return {}
      // A workspace has one lockfile, at its top, which a package's new dependency changes.
      const paths = candidate.comparison.changes
        .map(({ path }) => path)
        .filter((path) => !path.startsWith(`${folder}/`) && !isLockfile(path))
      const [file] = paths
      if (file === undefined) return {}
      const text = messages(lang).outsidePackage(folder, someOf(paths, 10))
      return { attention: [{ kind: "outside-package", text, file, line: null }] }
    }),
}
