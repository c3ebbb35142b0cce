/** Writes the Claude Code plugin's copy of the skill from its template: `bun scripts/render-skill.ts`. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { renderSkill } from "../packages/cli/src/skill/render.ts"

const file = join(import.meta.dir, "../skills/hermes-loop/SKILL.md")
await Bun.write(file, await Effect.runPromise(renderSkill("en")))
console.log(file)
