/** The page of a loop that is under way. It is written at every start, so it does without the template engine. */
import type { ReportView } from "@hermes-loop/core/plugin/view.ts"
import { wordsFor } from "../../words/reports/index.ts"
import { type Command, commands, waysOn } from "../commands.ts"
import { moment } from "../figures.ts"
import { visible, withoutProtocolLines } from "../text.ts"
import { reportLink } from "./link.ts"
import base from "./styles/base.css" with { type: "text" }
import theme from "./styles/theme.css" with { type: "text" }
import verdict from "./styles/verdict.css" with { type: "text" }

const text = (raw: string): string => Bun.escapeHTML(visible(raw))

const commandRow = ({ label, enter = "", line }: Command): string =>
  `<div class="command" role="group" aria-label="${text(label)}"><b>${text(label)}</b>
<code><span class="folder">${text(enter)}</span>${text(line)}</code></div>`

export const briefHtml = (loop: ReportView): string => {
  const words = wordsFor(loop.lang)
  const headline = words.outcome[loop.outcome.kind]
  const planLink = loop.plan ? `<nav><a href="${reportLink(loop.plan.id)}">${words.sections.plan}</a></nav>` : ""
  return withoutProtocolLines(`<!doctype html>
<html lang="${loop.lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'">
<title>${headline} · ${text(loop.title)}</title>
<link rel="icon" href="data:,">
<style>${theme}${base}${verdict}</style>
</head>
<body>
<header class="top"><p><b>hermes-loop</b> <code>${text(loop.id)}</code></p>${planLink}</header>
<main>
<h1>${text(loop.title)}</h1>
<section class="card outcome ${loop.outcome.tone}" aria-labelledby="outcome">
<h2 id="outcome">${headline}</h2>
<p class="advice">${loop.state === "interrupted" ? words.advice.interrupted : words.advice.underWay}</p>
</section>
<h2>${words.sections.commands}</h2>
<div class="card rows">${[...waysOn(loop, words), ...commands(loop, words)].map(commandRow).join("\n")}</div>
</main>
<footer><span>${moment(loop.updatedAt)}</span></footer>
</body>
</html>
`)
}
