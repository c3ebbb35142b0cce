/** What a front end needs to show results as core does, with outside text made safe. */
export { describeFailures } from "../domain/failures.ts"
export { hasDrifted } from "../domain/outcome.ts"
export { masker } from "../domain/secrets.ts"
export { commandLine, fit, indent, oneLine, plain, shellQuote, someOf } from "../domain/text.ts"
export { languageOf } from "../words/language.ts"
