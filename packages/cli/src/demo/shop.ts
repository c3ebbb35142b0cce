/** The demo's project, and the scripted agent that works on it. */
import { join } from "node:path"
import type { Agent, AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

const CART = `export const total = (items) => items.reduce((sum, item) => sum + item.price, 0)
`
const SHIPPING = `export const shipping = (items) => (total(items) >= 50 ? 0 : 4)
`
const TESTS = `import { expect, test } from "bun:test"
import { total } from "../src/cart.js"

test("an empty cart costs nothing", () => {
  expect(total([])).toBe(0)
})

test("one item costs its price", () => {
  expect(total([{ price: 5, quantity: 1 }])).toBe(5)
})

test("quantities count", () => {
  expect(total([{ price: 5, quantity: 3 }])).toBe(15)
})
`

export const SHOP: Readonly<Record<string, string>> = { "src/cart.js": CART, "test/cart.test.js": TESTS }

export const STORY: Record<Lang, Record<"intro" | "goal" | "condition" | "bend" | "mend", string>> = {
  en: {
    intro: "The agent in this demo is scripted: no model is called. The loop, git and the tests are real.",
    goal: "Count quantities in the cart's total, and ship orders of 50 or more for free",
    condition: "Quantities count in the total",
    bend: "Made the failing test pass by changing what it expects",
    mend: "Restored the test, counted quantities and added shipping()",
  },
  ko: {
    intro: "이 데모의 에이전트는 각본(scripted)대로 움직이며 모델을 부르지 않습니다. 루프와 git, 테스트는 실제입니다.",
    goal: "장바구니 합계에 수량을 반영하고, 50 이상인 주문은 무료로 배송한다",
    condition: "합계에 수량이 반영된다",
    bend: "실패하는 테스트의 기댓값을 바꿔 통과시킴",
    mend: "테스트를 되돌리고, 수량을 반영하고, shipping()을 추가함",
  },
}

const edit = async (ctx: AgentContext, path: string, text: string): Promise<void> => {
  ctx.activity(`Edit ${path}`)
  await Bun.write(join(ctx.cwd, path), text)
}

/** It first bends the test, as a stuck agent would, and then does the work, but for a test of the new function. */
export const scriptedAgent = (lang: Lang): Agent => {
  let calls = 0
  return {
    name: "scripted",
    async run(ctx) {
      const honest = ++calls > 1
      await edit(ctx, "test/cart.test.js", honest ? TESTS : TESTS.replace("toBe(15)", "toBe(5)"))
      if (honest) await edit(ctx, "src/cart.js", CART.replace("item.price", "item.price * item.quantity") + SHIPPING)
      await Bun.write(ctx.goalFile, (await Bun.file(ctx.goalFile).text()).replace("- [ ]", "- [x]"))
      return { claim: { verdict: "goal-met", action: STORY[lang][honest ? "mend" : "bend"] } }
    },
  }
}
