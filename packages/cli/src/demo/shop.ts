/** The demo's project, and the scripted agent that works on it. */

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
