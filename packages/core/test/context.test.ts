/** What a source can do through `ctx`, with real processes. */
import { expect, test } from "bun:test"
import { runSource } from "hermes-loop/testing"
import { isAlive } from "../../../test-support/project.ts"
import { checkOf } from "../src/domain/check.ts"

/** The summary of a check that says what `work` gives. */
const said = async (work, options = {}) =>
  (await runSource({ name: "s", check: async (ctx) => ({ status: "pass", summary: `${await work(ctx)}` }) }, options))
    .summary

test("exec runs in the folder that cwd names, and shares a run only within that folder", async () => {
  const files = { "a/name": "a", "b/name": "b" }
  const read = (ctx, cwd) => ctx.exec("cat name", { cwd }).then(({ stdout }) => stdout)
  expect(await said(async (ctx) => [await read(ctx, "a"), await read(ctx, `${ctx.cwd}/b`)], { files })).toBe("a,b")
  expect(await said((ctx) => read(ctx, "c"), { files })).toMatch(/cwd names .*\/c, which is not a folder/)
})

test("an option that is not known is refused, at the plugin's own line", async () => {
  expect(await said((ctx) => ctx.exec("true", { timeout: 5 }))).toMatch(
    /^ctx\.exec has no option "timeout"\. It takes: cwd, .*context\.test\.ts:\d+\)$/,
  )
  expect(await said((ctx) => ctx.spawn("cat", { stdin: "a" }))).toStartWith('ctx.spawn has no option "stdin"')
})

test("a spawned process answers line by line, and ends when its input closes", async () => {
  const talk = async (ctx) => {
    const child = ctx.spawn('while read -r word; do echo "got $word"; done; exit 7')
    const [input, output] = [child.stdin.getWriter(), child.stdout.pipeThrough(new TextDecoderStream()).getReader()]
    const heard = []
    for (const word of ["one", "둘"]) {
      await input.write(Buffer.from(`${word}\n`))
      heard.push((await output.read()).value.trim())
    }
    await input.close()
    return [...heard, (await child.exited).exitCode, (await output.read()).done]
  }
  expect(await said(talk)).toBe("got one,got 둘,7,true")
})

test("a spawned process and its children end with stop, and with the check", async () => {
  const sleeper = (ctx) =>
    new Promise((resolve) => {
      const child = ctx.spawn("sleep 300 & echo $!; wait", { onLine: (pid) => resolve({ child, pid }) })
    })
  const stopped = async (ctx) => {
    const { child, pid } = await sleeper(ctx)
    const before = isAlive(pid)
    await child.stop()
    return [before, isAlive(pid)]
  }
  expect(await said(stopped)).toBe("true,false")
  expect(isAlive(await said(async (ctx) => (await sleeper(ctx)).pid))).toBe(false)
})

test("a process that nobody reads is not held up, and one that is missing exits 127", async () => {
  expect(await said(async (ctx) => (await ctx.spawn("head -c 20000000 /dev/zero").exited).exitCode)).toBe("0")
  const missing = async (ctx) => {
    const child = ctx.spawn(["no-such-program"])
    const written = child.stdin.getWriter().write(Buffer.from("a"))
    return [(await child.exited).exitCode, await written.catch(({ message }) => message)]
  }
  expect(await said(missing)).toBe("127,The process has ended.")
})

test("spending adds up over the agents asked and the check's own running total, even when it times out", async () => {
  const run = (ctx) => {
    ctx.spent({ tokens: 1 })
    ctx.spent({ tokens: 10, estimated: true })
    return { message: `${ctx.permissions} ${ctx.model} ${ctx.prompt}` }
  }
  const [totals, answers] = [[], []]
  const work = async (ctx) => {
    for (const agent of ["a", "a", "b"]) answers.push(await ctx.ask({ agent, model: "m", prompt: "p" }))
    ctx.spent({ tokens: 3, costUsd: 0.5 })
    ctx.spent({ tokens: 5, costUsd: Number.NaN })
    await new Promise(() => {})
  }
  const options = { agents: [{ name: "a", run }], spent: (usage) => totals.push(usage), timeoutSeconds: 1 }
  expect(await said(work, options)).toContain("timed out")
  expect(totals).toEqual([{ tokens: 25, costUsd: 0.5, estimated: true }])
  expect(answers.map(({ message, failure }) => message ?? failure.message)).toEqual([
    "read-only m p",
    "read-only m p",
    'there is no agent "b"',
  ])
})

test("data must be JSON", async () => {
  const giving = (data) => runSource({ name: "s", check: () => ({ status: "pass", summary: "", data }) })
  expect((await giving({ a: [1, null] })).data).toEqual({ a: [1, null] })
  expect(await giving(new Map())).toEqual({ status: "error", summary: "invalid result: data: Expected JSON" })
})

test("a new failure behind hundreds of old ones is stored first", () => {
  const failing = (names) => ({ status: "fail", summary: "", tests: names.map((name) => ({ name, status: "fail" })) })
  const old = Array.from({ length: 300 }, (_, n) => `old ${n}`)
  const check = checkOf({ source: { name: "s" }, evidence: failing([...old, "new"]) }, false, failing(old))
  expect([check.failing[0].name, check.newFailures, check.metrics.failed]).toEqual(["new", 1, 301])
})
