/** Every kind of finding. */

import { CHECKS } from "./checks.ts"
import { EXAM } from "./exam.ts"
import { MEASURE } from "./measure.ts"
import { OUTSIDE } from "./outside.ts"
import { PROOF } from "./proof.ts"
import { REPLAYS } from "./replays.ts"
import { REPOSITORY } from "./repository.ts"
import { TEST_CHANGES } from "./test-changes.ts"

export const WORDINGS = {
  ...CHECKS,
  ...EXAM,
  ...MEASURE,
  ...OUTSIDE,
  ...PROOF,
  ...REPLAYS,
  ...REPOSITORY,
  ...TEST_CHANGES,
}
