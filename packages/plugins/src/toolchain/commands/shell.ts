/** Reads just enough of a shell script to see which programs it calls, and with what. */

export interface SimpleCommand {
  /** The program and its arguments, unquoted, without wrappers such as `env` or `npx`. */
  readonly words: readonly string[]
  /** Its output is piped, redirected or captured, so something else judges it. */
  readonly observed: boolean
}

const TOKEN = /(?:\\.|'[^']*'|"(?:\\.|[^"\\$]|\$(?!\())*"|\d?[<>]&\d|[^\s;&|()`'"\\])+|\|\||&&|[;&|()`\n]/gs
const SEPARATOR = /^([;&|()`\n]|\|\||&&)$/
const WRAPPER =
  /^(\w+=.*|if|then|else|elif|do|while|!|\{|exec|env|time|command|npx|bunx|cross-env|timeout|nice|c8|nyc|xargs|\d+[smh]?|-.*)$/s
const ENVIRONMENT_RUNNER = /^(uv|poetry|pipenv|pdm) run$|^(bundle|pnpm) exec$/

const withoutWrappers = (words: readonly string[]): string[] => {
  const start = words.findIndex((word) => !WRAPPER.test(word))
  if (start < 0) return []
  const rest = words.slice(start)
  const called = ENVIRONMENT_RUNNER.test(rest.slice(0, 2).join(" ")) ? withoutWrappers(rest.slice(2)) : rest
  const nodeOptions = words.slice(0, start).flatMap((word) => /^NODE_OPTIONS=(.*)/.exec(word)?.[1]?.split(" ") ?? [])
  return [...called, ...nodeOptions]
}

export const simpleCommands = (script: string): SimpleCommand[] => {
  const bare = script.replace(/(^|\s)#.*/g, "").replace(/\\\n/g, " ")
  const commands: SimpleCommand[] = []
  let [typed, captured]: [string[], boolean] = [[], false]
  for (const token of [...(bare.match(TOKEN) ?? []), ";"]) {
    if (!SEPARATOR.test(token)) {
      typed.push(token.replace(/\\(.)|['"]/g, "$1"))
      continue
    }
    const words = withoutWrappers(typed)
    const redirected = words.some((word, index) => /^1?>(?!&)/.test(word) && !/dev\/null/.test(word + words[index + 1]))
    if (words.length > 0) commands.push({ words, observed: captured || redirected || token === "|" })
    captured = token === "(" && /[$<]$/.test(typed.at(-1) ?? "")
    typed = []
  }
  return commands
}
