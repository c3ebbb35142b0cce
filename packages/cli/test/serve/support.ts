import { BIN, type Project } from "../../../../test-support/project.ts"
import { RIM } from "../trust/shapes.ts"

/** Starts `serve`, which ends with the project. */
export const serve = async (project: Project, ...flags: string[]) => {
  const child = Bun.spawn([BIN, "serve", ...flags], { cwd: project.dir, env: project.env, stderr: "pipe" })
  project.children.push(child)
  const { value } = await child.stdout.getReader().read()
  const [, url] = /^URL:(.*)\n$/.exec(Buffer.from(value ?? []).toString()) ?? []
  if (!url) throw new Error(`serve failed: ${await child.stderr.text()}`)
  return { url, child, origin: new URL(url).origin, secret: url.split("/")[3] }
}

export const held = (name: string) => `while [ ! -e "$OUT/${name}" ]; do sleep 0.05; done`

/** Work that changes what a starting test expects, and so needs approval. */
export const tripled = (times = 3) =>
  `mend; sed -i 's/=> [0-9] \\* (/=> ${times} * (/' src/shapes.js; sed -i 's/toBe([0-9]*)/toBe(${3 * times})/' ${RIM}`

export const CLAIM = `tick; printf '=== HERMES-LOOP REPORT ===\\nVERDICT: goal-met\\nACTION: Counted the rim again\\nTEST-CHANGES: A rim counts more often\\n=== END REPORT ===\\n'`
