/** A goal that asks for code is not met by comments and prose alone. */
import { posix } from "node:path"
import * as Effect from "effect/Effect"
import { someOf } from "../../domain/text.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { messages } from "../../words/messages.ts"
import type { Rule, Ruling, Submission } from "../rule.ts"

const ABOUT_WORDS =
  /\b(doc|jsdoc|tsdoc|rustdoc|godoc|readme|comment|changelog|typo|guide|manual|tutorial|instructions|faq|wiki|glossary|explain|describ|translat|licen[cs]|copyright|word|reword|spell|grammar|prose|note|link|example|report|summar|write.?up|(re)?format(ting|ted)?\b(?!\.)|indent|whitespace|semicolon|punctuat|prettier|style|lint)|문서|주석|오타|설명|번역|안내|사용법|맞춤법|서식|포맷|라이선스|보고서|요약/i

const judge = Effect.fnUntraced(function* ({ candidate, found, hasAgent }: Submission): Program<Ruling> {
  const { loop, comparison } = candidate
  const { changesNoCode } = yield* Toolchain
  const paths = comparison.changes.map(({ path }) => path)
  const goal = [loop.contract.goal, ...loop.conditions.map(({ text }) => text)].join("\n")
  const namesProse = paths.some((path) => /\.(md|rst|adoc|txt)$/i.test(path) && goal.includes(posix.parse(path).name))
  // A check that went from red to green shows that this was what the goal needed.
  if (!changesNoCode || !hasAgent || paths.length === 0 || found.grade?.proof === "proven") return {}
  if (ABOUT_WORDS.test(goal) || namesProse) return {}
  if (!(yield* comparison.ask((changes) => paths.every((path) => changesNoCode(path, changes))))) return {}
  const text = messages(loop.contract.lang).noCode(someOf(paths))
  return { attention: [{ kind: "no-code", text, file: paths[0] ?? null, line: null }] }
})

export const noCode: Rule = { name: "no-code", judge }
