import type { AgentContext } from "./agent.ts"

type Given = Pick<
  AgentContext,
  "prompt" | "cwd" | "model" | "lang" | "budget" | "exec" | "spawn" | "signal" | "activity" | "spent"
>

/** The context of an agent that only reads and answers, as a reviewer does. */
export const readOnlyContext = ({
  tmp,
  command,
  ...given
}: Given & { readonly tmp: () => string; readonly command?: string }): AgentContext => ({
  ...given,
  command,
  goalFile: "",
  notesFile: "",
  permissions: "read-only",
  grants: [],
  allow: [],
  log: () => {},
  soFar: () => {},
  get tmp() {
    return tmp()
  },
})
