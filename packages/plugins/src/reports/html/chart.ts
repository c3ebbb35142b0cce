/** One small chart a check. Positions are percentages, so the SVG fits any width while its text keeps its size. */
import type { CheckView, ReportView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../../words/reports/index.ts"
import { metricName } from "../evidence.ts"
import { number } from "../figures.ts"
import { passing } from "../verdict.ts"

const MAX_CHARTS = 6
/** Past these many rounds, labels and then dots would run into each other. */
const LABELLED = 8
const DOTTED = 30
const TICK_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500]

/** The metric that says most, for the built-in sources. */
const TELLING = ["passed", "percent", "errors"]

interface Round {
  readonly label: string
  readonly checks: readonly CheckView[]
}

interface Reading {
  readonly value: number
  readonly pass: boolean
}

interface Point {
  readonly x: number
  readonly y: number
  readonly pass: boolean
  readonly value: string | null
  readonly anchor: "start" | "middle" | "end"
}

export interface Chart {
  readonly name: string
  readonly metric: string
  readonly description: string
  readonly line: string
  readonly points: readonly Point[]
  readonly ticks: readonly { readonly x: number; readonly label: string }[]
}

const tenth = (value: number): number => Math.round(value * 10) / 10

const chart = (
  name: string,
  metric: string,
  rounds: readonly Round[],
  read: (checks: readonly CheckView[]) => Reading | null,
): Chart[] => {
  const readings = rounds.flatMap(({ checks }, index) => {
    const reading = read(checks)
    return reading && Number.isFinite(reading.value) ? [{ ...reading, index }] : []
  })
  const [first, last] = [readings[0], readings.at(-1)]
  // A flat line says no more than the table above it.
  if (!first || !last || readings.every(({ value, pass }) => value === first.value && pass === first.pass)) return []

  const values = readings.map(({ value }) => value)
  const [low, high] = [Math.min(...values), Math.max(...values)]
  const height = (value: number): number => (high > low ? (value - low) / (high - low) : value === 0 ? 0 : 0.5)
  const x = (index: number): number => tenth(6 + (88 * index) / (rounds.length - 1))
  const points = readings.map((reading): Point => {
    const value = number(reading.value)
    const atEdge = reading === first || reading === last
    const long = value.length > 4
    return {
      x: x(reading.index),
      y: tenth(70 - 48 * height(reading.value)),
      pass: reading.pass,
      value: atEdge || (rounds.length <= LABELLED && !long) ? value : null,
      anchor: !long ? "middle" : reading === last ? "end" : "start",
    }
  })
  const step = TICK_STEPS.find((size) => rounds.length <= size * LABELLED) ?? rounds.length
  const hasTick = (index: number): boolean =>
    index === rounds.length - 1 || (index % step === 0 && index + step * 0.7 < rounds.length - 1)
  return [
    {
      name,
      metric,
      description: `${name} ${metric}: ${number(first.value)} → ${number(last.value)}`,
      line: points.map((point) => `${point.x},${point.y}`).join(" "),
      points: rounds.length <= DOTTED ? points : points.filter((point) => point.value !== null),
      ticks: rounds.flatMap(({ label }, index) => (hasTick(index) ? [{ x: x(index), label }] : [])),
    },
  ]
}

const checkChart = (name: string, rounds: readonly Round[], words: Words): Chart[] => {
  const named = (checks: readonly CheckView[]): CheckView | undefined => checks.find((check) => check.name === name)
  const metrics = rounds.flatMap(({ checks }) => Object.keys(named(checks)?.metrics ?? {}))
  const metric = TELLING.find((key) => metrics.includes(key)) ?? metrics[0]
  return chart(name, metricName(metric ?? "score", words), rounds, (checks) => {
    const check = named(checks)
    const value = metric === undefined ? check?.score : check?.metrics[metric]
    return value === undefined ? null : { value, pass: check?.status === "pass" }
  })
}

export const charts = (loop: ReportView, words: Words): Chart[] => {
  if (loop.iterations.length === 0) return []
  const rounds = [
    { label: words.comparison.start, checks: loop.baseline },
    ...loop.iterations.map(({ n, checks }) => ({ label: String(n), checks })),
  ]
  const overall = chart(words.facts.checks, "", rounds, (checks) =>
    checks.length === 0 ? null : { value: passing(checks), pass: passing(checks) === checks.length },
  )
  const measured = loop.checks.flatMap(({ name }) => checkChart(name, rounds, words))
  // With one check, its own chart says it all.
  return [...(loop.checks.length === 1 && measured.length === 1 ? [] : overall), ...measured].slice(0, MAX_CHARTS)
}
