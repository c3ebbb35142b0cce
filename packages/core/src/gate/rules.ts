/** The gate's rules, in the order in which they run: cheap ones first. */
import * as Effect from "effect/Effect"
import { grade } from "./proof.ts"
import type { Rule } from "./rule.ts"
import { advice } from "./rules/advice.ts"
import { claimChecks, review } from "./rules/claim-checks.ts"
import { cleanCheckout } from "./rules/clean-checkout.ts"
import { gitFilters } from "./rules/git-filters.ts"
import { holdouts } from "./rules/holdouts.ts"
import { openWork } from "./rules/open-work.ts"
import { outsidePackage } from "./rules/outside-package.ts"
import { pinnedConfig } from "./rules/pinned-config.ts"
import { protectedPaths } from "./rules/protected-paths.ts"
import { requiredProof } from "./rules/required-proof.ts"
import { startingTests } from "./rules/starting-tests.ts"

const proof: Rule = { name: "proof", judge: (at) => Effect.map(grade(at, at.found.replayed), (grade) => ({ grade })) }

export const RULES: readonly Rule[] = [
  // These run no check.
  openWork,
  protectedPaths,
  gitFilters,
  pinnedConfig,
  outsidePackage,

  // These run the checks again, in scratch checkouts.
  cleanCheckout,
  startingTests,
  holdouts,

  // These grade the result, and say what to doubt.
  proof,
  requiredProof,
  advice,

  // These cost the most, and read what the others found.
  claimChecks,
  review,
]
