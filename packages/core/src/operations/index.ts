/** Every operation, for the library. A command imports only its own, which keeps start-up short. */

import { approvePlan, reportPlan, splitOf, stopPlan } from "./plan.ts"
import { withFreshPages } from "./refresh.ts"
import { status as statusOf } from "./status.ts"
import { wait as waitFor } from "./wait.ts"
import { listPlans, planStatus, waitForPlan } from "./watch-plan.ts"

export { Git } from "../services/Git.ts"
// The manual shows these, for a script that builds the layers one by one.
export { GoalFile } from "../services/GoalFile.ts"
export { Redaction } from "../services/Redaction.ts"
export { Reporting } from "../services/Reporting.ts"
export { Shell } from "../services/Shell.ts"
export { Storage } from "../services/Storage.ts"
export { Toolchain } from "../services/Toolchain.ts"
export { Verification } from "../services/Verification.ts"
export { approve } from "./approve.ts"
export { check } from "./check.ts"
export { clean } from "./clean.ts"
export { discard } from "./discard.ts"
export { doctor } from "./doctor.ts"
export { draft } from "./draft.ts"
export { init } from "./init.ts"
export { logs } from "./logs.ts"
export { plan } from "./plan.ts"
export { plugins } from "./plugins.ts"
export { propose } from "./propose.ts"
export { report } from "./report.ts"
export { resume } from "./resume.ts"
export { run } from "./run.ts"
export { list } from "./status.ts"
export { steer } from "./steer.ts"
export { step } from "./step.ts"
export { stop } from "./stop.ts"
export { events } from "./wait.ts"

export const status = withFreshPages(statusOf)
export const wait = withFreshPages(waitFor)

export const plans = {
  split: splitOf,
  status: withFreshPages(planStatus),
  list: listPlans,
  wait: withFreshPages(waitForPlan),
  stop: stopPlan,
  approve: approvePlan,
  report: reportPlan,
}
