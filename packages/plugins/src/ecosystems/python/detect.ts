import { posix } from "node:path"
import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"

const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/

/** Whether a package in this folder has tests in it. Its `tests` folder need not be a package itself. */
const packagesHoldTests = (project: ProjectFiles, folder: string): boolean =>
  project
    .list(folder)
    .map((name) => posix.join(folder, name))
    .filter((path) => project.has(`${path}/__init__.py`) || /\/tests?$/.test(path))
    .some((path) => project.list(path).some((name) => TEST_FILE.test(name)) || packagesHoldTests(project, path))

const managerOf = ({ nearest }: ProjectFiles): string | undefined => {
  if (nearest("uv.lock")) return "uv run"
  return nearest("poetry.lock") && "poetry run"
}

const pytest = (project: ProjectFiles): string => {
  const manager = managerOf(project)
  if (manager) return `${manager} pytest`
  const installed = project.nearest(".venv/bin/pytest", "venv/bin/pytest")
  return installed ? `${posix.dirname(installed)}/python -m pytest` : "pytest"
}

/** Without `--noinput`, a test database that was left behind makes Django ask a question. */
const django = (project: ProjectFiles): string => {
  const manager = managerOf(project)
  const python = manager ? `${manager} python` : (project.nearest(".venv/bin/python", "venv/bin/python") ?? "python3")
  return `${python} manage.py test --noinput`
}

export const testCommand = (project: ProjectFiles): string | undefined => {
  const { has, read, holds } = project
  const usesPytest =
    has("pytest.ini", "pytest.toml", "conftest.py") ||
    ["pyproject.toml", "setup.cfg", "tox.ini"].some((file) => /^\[(tool[.:])?pytest/m.test(read(file)))
  if (usesPytest) return pytest(project)
  if (/\bdjango\b/.test(read("manage.py"))) return django(project)
  return holds(TEST_FILE) || packagesHoldTests(project, ".") ? pytest(project) : undefined
}
