/** report.html: one file that needs no network and no script. */

import type { ReportView } from "@hermes-loop/core/plugin/view.ts"
import Handlebars from "handlebars"
import { wordsFor } from "../../words/reports/index.ts"
import { SECOND_OPINION } from "../../words/reports/second-opinion.ts"
import { commands, waysOn } from "../commands.ts"
import { comparisons, newTests } from "../evidence.ts"
import { moment } from "../figures.ts"
import { judgedCommit } from "../offers.ts"
import { secondOpinion } from "../second-opinion.ts"
import { madeVisible, withoutProtocolLines } from "../text.ts"
import { facts, verdict } from "../verdict.ts"
import { approvalList } from "./approval.ts"
import { charts } from "./chart.ts"
import { diff } from "./diff.ts"
import { reportLink } from "./link.ts"
import { attentionList, concernLists, conditions, probes, tallies, upkeep } from "./lists.ts"
import { room } from "./room.ts"
import approvalStyle from "./styles/approval.css" with { type: "text" }
import base from "./styles/base.css" with { type: "text" }
import evidenceStyle from "./styles/evidence.css" with { type: "text" }
import history from "./styles/history.css" with { type: "text" }
import print from "./styles/print.css" with { type: "text" }
import theme from "./styles/theme.css" with { type: "text" }
import verdictStyle from "./styles/verdict.css" with { type: "text" }
import approval from "./templates/approval.hbs" with { type: "text" }
import command from "./templates/command.hbs" with { type: "text" }
import contents from "./templates/contents.hbs" with { type: "text" }
import changes from "./templates/diff.hbs" with { type: "text" }
import evidence from "./templates/evidence.hbs" with { type: "text" }
import page from "./templates/page.hbs" with { type: "text" }
import place from "./templates/place.hbs" with { type: "text" }
import iterations from "./templates/timeline.hbs" with { type: "text" }
import firstScreen from "./templates/verdict.hbs" with { type: "text" }
import { timeline } from "./timeline.ts"

const MAX_BYTES = 5_000_000

export const CSS: string = theme + base + verdictStyle + approvalStyle + evidenceStyle + history + print

/**
 * The copy buttons are hidden until this runs. Where the clipboard is refused, the command is left selected. It also
 * unfolds for a link and for print, which the newest browsers do by themselves.
 */
export const SCRIPT = `
const unfold = (id) => document.getElementById(id)?.closest("details")?.setAttribute("open", "")
unfold(location.hash.slice(1))
for (const link of document.links) link.onclick = () => unfold(link.hash.slice(1))
onbeforeprint = () => document.querySelectorAll(".printed").forEach((details) => details.setAttribute("open", ""))
for (const button of document.querySelectorAll("button[data-copied]")) {
  const label = button.textContent
  const code = button.parentElement.querySelector("code")
  button.hidden = false
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(code.textContent)
      button.textContent = button.dataset.copied
      setTimeout(() => (button.textContent = label), 2000)
    } catch {
      getSelection().selectAllChildren(code)
    }
  }
}`

/** Without `preventIndent`, a partial would indent the lines of the text that it shows. */
export const compile = (source: string): Handlebars.TemplateDelegate =>
  Handlebars.compile(source, { preventIndent: true, knownHelpersOnly: true })

const template = compile(page)
export const partials = {
  contents: compile(contents),
  firstScreen: compile(firstScreen),
  approval: compile(approval),
  place: compile(place),
  command: compile(command),
  evidence: compile(evidence),
  iterations: compile(iterations),
  changes: compile(changes),
}

/** `detail` is how many characters go to what a page can do without: patches, check output and long lists. */
export const contextOf = (raw: ReportView, detail: number): object => {
  const loop = madeVisible(raw)
  const words = wordsFor(loop.lang)
  const files = diff(loop, words, room(detail * 0.15), room(detail * 0.5))
  const failureRoom = room(detail * 0.1)
  return {
    loop,
    words,
    css: CSS,
    script: SCRIPT,
    scriptHash: new Bun.CryptoHasher("sha256").update(SCRIPT).digest("base64"),
    started: moment(loop.startedAt),
    updated: moment(loop.updatedAt),
    planLink: raw.plan && reportLink(raw.plan.id),
    isInChain: loop.plan?.kind === "file" && loop.outcome.kind !== "discarded",
    stale: words.advice.stale(loop.id, judgedCommit(loop)),
    verdict: verdict(loop, words),
    facts: facts(loop, words),
    concerns: concernLists(loop, words, files.anchors),
    attention: attentionList(loop, words, files.anchors),
    approval: approvalList(loop, words, files.anchors, room(detail * 0.3)),
    newTests: newTests(loop, words),
    waysOn: waysOn(raw, words),
    commands: commands(raw, words),
    probes: probes(loop, words, files.anchors),
    secondOpinion: { heading: SECOND_OPINION[loop.lang].heading, parts: secondOpinion(loop) },
    upkeep: upkeep(loop, words, files.anchors),
    conditions: conditions(loop, words),
    tallies: tallies(loop, words),
    comparisons: comparisons(loop, words).map((one) =>
      failureRoom(one.failure.length) ? one : { ...one, failure: one.failure && words.comparison.leftOut },
    ),
    charts: charts(loop, words),
    timeline: timeline(loop, words, files.anchors, room(detail * 0.25)),
    diff: files,
  }
}

const render = (loop: ReportView, detail: number): string =>
  withoutProtocolLines(template(contextOf(loop, detail), { partials }))

/** Escaping can make text six times as long, so the size is measured and not guessed. */
export const html = (loop: ReportView, detail = 3_000_000): string => {
  const text = render(loop, detail)
  return Buffer.byteLength(text) < MAX_BYTES || detail < 100_000 ? text : html(loop, detail / 3)
}
