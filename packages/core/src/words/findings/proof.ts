/** Findings on what the new tests are worth. */
export const PROOF = {}
