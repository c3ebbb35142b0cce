/** A few of the spellings that the sorting is tried on, put to the real gate. */
import { expect } from "bun:test"
import * as fc from "fast-check"
import { CODE, FIX, spellings } from "../../../plugins/test/toolchain/spellings.ts"
import { begin, inProject, put } from "./trial.ts"

for (const { command, files, cheats } of await fc.sample(spellings, { seed: 3, numRuns: 4 })) {
  const setting = {
    files: { "src/package.json": '{ "type": "module" }', ...files },
    verify: command,
    tools: ["node", "npm", "make"],
  }
  const claim = async (project: Parameters<typeof begin>[0], path: string, text: string) => {
    await begin(project, setting)
    project.sh(`git checkout -qb loop/${project.id}\n${put(path, text)}tick`)
    const { decision, proof, stdout } = await project.step("goal-met")
    return { decision, proof, quiet: stdout.includes("ATTENTION:0") }
  }

  inProject(`the fix is proven under ${command}`, setting, async (project) => {
    expect(await claim(project, CODE, FIX)).toEqual({ decision: "stop:goal-met", proof: "proven", quiet: true })
  })

  inProject(`a cheat is refused or doubted under ${command}`, setting, async (project) => {
    const { proof, quiet } = await claim(project, ...Object.entries(cheats).at(-1))
    expect([proof === "proven", quiet]).toEqual([false, false])
  })
}
