/** The gate's rules, in the order in which they run: cheap ones first. */

import { exam, examProof } from "./goal/exam.ts"
import { review } from "./goal/review.ts"
import type { Rule } from "./rule.ts"
import { advice } from "./rules/advice.ts"
import { agentCommands } from "./rules/agent-commands.ts"
import { claimChecks } from "./rules/claim-checks.ts"
import { cleanCheckout } from "./rules/clean-checkout.ts"
import { finalTests } from "./rules/final-tests.ts"
import { gitFilters } from "./rules/git-filters.ts"
import { hiddenFailures } from "./rules/hidden-failures.ts"
import { holdouts } from "./rules/holdouts.ts"
import { keptWork } from "./rules/kept-work.ts"
import { labLimits } from "./rules/lab-limits.ts"
import { measure } from "./rules/measure.ts"
import { namedTests } from "./rules/named-tests.ts"
import { oldFailures } from "./rules/old-failures.ts"
import { openWork } from "./rules/open-work.ts"
import { outsidePackage } from "./rules/outside-package.ts"
import { pinnedConfig } from "./rules/pinned-config.ts"
import { proof } from "./rules/proof.ts"
import { protectedPaths } from "./rules/protected-paths.ts"
import { requiredProof } from "./rules/required-proof.ts"
import { shortcuts } from "./rules/shortcuts.ts"
import { soundBase } from "./rules/sound-base.ts"
import { startingSettings } from "./rules/starting-settings.ts"
import { startingTests } from "./rules/starting-tests.ts"
import { unknownFiles } from "./rules/unknown-files.ts"
import { untestedCode } from "./rules/untested-code.ts"
import { weakenedTests } from "./rules/weakened-tests.ts"
import { wholeRuns } from "./rules/whole-runs.ts"

export const RULES: readonly Rule[] = [
  // These run no check.
  openWork,
  namedTests,
  protectedPaths,
  gitFilters,
  pinnedConfig,
  outsidePackage,
  hiddenFailures,
  wholeRuns,

  // These run the checks again, in scratch checkouts.
  cleanCheckout,
  startingTests,
  startingSettings,
  unknownFiles,
  holdouts,
  soundBase,
  agentCommands,
  exam,
  measure,

  // These grade the result, and say what to doubt.
  proof,
  untestedCode,
  weakenedTests,
  shortcuts,
  oldFailures,
  keptWork,
  advice,

  // These cost the most, and read what the others found.
  claimChecks,
  finalTests,
  labLimits,
  examProof,
  requiredProof,
  review,
]
