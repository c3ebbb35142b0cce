import type { AgentContext } from "hermes-loop"

const unused = (): never => {
  throw new Error("This call should not need that.")
}

export const context = (rest: Partial<AgentContext> = {}): AgentContext => ({
  prompt: "the prompt",
  cwd: "/project",
  goalFile: "/loop/GOAL.md",
  notesFile: "/loop/NOTES.md",
  lang: "en",
  model: undefined,
  command: undefined,
  permissions: "developer",
  grants: [],
  allow: [],
  writable: [],
  sandbox: undefined,
  budget: {},
  exec: unused,
  spawn: unused,
  signal: new AbortController().signal,
  tmp: "/no/such/folder",
  log: () => {},
  soFar: () => {},
  activity: () => {},
  spent: () => {},
  ...rest,
})
