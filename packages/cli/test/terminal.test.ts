import { expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { BIN, MENDED, projects, until } from "../../../test-support/project.ts"
import { needs } from "../../../test-support/tools.ts"

const project = projects()
const ESCAPE = "\u001b"
const WAITS = `[ $CALL = 2 ] || { touch one; say continue '첫 단계'; exit; }
  until [ -e "$OUT/go" ]; do sleep 0.05; done; mend; claim`

/** Runs a loop in a terminal of 60 columns, and gives the screen in its second iteration and at its end. */
const watch = async (variables: string) => {
  const p = project()
  await p.init(...MENDED)
  const [, agent] = p.agent(WAITS)
  p.write({ "../run.sh": `${variables} '${BIN}' run --agent-cmd '${agent}'; echo ended; sleep 300` })
  const tmux = (args: string) => p.sh(`tmux -u -S "$OUT/tmux" ${args}`)
  const once = async (text: string) => {
    await until(() => tmux("capture-pane -p").includes(text), text)
    return tmux("capture-pane -p -e -J")
  }
  tmux(`new-session -d -x 60 -y 40 'sh "$OUT/run.sh"'`)
  try {
    const during = await once("Iteration 2/5 ·")
    p.sh('touch "$OUT/go"')
    return { during, after: await once("ended") }
  } finally {
    tmux("kill-server")
  }
}

needs("tmux")("a terminal shows the iteration under way in colour, and keeps only the lasting lines", async () => {
  const { during, after } = await watch("")
  expect(Bun.stripANSI(during)).toMatch(/첫 단계[\s\S]*the agent is working/)
  expect(after).toContain(ESCAPE)
  expect(Bun.stripANSI(after)).toMatch(/첫 단계[\s\S]*Goal met[\s\S]*git merge[\s\S]*DECISION:stop:goal-met/)
  expect(after).not.toContain("is working")
})

needs("tmux")("NO_COLOR leaves the live lines, without colour", async () => {
  const { during, after } = await watch("NO_COLOR=1")
  expect(during).toContain("the agent is working")
  expect(during + after).not.toContain(ESCAPE)
})

test("piped, a run prints plain lines, and report --open hands the page to the system's opener", async () => {
  const p = project()
  await p.init(...MENDED)
  const { stdout, stderr, report } = await p.run("mend; claim")
  expect(stderr).toContain("Iteration 1/5")
  expect(stdout + stderr).not.toContain(ESCAPE)

  const opener = '#!/bin/sh\necho "$1" > "$OUT/opening"; mv "$OUT/opening" "$OUT/opened"\n'
  p.write({ "../bin/open": opener, "../bin/wslview": opener }).sh('chmod +x "$OUT"/bin/*')
  await p.spawn(["report", "--open"], { env: { PATH: `${p.out}/bin:${p.env.PATH}` } }).result
  await until(() => existsSync(`${p.out}/opened`), "the opener")
  expect(p.read(`${p.out}/opened`)).toBe(`${report}\n`)
})
