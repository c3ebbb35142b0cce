/** What `propose` gives, and prints with `--json`. */

export interface Proposal {
  readonly id: string
  readonly refused: null
  readonly branch: string
  readonly base: string
  readonly title: string
  /** The commits' subjects, oldest first. */
  readonly commits: readonly string[]
  /** The path of the pull request's text. */
  readonly body: string
  /** The commands that push the branch and open the pull request. Neither has been run. */
  readonly push: string
  readonly open: string
}

/** Nothing was changed. */
export interface RefusedProposal {
  readonly id: string
  readonly refused: "conflict" | "hook" | "check"
  readonly detail: string
  /** The command that hands it to the agent. */
  readonly handOver: string
}
