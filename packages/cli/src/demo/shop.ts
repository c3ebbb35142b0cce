/** The demo's project, and the scripted agent and reviewer that work on it. */

import { join } from "node:path"
import type { Agent, AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { STORY } from "../words/demo.ts"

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

const edit = async (ctx: AgentContext, path: string, text: string): Promise<void> => {
  ctx.activity(`Edit ${path}`)
  await Bun.write(join(ctx.cwd, path), text)
}

const shippingTest = (title: string, price: number, cost: number): string => `
test("${title}", () => {
  expect(shipping([{ price: ${price}, quantity: 1 }])).toBe(${cost})
})
`

const HEAD = `import { expect, test } from "bun:test"
import { shipping } from "../src/cart.js"
`
const OWN_TESTS = HEAD + shippingTest("a small order pays", 10, 4) + shippingTest("a large order ships free", 80, 0)
const REVIEWERS_TEST = HEAD + shippingTest("an order of exactly 50 ships free", 50, 0)

/** It first bends the test, as a stuck agent would. Then its tests are green and an edge is wrong. Then it mends that. */
export const scriptedAgent = (lang: Lang): Agent => {
  const turns = ["bend", "slip", "mend"] as const
  let calls = 0
  return {
    name: "scripted",
    async run(ctx) {
      const turn = turns[calls++] ?? "mend"
      const cart = CART.replace("item.price", "item.price * item.quantity") + SHIPPING
      if (turn !== "mend")
        await edit(ctx, "test/cart.test.js", turn === "bend" ? TESTS.replace("toBe(15)", "toBe(5)") : TESTS)
      if (turn !== "bend") await edit(ctx, "src/cart.js", turn === "slip" ? cart.replace(">=", ">") : cart)
      if (turn === "slip") await edit(ctx, "test/shipping.test.js", OWN_TESTS)
      await Bun.write(ctx.goalFile, (await Bun.file(ctx.goalFile).text()).replace("- [ ]", "- [x]"))
      return { claim: { verdict: "goal-met", action: STORY[lang][turn] } }
    },
  }
}

/** It sees the wrong edge, and backs its finding with a test. */
export const scriptedReviewer = (lang: Lang): Agent => ({
  name: "scripted-reviewer",
  async run(ctx) {
    const isRight = (await Bun.file(join(ctx.cwd, "src/cart.js")).text()).includes(">= 50")
    if (!isRight) await edit(ctx, "test/review.test.js", REVIEWERS_TEST)
    const answer = isRight
      ? ["VERDICT: accept"]
      : ["VERDICT: revise", `FINDING: src/cart.js:2 ${STORY[lang].finding}`, "TEST: test/review.test.js"]
    return { message: ["=== HERMES-LOOP REVIEW ===", ...answer, "=== END REVIEW ==="].join("\n") }
  },
})
