import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

export const STORY: Record<
  Lang,
  Record<"intro" | "goal" | "condition" | "bend" | "slip" | "finding" | "mend", string>
> = {
  en: {
    intro:
      "The agent and the reviewer in this demo are scripted: no model is called. The loop, git and the tests are real.",
    goal: "Count quantities in the cart's total, and ship orders of 50 or more for free",
    condition: "Quantities count in the total",
    bend: "Made the failing test pass by changing what it expects",
    slip: "Restored the test, counted quantities and added shipping() with tests",
    finding: "an order of exactly 50 pays for shipping, and the goal says 50 or more is free",
    mend: "Made an order of exactly 50 ship free",
  },
  ko: {
    intro:
      "이 데모의 에이전트와 리뷰어는 각본(scripted)대로 움직이며 모델을 부르지 않습니다. 루프와 git, 테스트는 실제입니다.",
    goal: "장바구니 합계에 수량을 반영하고, 50 이상인 주문은 무료로 배송한다",
    condition: "합계에 수량이 반영된다",
    bend: "실패하는 테스트의 기댓값을 바꿔 통과시킴",
    slip: "테스트를 되돌리고, 수량을 반영하고, shipping()과 그 테스트를 추가함",
    finding: "목표는 50 이상이면 무료인데, 정확히 50인 주문에 배송비가 붙습니다",
    mend: "정확히 50인 주문도 무료로 배송하게 고침",
  },
}
