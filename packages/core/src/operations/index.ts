/** Every operation, for the library. A command imports only its own, which keeps start-up short. */
import { listPlans, planStatus, waitForPlan } from "../plan/watch.ts"
import { approvePlan, reportPlan, splitOf, stopPlan } from "./plan.ts"

export { approve } from "./approve.ts"
export { check } from "./check.ts"
export { clean } from "./clean.ts"
export { discard } from "./discard.ts"
export { doctor } from "./doctor.ts"
export { init } from "./init.ts"
export { logs } from "./logs.ts"
export { plan } from "./plan.ts"
export { plugins } from "./plugins.ts"
export { propose } from "./propose.ts"
export { report } from "./report.ts"
export { resume } from "./resume.ts"
export { run } from "./run.ts"
export { list, status } from "./status.ts"
export { steer } from "./steer.ts"
export { step } from "./step.ts"
export { stop } from "./stop.ts"
export { events, wait } from "./wait.ts"

export const plans = {
  split: splitOf,
  status: planStatus,
  list: listPlans,
  wait: waitForPlan,
  stop: stopPlan,
  approve: approvePlan,
  report: reportPlan,
}
