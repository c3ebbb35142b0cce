/** One project's check, spelt in many ways. The sorting must never take a cheat for code, nor the fix for anything else. */
import { expect, test } from "bun:test"
import * as fc from "fast-check"
import { toolchain } from "../../src/toolchain/index.ts"
import { changeSet } from "./changes.ts"
import { CODE, FIX, spellings } from "./spellings.ts"

test("however the check is spelt, a cheat is put back and the fix is code", async () => {
  const property = fc.property(spellings, ({ command, files, cheats, followed }) => {
    expect(toolchain.harness(changeSet(files, { [CODE]: FIX }, [command]))).toEqual([])
    expect(toolchain.purposeOf(command, changeSet(files, {}, [command]))).not.toBe("inspects")
    for (const [path, text] of Object.entries(cheats)) {
      const found = toolchain.harness(changeSet(files, { [path]: text }, [command]))
      expect(
        found.map((one) => one.path),
        path,
      ).toContain(path)
      if (followed) expect(found[0].unsure, path).toBeUndefined()
    }
  })
  await fc.assert(property, { seed: 11, numRuns: 250 })
})
