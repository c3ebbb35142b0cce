import { oneLine } from "@hermes-loop/core/domain/text.ts"
import { propose as proposeWork } from "@hermes-loop/core/operations/propose.ts"
import { findSubject } from "@hermes-loop/core/plan/subject.ts"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { workbenchOf } from "../plan/extensions.ts"
import { inProject } from "../project.ts"
import { inLanguage, useLanguage } from "../terminal/language.ts"
import { hanging, painterFor, print, printJson } from "../terminal/output.ts"

export const propose: Command = inProject(function* (call) {
  const [{ branch, json }, { found }] = [call.flags, yield* findSubject(call.operands[0])]
  useLanguage("contract" in found ? found.contract.lang : found.lang)
  const { provide, screen } = yield* "contract" in found
    ? workbenchFor(call.root, found)
    : workbenchOf(call, found, "progress")
  const result = yield* provide(proposeWork(found, { branch }))
  screen.clear()
  const paint = painterFor(1)
  if (json) printJson(result)
  else if (result.refused)
    print(
      [
        paint(
          "yellow",
          paint(
            "bold",
            inLanguage(["■ Not proposed. Nothing was changed.", "■ 제안하지 못했습니다. 바뀐 것은 없습니다."]),
          ),
        ),
        `  ${hanging(result.detail)}`,
        inLanguage(["Hand it to the agent, then propose again:", "에이전트에게 맡긴 뒤 다시 제안하세요:"]),
        `  ${result.handOver}`,
      ].join("\n"),
    )
  else
    print(
      [
        paint(
          "bold",
          inLanguage([
            `Made ${result.branch} on top of ${result.base}:`,
            `${result.base} 위에 ${result.branch} 브랜치를 만들었습니다:`,
          ]),
        ),
        ...result.commits.map((commit) => `  - ${oneLine(commit)}`),
        inLanguage(["Nothing was pushed. To open the pull request:", "푸시하지 않았습니다. 풀 리퀘스트를 열려면:"]),
        `  ${result.push}`,
        `  ${result.open}`,
        `BRANCH:${result.branch}`,
        `PR_BODY:${result.body}`,
      ].join("\n"),
    )
  return result.refused ? 3 : 0
})
