/** For a look at the machine, where a file or a process may have gone, or be another user's. */
export const orElse = <A>(work: () => A, otherwise: A): A => {
  try {
    return work()
  } catch {
    return otherwise
  }
}
