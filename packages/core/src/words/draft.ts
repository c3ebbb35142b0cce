/** What `draft` says, to its agent and to the person. */
import { indent } from "../domain/text.ts"
import type { Lang } from "../plugin/exec.ts"

const en = {
  begins: (agent: string): string => `The agent (${agent}) reads the project and writes a plan.`,
  goesBack: (fault: string): string => `${fault} The plan goes back to the agent.`,
  empty: "The plan's file is empty or missing.",
  cutOff: "it reached a limit of time or money.",
  mend: (fault: string): string => `Your first try could not be read. ${fault} Fix the file.`,
  prompt: (idea: string, file: string, checks: readonly string[]): string => `# Write a plan

Turn the request below into a plan that coding agents will carry out overnight, one task after another, with nobody to ask.
Read the project first. Do not build anything: this checkout is thrown away. Write the plan to ${file} ($HERMES_PLAN_MD).

${indent(idea, "> ")}

Use this form, and no other headings:

\`\`\`markdown
# A title for the whole

## Context
What every task must know: decisions, assumptions, and what is out of scope.

## Task 1: What it does, in the imperative
What to change, in which files, and which tests to add.
- [ ] Something that is true when the task is done
- [ ] Something that a command can tell :: the shell command

## Task 2: …
Depends on: none
\`\`\`

- Keep each task small, about one commit, with its own tests. The project's checks must pass at the end of each.${checks.length > 0 ? ` They run anyway: ${checks.join(", ")}.` : " Name them in a list under a heading `## Validation Commands`."}
- Give each task two to five conditions that a test or a command can check. A command must fail before the task, pass after it, end by itself and change nothing.
- A task needs the one before it. If it does not, write \`Depends on: 1, 3\` or \`Depends on: none\`.
- Write no task or step that only commits or runs the tests. Start a step that only a person can take with "Manual:".
- If the request is a plan already, keep all of its open work and its details, and tick what it says is done.`,
}

const ko: typeof en = {
  begins: (agent) => `${agent} 에이전트가 프로젝트를 읽고 계획을 씁니다.`,
  goesBack: (fault) => `${fault} 계획을 에이전트에게 돌려보냅니다.`,
  empty: "계획 파일이 없거나 비어 있습니다.",
  cutOff: "시간이나 비용 한도에 닿았습니다.",
  mend: (fault) => `처음 쓴 계획을 읽을 수 없었습니다. ${fault} 파일을 고치세요.`,
  prompt: (idea, file, checks) => `# 계획 쓰기

아래 요청을, 코딩 에이전트가 물어볼 사람 없이 밤새 작업을 하나씩 해 나갈 수 있는 계획으로 만드세요.
먼저 프로젝트를 읽으세요. 이 체크아웃은 버려지니 구현하지 마세요. 계획은 ${file} ($HERMES_PLAN_MD)에 한국어로 쓰세요.

${indent(idea, "> ")}

다음 형식을 따르고 다른 제목은 쓰지 마세요:

\`\`\`markdown
# 전체 제목

## 배경
모든 작업이 알아야 할 결정, 가정, 범위 밖의 일.

## 작업 1: 무엇을 하는지
어느 파일에서 무엇을 바꾸고 어떤 테스트를 더할지.
- [ ] 작업이 끝나면 참인 것
- [ ] 명령으로 확인할 수 있는 것 :: 셸 명령

## 작업 2: …
Depends on: none
\`\`\`

- 작업은 커밋 하나 정도로 작게 나누고 테스트를 함께 넣으세요. 작업이 끝날 때마다 프로젝트의 검증이 통과해야 합니다.${checks.length > 0 ? ` 항상 실행되는 검증: ${checks.join(", ")}.` : " 검증 명령은 `## 검증 명령` 제목 아래 목록으로 적으세요."}
- 작업마다 테스트나 명령으로 확인할 수 있는 조건을 2~5개 적으세요. 명령은 작업 전에 실패하고 작업 후에 통과하며, 스스로 끝나고 아무것도 바꾸지 않아야 합니다.
- 작업은 바로 앞 작업에 의존합니다. 그렇지 않으면 \`Depends on: 1, 3\`이나 \`Depends on: none\`을 적으세요.
- 커밋이나 테스트 실행만 하는 작업이나 단계는 쓰지 마세요. 사람만 할 수 있는 단계는 "수동 확인:"으로 시작하세요.
- 요청이 이미 계획이라면 남은 일과 세부 내용을 모두 살리고, 끝났다고 한 것은 체크하세요.`,
}

export const draftWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)
