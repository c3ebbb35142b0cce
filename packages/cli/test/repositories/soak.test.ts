/** A few rounds of `bun scripts/soak.ts`, which checks the statements of docs/repositories.md after each. */
import { expect, test } from "bun:test"
import { join } from "node:path"
import { makeTemplate, playRound } from "../../../../scripts/soak/round.ts"
import { BIN, projects } from "../../../../test-support/project.ts"

const project = projects()

test.each([1, 8, 9, 12, 17, 20, 26])("round %d gives no fault", async (seed) => {
  const { out } = project({}, { git: false })
  const { story, faults } = await playRound(BIN, makeTemplate(BIN, out), join(out, "round"), seed)
  expect({ story, faults }).toEqual({ story, faults: [] })
})
