import type { FileNames } from "@hermes-loop/core/plugin/ecosystem.ts"

export const files: FileNames = {
  source: [/\.py$/],
  support: [/(^|\/)conftest\.py$|\.ambr$/],
  settings: [
    /(^|\/)(\.?pytest\.(ini|toml|py)|tox\.(ini|toml)|noxfile\.py|\.coveragerc|(site|user)customize\.py)$/,
    // These would be imported in place of the runner.
    /^(pytest|unittest)(\/__(main|init)__)?\.py$/,
    /(^|\/)(\.?ruff\.toml|\.flake8|\.?mypy\.ini|\.?pylintrc|pyrightconfig\.json)$/,
  ],
  product: [/(^|\/)(setup\.py|Pipfile|MANIFEST\.in|py\.typed|[\w-]*requirements[\w/-]*\.(txt|in))$|\.pyi$/],
}
