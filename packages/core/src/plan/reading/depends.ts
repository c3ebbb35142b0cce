/** The `Depends on:` lines of a Markdown plan. */
import { ALL_EARLIER, AND, DEPENDS_LINE, NO_TASK } from "../../words/typed-plan.ts"
import { isSameLabel, type Label, labelOf } from "./label.ts"
import { boxesOf, wordsOf } from "./outline.ts"
import { pathOf } from "./sections.ts"
import { titleKey } from "./task.ts"
import type { Unit } from "./units.ts"

const RANGE = /^(\D*)(\d+)\s*(?:[–~-]|\.\.|to|through)\s*\D{0,6}(\d+)$/

/** `Tasks 1-3, 5 (for the schema)` as `Tasks 1`, `Tasks 2`, `Tasks 3` and `5`. */
const namesIn = (text: string, isKnown: (name: string) => boolean): string[] =>
  text
    .replace(/\(.*?\)|[[\]]|\.$/g, "")
    .split(AND)
    .map((name) => name.trim())
    .filter(Boolean)
    .flatMap((name) => {
      const [, word, from, to] = RANGE.exec(name) ?? []
      const length = Number(to) - Number(from) + 1
      if (!(length > 1 && length < 1000) || isKnown(name)) return [name]
      return Array.from({ length }, (_, index) => `${word}${Number(from) + index}`)
    })

/** The places, from 0, of the units that a name means: by their number, their group, one of their boxes or their title. */
const placesOf = (name: string, units: readonly Unit[], from: number): number[] => {
  const label = labelOf(name)
  const where = (fits: (unit: Unit, place: number) => boolean): number[] =>
    units.flatMap((unit, place) => (fits(unit, place) ? place : []))
  if (!label) return where(({ title }) => titleKey(title) === titleKey(name))
  const hasNumber = (other: Label | undefined): boolean => other?.number === label.number
  // Where each phase counts its steps anew, the nearest one is meant.
  const nearest = (places: readonly number[]): number[] => {
    const earlier = places.filter((place) => place < from)
    return earlier.length > 0 ? earlier.slice(-1) : places.slice(0, 1)
  }
  const others = (places: readonly number[]): number[] =>
    places.includes(from) ? places.filter((place) => place < from) : [...places]
  const ways = [
    () => nearest(where((unit) => (label.word ? isSameLabel(unit.label, label) : hasNumber(unit.label)))),
    () => others(where(({ section }) => pathOf(section).some((one) => isSameLabel(one.label, label)))),
    () => nearest(where((unit) => hasNumber(unit.label))),
    () => others(where(({ section }) => pathOf(section).some((one) => hasNumber(one.label)))),
    () => (units.some((unit) => unit.label) ? [] : where((_, place) => `${place + 1}` === label.number)),
  ]
  return (
    Iterator.from(ways)
      .map((way) => way())
      .find((places) => places.length > 0) ?? []
  )
}

const holderOf = (name: string, units: readonly Unit[]): number => {
  const number = labelOf(name)?.number
  return number
    ? units.findIndex(({ blocks }) => boxesOf(blocks).some(({ text }) => labelOf(text)?.number === number))
    : -1
}

/** The IDs that the unit at `place` needs, where a unit's ID is `:` and its place. A name that means none stays as typed. */
export const dependenciesOf = (units: readonly Unit[], place: number): string[] | undefined => {
  const lines = (units[place]?.blocks ?? [])
    .map((block) =>
      block.kind === "text" || block.kind === "item" ? DEPENDS_LINE.exec(wordsOf(block.text))?.groups : undefined,
    )
    .filter((line) => line !== undefined)
  const needed = lines.flatMap(({ strict, names = "" }) => {
    if (NO_TASK.test(names)) return []
    if (ALL_EARLIER.test(names)) return units.slice(0, place).map((_, earlier) => `:${earlier}`)
    const all = namesIn(names, (name) => placesOf(name, units, place).length > 0)
    const numbered = all.filter((name) => labelOf(name))
    return (numbered.length > 0 ? numbered : all).flatMap((name) => {
      const places = placesOf(name, units, place)
      if (places.length > 0) return places.map((found) => `:${found}`)
      const holder = holderOf(name, units)
      if (holder >= 0) return holder === place ? [] : [`:${holder}`]
      return strict ? [name] : []
    })
  })
  const needsNone = lines.length > 0 && lines.every(({ names = "" }) => NO_TASK.test(names))
  return needed.length > 0 || needsNone ? needed : undefined
}
