import { type Expectation, expectationsOf, needsOf, setUpOf, tokensIn } from "./expectations.ts"
import type { Written } from "./files.ts"
import { type Case, casesOf, isRespelled, isSentence, type Place, saysOtherwise } from "./places.ts"

export interface Legacy {
  readonly test: Written
  /** The test that has its title now, if that runs. */
  readonly successor: Written | undefined
}

export interface Inheritance {
  readonly heirs: ReadonlySet<Written>
  readonly lost: readonly Expectation[]
  readonly kept: readonly Expectation[]
}

/** The tokens that each file has gained outside its tests, as when a table or a helper was drawn out of them. */
export type Gains = ReadonlyMap<string, ReadonlySet<string>>

const MOST_TRIED = 200

export const inherit = (
  legacies: readonly Legacy[],
  heirs: readonly Written[],
  gains: Gains,
): Map<Written, Inheritance> => {
  const gainedIn = (file: string): ReadonlySet<string> => gains.get(file) ?? new Set()
  const gainedAnywhere = new Set([...gains.values()].flatMap((tokens) => [...tokens]))
  const cases = new Map(heirs.map((heir) => [heir, casesOf(heir, gainedIn(heir.file))]))
  const everyCase = [...cases.values()].flat()
  const holding = new Map<string, Case[]>()
  for (const one of everyCase)
    for (const token of new Set([...tokensIn(one.heir.form), ...one.around]))
      holding.getOrInsertComputed(token, () => []).push(one)

  /** The cases that hold the rarest of these tokens. */
  const likely = (tokens: readonly string[]): Case[] =>
    tokens
      .flatMap((token) => (holding.has(token) ? [holding.get(token) ?? []] : []))
      .reduce((fewest, some) => (some.length < fewest.length ? some : fewest), everyCase)
      .slice(0, MOST_TRIED)

  const take = (wanted: Expectation, one: Case, fits: (place: Place) => boolean): Written | undefined => {
    const hasSpare = wanted.values.some((value) => (one.spare.get(value) ?? 0) > 0)
    const serves = (place: Place): boolean => fits(place) && !saysOtherwise(wanted.values, place)
    const place =
      one.places.find((place) => (place.takenBy ?? wanted.key) === wanted.key && serves(place)) ??
      (hasSpare ? one.places.find(serves) : undefined)
    if (!place) return undefined
    place.takenBy ??= wanted.key
    for (const value of wanted.values) one.spare.set(value, (one.spare.get(value) ?? 0) - 1)
    return one.heir
  }

  const has = (one: Case, place: Place, token: string): boolean =>
    place.tokens.has(token) || one.around.has(token) || gainedIn(one.heir.file).has(token)

  const first = (some: readonly Case[], attempt: (one: Case) => Written | undefined): Written | undefined => {
    for (const one of some) if (attempt(one)) return one.heir
    return undefined
  }

  const open = legacies.map(({ test, successor }) => {
    const setUp = setUpOf(test)
    const own = (successor && cases.get(successor)) ?? []
    const wanted = expectationsOf(test, setUp)
    const found = new Map<Expectation, Written>()
    return { test, own, ownByRow: Map.groupBy(own, ({ row }) => row?.form), needs: needsOf(setUp), wanted, found }
  })
  type Open = (typeof open)[number]

  const isSame = (wanted: Expectation, one: Case, place: Place): boolean =>
    place.assertion?.form === wanted.assertion?.form && one.row?.form === wanted.row?.form

  const unchanged = ({ ownByRow }: Open, wanted: Expectation): Written | undefined =>
    first(ownByRow.get(wanted.row?.form) ?? [], (one) =>
      take(
        wanted,
        one,
        (place) => isSame(wanted, one, place) && wanted.values.every((value) => has(one, place, value)),
      ),
    )

  const elsewhere =
    (exactly: boolean) =>
    ({ needs }: Open, wanted: Expectation): Written | undefined => {
      const all = [...wanted.values, ...wanted.names]
      const fits = (one: Case, also: readonly string[]) => (place: Place) =>
        (!exactly || isSame(wanted, one, place)) &&
        [...all, ...also].every((token) => has(one, place, token)) &&
        // What the file has gained serves only a test that has some part of it itself.
        (all.length === 0 || all.some((token) => place.tokens.has(token) || one.around.has(token)))
      // A test that was split may have shared its set-up out. It is looked for in all the heirs at the end.
      return (
        first(likely([...all, ...needs]), (one) => take(wanted, one, fits(one, needs))) ??
        (exactly ? undefined : first(likely(all), (one) => take(wanted, one, fits(one, []))))
      )
    }

  /** The assertion stands as it did, and its row is written otherwise. */
  const rowRewritten = ({ own }: Open, wanted: Expectation): Written | undefined =>
    first(wanted.row ? own : [], (one) =>
      take(
        wanted,
        one,
        (place) =>
          place.assertion?.form === wanted.assertion?.form &&
          [...wanted.values, ...wanted.names].every((token) => has(one, place, token)),
      ),
    )

  /** Under its own title a test may be reworded freely, as long as its values and its subject stay. */
  const reworded = ({ own }: Open, wanted: Expectation): Written | undefined =>
    first(own, (one) =>
      take(wanted, one, (place) => {
        const isThere = (token: string): boolean => has(one, place, token) || gainedAnywhere.has(token)
        const hasSubject = wanted.names.length === 0 || wanted.names.some(isThere)
        return (
          hasSubject &&
          wanted.values.every((value) => isSentence(value) || isThere(value) || isRespelled(value, wanted, place))
        )
      }),
    )

  // The surest matches go first, so that a loose one cannot take their place.
  for (const find of [unchanged, elsewhere(true), rowRewritten, elsewhere(false), reworded])
    for (const legacy of open)
      for (const wanted of legacy.wanted) {
        const heir = legacy.found.get(wanted) ?? find(legacy, wanted)
        if (heir) legacy.found.set(wanted, heir)
      }

  return new Map(
    open.map(({ test, own, needs, wanted, found }): [Written, Inheritance] => {
      const its = new Set(found.values())
      const theirs = [...its].flatMap((heir) => cases.get(heir) ?? [])
      const isKept = (token: string): boolean =>
        theirs.some((one) => one.places.some((place) => has(one, place, token)))
      if (own.length === 0 && !needs.every(isKept)) return [test, { heirs: new Set(), lost: wanted, kept: [] }]
      const [lost, kept] = [wanted.filter((one) => !found.has(one)), wanted.filter((one) => found.has(one))]
      return [test, { heirs: its, lost, kept }]
    }),
  )
}
