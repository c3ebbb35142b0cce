import { posix } from "node:path"
import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"

export const pytestCommand = ({ has, nearest, read, holds }: ProjectFiles): string | undefined => {
  const configured =
    has("pytest.ini", "pytest.toml", "conftest.py") ||
    ["pyproject.toml", "setup.cfg", "tox.ini"].some((file) => /^\[(tool[.:])?pytest/m.test(read(file)))
  if (!configured && !holds(/(^|\/)(test_[^/]*|[^/]*_test)\.py$/)) return undefined
  if (nearest("uv.lock")) return "uv run pytest"
  if (nearest("poetry.lock")) return "poetry run pytest"
  const installed = nearest(".venv/bin/pytest", "venv/bin/pytest")
  return installed ? `${posix.dirname(installed)}/python -m pytest` : "pytest"
}
