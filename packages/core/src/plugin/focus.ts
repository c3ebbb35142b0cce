/** The only tests that a run needs. Each runner goes by whichever of the two it can select by. */
export interface Focus {
  /** Absolute paths. */
  readonly files?: readonly string[]
  /** The names of tests that have no parent test. */
  readonly names?: readonly string[]
}

/** The variables that ask the runners' hooks for a shorter run. A runner that cannot do so runs everything. */
export const focusEnv = ({ files = [], names = [] }: Focus): Record<string, string> => ({
  ...(files.length > 0 && { HERMES_LOOP_ONLY: files.join("\n") }),
  ...(names.length > 0 && { HERMES_LOOP_NAMES: names.join("\n") }),
})
