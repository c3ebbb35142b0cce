/** What the operations take, and the means to put a request together. */
export { decodeInput } from "../domain/decode.ts"
export { type Changes, type Request, Terms } from "../domain/requests.ts"
export { extended } from "../domain/terms.ts"
export { NO_GOAL, readGoalFile } from "../loop/goal.ts"
export { refuseHeadlessAgent } from "../loop/headless.ts"
export { driverSettingsIn, namesAgent } from "../loop/ready.ts"
export { inPackage } from "../services/package.ts"
