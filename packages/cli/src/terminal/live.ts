/** The two lines at the foot of a terminal that say what is happening now. */
import { fit, oneLine } from "@hermes-loop/core/operations/text.ts"
import type { LoopEvent } from "@hermes-loop/core/plugin/plugin.ts"
import type { IterationView, LoopView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../words/terminal.ts"
import { clock, spending } from "./layout.ts"
import { type Paint, write } from "./output.ts"

const SPINNER = [..."⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"]
const TREND_LENGTH = 6

const failures = (checks: IterationView["checks"]): number =>
  checks.reduce((sum, { status, metrics }) => sum + (status === "pass" ? 0 : metrics.failed || metrics.errors || 1), 0)

export class LiveLines {
  private readonly running = new Set<string>()
  private readonly timer = setInterval(() => this.draw(), 100)
  private since = Date.now()
  private spent: Pick<LoopView, "seconds" | "tokens" | "costUsd"> = { seconds: 0, tokens: null, costUsd: null }
  private trend: number[] = []
  private iteration = ""
  private doing = ""
  private drawn = false

  constructor(
    private readonly words: Words,
    private readonly paint: Paint,
  ) {
    this.timer.unref()
  }

  /** Carries on from what the loop has done before. */
  continueFrom(loop: LoopView): void {
    this.since = Date.now()
    this.spent = loop
    this.trend =
      loop.sources.length > 0
        ? [loop.baseline, ...loop.iterations.map(({ checks }) => checks)].slice(-TREND_LENGTH).map(failures)
        : []
  }

  take(event: LoopEvent): void {
    const words = this.words
    if (event.type === "iteration-started")
      [this.iteration, this.doing] = [words.iteration(event.n, event.maxIter), words.working]
    if (event.type === "activity" || event.type === "stage") this.doing = event.text
    if (event.type === "output") this.doing = oneLine(event.text.slice(event.text.lastIndexOf("\n") + 1))
    if (event.type === "waiting") this.doing = words.waiting(clock(event.until))
    if (event.type === "check-started") this.running.add(oneLine(event.name))
    if (event.type === "check-finished") {
      this.running.delete(oneLine(event.check.name))
      this.doing = this.iteration && words.deciding
    }
    if (event.type !== "iteration-finished") return
    const { tokens, costUsd, checks } = event.iteration
    const plus = (sum: number | null, more: number | null): number | null => (more === null ? sum : (sum ?? 0) + more)
    this.spent = {
      seconds: this.spent.seconds,
      tokens: plus(this.spent.tokens, tokens),
      costUsd: plus(this.spent.costUsd, costUsd),
    }
    if (checks.length > 0) this.trend = [...this.trend, failures(checks)].slice(-TREND_LENGTH)
    this.doing = ""
  }

  /** Call before printing anything else. */
  erase(): void {
    if (this.drawn) write(2, "\r\u001b[1A\u001b[J")
    this.drawn = false
  }

  close(): void {
    clearInterval(this.timer)
    this.erase()
  }

  private draw(): void {
    const doing = this.running.size > 0 ? `${[...this.running].join(", ")} …` : this.doing
    if (!doing) return
    const words = this.words
    const width = (process.stderr.columns || 80) - 1
    const seconds = this.spent.seconds + (Date.now() - this.since) / 1000
    const trend = this.trend.length > 0 ? `${words.failing} ${this.trend.join(" → ")}` : ""
    const facts = [this.iteration, trend, ...spending({ ...this.spent, seconds }, words)].filter(Boolean).join(" · ")
    const spinner = SPINNER[Math.floor(Date.now() / 100) % SPINNER.length] ?? ""
    write(
      2,
      `${this.drawn ? "\r\u001b[1A" : ""}\u001b[J  ${this.paint("cyan", spinner)} ${fit(doing, width - 4)}\n    ${this.paint("dim", fit(facts, width - 4))}`,
    )
    this.drawn = true
  }
}
