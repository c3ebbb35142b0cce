import { posix } from "node:path"
import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { onPath, withArguments } from "../shell/grants.ts"

const TOOLS = ["pytest", "ruff", "black", "isort", "flake8", "pylint", "mypy", "pyright", "ty"]
const BUILT_IN = ["-c", "-m unittest", "-m doctest", "-m py_compile", "-m compileall", "-m build", "-m pytest"]

export const grants = ({ has, holds, nearest }: ProjectFiles): string[] => {
  if (!has("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt") && !holds(/\.py$/)) return []
  const environment = nearest(".venv/bin/python", "venv/bin/python")
  const manager = nearest("uv.lock") ? "uv run " : nearest("poetry.lock") ? "poetry run " : undefined
  const inEnvironment = (tool: string): boolean =>
    environment !== undefined && has(`${posix.dirname(environment)}/${tool}`)
  const tools = TOOLS.filter((tool) => tool === "pytest" || onPath(tool) || inEnvironment(tool))
  const prefixes = ["", ...(environment ? [`${posix.dirname(environment)}/`] : []), ...(manager ? [manager] : [])]
  const pythons = ["python3", ...prefixes.map((prefix) => `${prefix}python`)]
  return [
    ...withArguments([
      ...prefixes.flatMap((prefix) => tools.map((tool) => prefix + tool)),
      ...pythons.flatMap((python) =>
        [...BUILT_IN, ...tools.map((tool) => `-m ${tool}`)].map((use) => `${python} ${use}`),
      ),
    ]),
    // With no file, the snippet comes on stdin.
    ...pythons.flatMap((python) => [python, `${python} -`]),
    ...["test", "tests"]
      .filter((folder) => has(folder))
      .flatMap((folder) => pythons.map((one) => `${one} ${folder}/*`)),
  ]
}
