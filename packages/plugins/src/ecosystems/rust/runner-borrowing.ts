import type { Borrowing } from "@hermes-loop/core/plugin/borrowing.ts"

/**
 * Cargo rebuilds a crate whose source is newer than its output, which holds for every crate in a new checkout. So only
 * the dependencies are reused. A crate whose fingerprint is there without its output is rebuilt too.
 */
export const borrowing: Borrowing = {
  buildOutput: ["target/debug/.fingerprint", "target/debug/build", "target/debug/deps"],
}
