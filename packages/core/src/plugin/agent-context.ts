import type { AgentContext } from "./agent.ts"

type Given = Omit<AgentContext, "goalFile" | "notesFile" | "command" | "permissions" | "grants" | "allow" | "tmp">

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
  get tmp() {
    return tmp()
  },
})
