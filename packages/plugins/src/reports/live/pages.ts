/** The three live pages: the project, a plan and a loop. A loop that has stopped shows its report. */
import { basename } from "node:path"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import type { Live, LiveLoop, LivePlan, LiveProject } from "@hermes-loop/core/plugin/live.ts"
import type { ReportView } from "@hermes-loop/core/plugin/view.ts"
import { wordsFor } from "../../words/reports/index.ts"
import { liveWords } from "../../words/reports/live.ts"
import { STATES } from "../../words/reports/states.ts"
import { inProject } from "../commands.ts"
import { compile, contextOf, partials as reportPartials } from "../html/page.ts"
import { boundToShown, planOffers } from "../offers.ts"
import { planContext, planPartials } from "../plan/page.ts"
import { commandsOf, headlineOf } from "../plan/summary.ts"
import { madeVisible, visible } from "../text.ts"
import { formsOf } from "./choices.ts"
import { iconOf, type Page, type Regions } from "./document.ts"
import { actLines, budgetOf, nowOf } from "./now.ts"
import { loopRow, planRow, taskRows } from "./rows.ts"
import acts from "./templates/acts.hbs" with { type: "text" }
import choices from "./templates/choices.hbs" with { type: "text" }
import controls from "./templates/controls.hbs" with { type: "text" }
import now from "./templates/now.hbs" with { type: "text" }
import plan from "./templates/plan.hbs" with { type: "text" }
import project from "./templates/project.hbs" with { type: "text" }
import rows from "./templates/rows.hbs" with { type: "text" }
import trail from "./templates/trail.hbs" with { type: "text" }

/** How many characters go to patches, check output and long lists. A page that is sent again and again has fewer than a report. */
const DETAIL = { running: 500_000, stopped: 2_000_000 } as const

const templates = {
  acts: compile(acts),
  contents: compile("{{> contents}}"),
  controls: compile(controls),
  now: compile(now),
  plan: compile(plan),
  project: compile(project),
  trail: compile(trail),
  soFar: compile("{{> evidence}}{{> changes}}{{> iterations}}"),
  report: compile("{{> firstScreen}}{{> evidence}}{{> iterations}}{{> changes}}"),
  trouble: compile('<h1>{{live.trouble}}</h1><div class="card rows"><p class="text">{{text}}</p></div>'),
}
const partials = { ...reportPartials, ...planPartials, choices: compile(choices), rows: compile(rows) }

const fill = (name: keyof typeof templates, lang: Lang, context: object): string =>
  templates[name]({ words: wordsFor(lang), live: liveWords(lang), ...context }, { partials })

const EMPTY: Regions = { trail: "", contents: "", head: "", acts: "", controls: "", rest: "" }

const projectPage = (raw: LiveProject, locale: Lang, pages: number): Page => {
  const { waiting, working, recent, plans, folder, hasOlder } = raw
  const lang = [...waiting, ...working, ...recent][0]?.lang ?? locale
  const name = visible(basename(folder))
  const rowsOf = (loops: LiveProject["recent"]): object[] => loops.map((loop) => loopRow(loop, lang))
  const lists = {
    waiting: rowsOf(waiting),
    working: rowsOf(working),
    plans: plans.map((one) => planRow(one, lang)),
    recent: rowsOf(recent),
  }
  const isEmpty = Object.values(lists).every((list) => list.length === 0)
  return {
    lang,
    title: `${waiting.length > 0 ? `(${waiting.length}) ` : ""}${name} · hermes-loop`,
    icon: iconOf(waiting.length > 0 ? "warn" : "calm"),
    regions: { ...EMPTY, head: fill("project", lang, { ...lists, name, isEmpty, older: hasOlder && pages + 1 }) },
  }
}

const planPage = ({ plan: raw, working, choices: offered }: LivePlan): Page => {
  const view = madeVisible(raw)
  const { lang } = view
  const headline = headlineOf(view)
  // Buttons stand in for the commands that drive it.
  const offers = boundToShown(raw, planOffers).filter(({ name }) => name !== "resume")
  const context = {
    ...planContext(raw, encodeURIComponent),
    commands:
      view.state === "running" || view.state === "waiting"
        ? []
        : commandsOf(raw, offers).map((command) => inProject(raw, command)),
    tasks: taskRows(view, working),
    ...formsOf(offered, lang),
  }
  return {
    lang,
    title: `${headline.text} · ${view.title}`,
    icon: iconOf(headline.tone),
    regions: { ...EMPTY, trail: fill("trail", lang, { id: view.id.slice(-6) }), rest: fill("plan", lang, context) },
  }
}

const rendered = new WeakMap<ReportView, string>()

const loopPage = (live: LiveLoop): Page => {
  const { loop, report, planId } = live
  const { lang } = loop
  const forms = formsOf(live.choices, lang)
  const isUnderWay = loop.finishReason === null && loop.state !== "interrupted"
  const rest = rendered.getOrInsertComputed(report, () =>
    isUnderWay
      ? fill("soFar", lang, contextOf({ ...report, steering: [] }, DETAIL.running))
      : fill("report", lang, { ...contextOf(report, DETAIL.stopped), ...forms, planLink: planId }),
  )
  const title = visible(loop.title)
  const underWay = isUnderWay && {
    head: fill("now", lang, { title, now: nowOf(live), budget: budgetOf(live) }),
    acts: fill("acts", lang, { lines: actLines(live) }),
    controls: fill("controls", lang, { ...forms, steering: loop.steering.map(visible) }),
  }
  const state = loop.activity ? STATES[lang].phase[loop.activity.phase] : STATES[lang].headline[loop.outcome.kind]
  return {
    lang,
    title: `${state} · ${title}`,
    icon: iconOf(loop.outcome.tone),
    regions: {
      ...EMPTY,
      trail: fill("trail", lang, { id: loop.id.slice(-6), planId }),
      contents: fill("contents", lang, {}),
      ...underWay,
      rest,
    },
  }
}

/** A loop or a plan speaks its own language, and the project that of its latest loop, or else `lang`. */
export const pageOf = (live: Live, { lang, pages }: { readonly lang: Lang; readonly pages: number }): Page => {
  if (live.kind === "project") return projectPage(live, lang, pages)
  return live.kind === "plan" ? planPage(live) : loopPage(live)
}

export const troublePage = (text: string, lang: Lang): Page => ({
  lang,
  title: liveWords(lang).trouble,
  icon: iconOf("bad"),
  regions: { ...EMPTY, trail: fill("trail", lang, {}), head: fill("trouble", lang, { text: visible(text) }) },
})
