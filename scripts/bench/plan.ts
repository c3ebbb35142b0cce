/** What a task costs must not grow with its plan. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { CLI, repository, run } from "../scratch.ts"
import { type Benchmarks, ratio, timed } from "./measure.ts"

/** It does the least that ends a task: read the prompt, change a file, tick the box and claim. */
const AGENT = `cat > /dev/null; echo "$HERMES_LOOP_ID" > work.txt; sed -i.old 's/\\[ ]/[x]/' "$HERMES_GOAL_MD"
printf '=== HERMES-LOOP REPORT ===\\nACTION: worked\\nVERDICT: goal-met\\n'`

const perTask = (tasks: number): number => {
  const cwd = repository()
  const lines = Array.from({ length: tasks }, (_, n) => `## Task ${n + 1}: Part ${n + 1}\n- [ ] It is written\n`)
  writeFileSync(join(cwd, "plan.md"), `# A night\n${lines.join("")}`)
  return timed(() => run(cwd, [CLI, "plan", "plan.md", "--verify", "true", "--agent-cmd", AGENT])) / tasks
}

export const plan: Benchmarks = {
  "long-plan": () =>
    ratio(
      1,
      1.1,
      () => perTask(200),
      () => perTask(20),
    ),
}
