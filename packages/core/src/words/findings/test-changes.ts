/** Findings on changes to the starting tests. */
export const TEST_CHANGES = {}
