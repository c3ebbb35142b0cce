/** What a probe broke. */
import type { Breakage } from "../domain/probe.ts"
import type { Lang } from "../plugin/exec.ts"

const both = (change: Breakage): Record<Lang, string> => {
  switch (change.kind) {
    case "emptied":
      return { en: "it does nothing", ko: "아무것도 하지 않게 함" }
    case "returns":
      return { en: `it always returns ${change.value}`, ko: `항상 ${change.value} 반환` }
    case "negate":
      return { en: `the condition ${change.code} is negated`, ko: `조건 ${change.code} 뒤집음` }
    case "drop":
      return { en: `${change.code} is left out`, ko: `${change.code} 뺌` }
    case "swap":
      return { en: `${change.code} becomes ${change.replacement}`, ko: `${change.code} → ${change.replacement}` }
    case "undone":
      return { en: "the whole change is undone", ko: "변경 전체를 되돌림" }
  }
}

export const breakageText = (change: Breakage | string, lang: Lang): string =>
  typeof change === "string" ? change : both(change)[lang]
