import { mkdirSync, symlinkSync } from "node:fs"
import { delimiter, join } from "node:path"
import * as Effect from "effect/Effect"
import type { Lang } from "hermes-loop"
import { blocksOf } from "../../../../test-support/markdown.ts"
import { BIN, type Project } from "../../../../test-support/project.ts"
import { renderSkill } from "../../src/skill/render.ts"

export const LANGS = ["en", "ko"] as const

/** Everything that a shell would act on, were it badly quoted. */
export const AWKWARD = `it's "area" $(touch pwned) \`touch pwned\` $HOME \\n !! 넓이`

export const skillText = (lang: Lang): Promise<string> => Effect.runPromise(renderSkill(lang))

export const frontmatterOf = (text: string) => Bun.YAML.parse(text.split(/^---$/m)[1])

/** The skill's own example that starts with these words, filled in by the skill's own quoting rules. */
export const example = (
  text: string,
  start: string,
  values: { id?: string; goal?: string; quoted?: string; agent?: string },
): string =>
  blocksOf(text, "sh")
    .find((block) => block.startsWith(start))
    .replace("--review <AGENT>", values.agent ? `--review ${values.agent}` : "--no-review")
    .replace(/'<[^>]+>'|<ID>|^<.+>$/gm, (blank) => {
      if (blank === "<ID>") return values.id
      return blank.startsWith("'") ? `'${values.quoted.replaceAll("'", "'\\''")}'` : values.goal
    })

/** Makes the command callable by name, as an install does. */
export const putOnPath = (project: Project): Project => {
  const folder = join(project.out, "bin")
  mkdirSync(folder)
  symlinkSync(BIN, join(folder, "hermes-loop"))
  project.env.PATH = folder + delimiter + project.env.PATH
  return project
}

/** A PATH that holds only these programs, whatever else this machine has installed. */
export const pathWith = (project: Project, ...programs: string[]): string => {
  const folder = join(project.out, "only")
  mkdirSync(folder)
  for (const program of programs) symlinkSync(Bun.which(program), join(folder, program))
  return folder
}
