import type { Project } from "../../../../test-support/project.ts"

/** Three tasks, each of which is a file. */
export const PLAN = `# Three files

## Validation Commands
- \`test ! -e broken\`

### Task 1: Write one
- [ ] one is there :: test -e one
- [ ] It is tidy

### Task 2: Write two
- [ ] It is tidy

### Task 3: Write three
- [ ] It is tidy
`

/** For an agent's script: `$NAME` is the file that its task asks for. */
export const NAMED = `NAME=$(grep -m1 -o 'Write [a-z]*' "$OUT/prompt-$CALL" | cut -c7-)`
export const WRITE = `${NAMED}; echo "$NAME" > "$NAME"; claim "Wrote $NAME"`

export const field = ({ stdout }: { stdout: string }, name: string) =>
  [...stdout.matchAll(new RegExp(`^${name}:(.*)$`, "gm"))].at(-1)?.[1] ?? ""

/** The `TASK` lines, without their IDs. */
export const tasksOf = ({ stdout }: { stdout: string }) =>
  [...stdout.matchAll(/^TASK:(\d+) \S+ (.*)$/gm)].map(([, n, reason]) => `${n} ${reason}`)

export const plan = (project: Project, script: string, ...flags: string[]) =>
  project.cli("plan", "plan.md", ...project.agent(script), ...flags)

export const filesOn = (project: Project, branch: string) =>
  project.sh(`git ls-tree --name-only '${branch}'`).split("\n")
