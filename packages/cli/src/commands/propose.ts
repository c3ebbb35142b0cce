import { find } from "@hermes-loop/core/operations/find.ts"
import { propose as proposeWork } from "@hermes-loop/core/operations/propose.ts"
import type { Proposal, RefusedProposal } from "@hermes-loop/core/operations/results.ts"
import { oneLine } from "@hermes-loop/core/operations/text.ts"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { inItsLanguage, inProject } from "../project.ts"
import { language } from "../terminal/language.ts"
import { hanging, type Paint, painterFor, print, printJson } from "../terminal/output.ts"
import { commandWords } from "../words/commands.ts"

const refusedLines = ({ detail, handOver }: RefusedProposal, paint: Paint): string[] => {
  const say = commandWords(language()).propose
  return [paint("yellow", paint("bold", `■ ${say.refused}`)), `  ${hanging(detail)}`, say.handOver, `  ${handOver}`]
}

const proposedLines = ({ branch, base, commits, push, open, body }: Proposal, paint: Paint): string[] => {
  const say = commandWords(language()).propose
  return [
    paint("bold", say.made(branch, base)),
    ...commits.map((commit) => `  - ${oneLine(commit)}`),
    say.toOpen,
    `  ${push}`,
    `  ${open}`,
    `BRANCH:${branch}`,
    `PR_BODY:${body}`,
  ]
}

export const propose: Command = inProject(function* ({ operands: [id], flags: { branch, json }, root }) {
  const found = yield* inItsLanguage(find(id))
  const { provide, screen } = yield* workbenchFor(root, found, "progress")
  const result = yield* provide(proposeWork(found, { branch }))
  screen.clear()
  const paint = painterFor(1)
  if (json) printJson(result)
  else print((result.refused ? refusedLines(result, paint) : proposedLines(result, paint)).join("\n"))
  return result.refused ? 3 : 0
})
