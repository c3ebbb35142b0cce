/** The table of a loop's options and the kinds of their values, from which a front end makes its flags. */
export { CONTRACT_OPTIONS, DRIVER_OPTIONS, List, type Option } from "../domain/options.ts"
export { Count, Language, Words } from "../domain/values.ts"
export { expectedInKorean } from "../words/values.ts"
