/**
 * Pairs each of `before` with one of `after` at most. The keys are tried in turn, so give the surest first. Items with
 * the same key pair in their order, and one whose key is undefined sits that turn out.
 */
export const pairByKeys = <A>(
  before: readonly A[],
  after: readonly A[],
  keys: readonly ((item: A) => string | undefined)[],
): Map<A, A> => {
  const pairs = new Map<A, A>()
  const free = new Set(after)
  for (const keyOf of keys) {
    if (free.size === 0 || pairs.size === before.length) break
    const waiting = Map.groupBy([...free].reverse(), keyOf)
    waiting.delete(undefined)
    for (const item of before) {
      const partner = pairs.has(item) ? undefined : waiting.get(keyOf(item))?.pop()
      if (partner === undefined) continue
      pairs.set(item, partner)
      free.delete(partner)
    }
  }
  return pairs
}
