/** Findings from running the checks again, with something put back or left out. */
export const REPLAYS = {}
