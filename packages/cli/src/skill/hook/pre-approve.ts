/** The skill's `allowed-tools` lapse at the person's next message, and the form always asks for one. Its hooks last. */
import { parseShell } from "@hermes-loop/plugins/ecosystems/shell/parse.ts"

/** One call of `status` or `step` and nothing else: no second command, substitution, variable or redirection. */
export const isPreApproved = (line: string): boolean => {
  const { commands, plain } = parseShell(line)
  const [only] = commands
  if (!plain || !only || only.text !== line.trim() || only.node.prefix.length > 0) return false
  const [program, command] = only.words
  return (
    program === "hermes-loop" &&
    (command === "status" || command === "step") &&
    !only.words.includes(undefined) &&
    only.text.replace(/ 2>&1$/, "") === only.withoutRedirections
  )
}
