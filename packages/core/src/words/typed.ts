/** Words that people and models type, which are understood in either language. */

/** The sections of GOAL.md, by their titles in lower case and with letters only. */
export const HEADINGS = [
  ["goal", /^(goal|목표)$/],
  ["conditions", /^((completion|done)?conditions?|(완료)?조건)$/],
  ["verification", /^((objective)?verification|(객관)?검증)$/],
  ["log", /^(progress(log)?|진행(로그|기록))$/],
] as const

/** `- test: NAME` beneath a condition. */
export const TEST_LINE =
  /^\s*(?:(?:[-*+•]|\d+[.)])\s*)?[*_]{0,2}(?:tests?|테스트)[*_]{0,2}\s*[:：](?:[*_]{1,2}(?=\s))?\s*(\S.*)$/iu

/** A field of the report block that is empty, or filled in with "none". */
export const SAYS_NOTHING = /^[^\p{L}]*(?:none|no|n\/?a|null|nothing|no (?:test )?changes?|(?:해당 )?없음)?[^\p{L}]*$/iu

/** Such as `Task 3:`, `2.1`, `T004`, `US-001:` or `2단계:`, and the labels that spec-kit puts after it. */
export const TASK_NUMBER =
  /^(?:(?:task|step|phase|iteration|story|작업|단계)\s*[\d.]+\s*[:.)–—-]?|[\d.]+단계\s*[:.]?|\d+[.)][\d.]*|(?:T|US-)\d+:?)\s+(?:\[(?:P|US\d+)\]\s+)*/i
