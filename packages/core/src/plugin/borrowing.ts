/** What a scratch checkout must know of an ecosystem's folders in order to borrow them. */

export interface PackageFolder {
  readonly name: string
  /**
   * What an entry is, by its path within the folder.
   * - `cache`: the checkout does without it.
   * - `state`: a tool writes to it, so the checkout has its own however large the folder is.
   * - `group`: a folder of further entries.
   */
  readonly entry: (path: string) => "package" | "group" | "state" | "cache"
  /** Tools also look for it in the folders above the project. */
  readonly inherited?: boolean
}

export interface Borrowing {
  readonly packages?: PackageFolder
  /** Globs within a folder of dependencies: scripts that name the project by its full path. The copies name the checkout. */
  readonly launchers?: readonly string[]
  /** Folders of the project that spare a build, where the tool itself rebuilds whatever has a newer source. */
  readonly buildOutput?: readonly string[]
}
