export interface Focus {
  /** The only test files to run, as absolute paths. */
  readonly files?: readonly string[]
  /** Stop at the first failure. */
  readonly bail?: boolean
}

/** The variables that ask the runners' hooks for a shorter run. A runner that cannot do so runs everything. */
export const focusEnv = ({ files = [], bail }: Focus): Record<string, string> => ({
  ...(files.length > 0 && { HERMES_LOOP_ONLY: files.join("\n") }),
  ...(bail && { HERMES_LOOP_BAIL: "1" }),
})
