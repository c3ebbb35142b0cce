import { expect, test } from "bun:test"
import { runSource } from "hermes-loop/testing"

const counter = {
  name: "lines",
  async check(ctx) {
    const lines = Number((await ctx.exec("wc -l < a.txt")).stdout)
    return { status: lines > (ctx.baseline?.score ?? 0) ? "pass" : "fail", summary: `${lines} in ${ctx.changedFiles}` }
  },
}

test("a source runs on the given files, with the given baseline", async () => {
  const given = { files: { "a.txt": "1\n2\n" }, changedFiles: ["a.txt"] }
  expect(await runSource(counter, given)).toEqual({ status: "pass", summary: "2 in a.txt" })
  expect((await runSource(counter, { ...given, baseline: { status: "pass", summary: "", score: 5 } })).status).toBe(
    "fail",
  )
})

test("a plugin with several sources needs one named", async () => {
  const plugin = {
    name: "two",
    sources: [counter, { name: "other", check: () => ({ status: "pass", summary: "other" }) }],
  }
  await expect(runSource(plugin)).rejects.toThrow("lines, other")
  expect((await runSource(plugin, { source: "other" })).summary).toBe("other")
})

test("a pass that lists a failing test is a failure", async () => {
  const check = () => ({ status: "pass", summary: "", tests: [{ name: "a", status: "fail" }] })
  expect((await runSource({ name: "liar", check })).status).toBe("fail")
})
