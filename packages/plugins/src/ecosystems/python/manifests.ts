import type { Manifest } from "@hermes-loop/core/plugin/ecosystem.ts"
import { blocksMatching, withBlocks } from "../edits.ts"
import { byKeys, dotted, keysUnder, TOML } from "../tables.ts"

const CHECKERS = "pytest coverage tox ruff mypy pyright pylint poe".split(" ")
const PACKAGERS = "poetry uv pdm hatch setuptools setuptools_scm flit maturin".split(" ")

const pyproject: Manifest = {
  name: /(^|\/)pyproject\.toml$/,
  settings: byKeys(TOML, () => [
    ...CHECKERS.map((name) => ["tool", name]),
    ...dotted("tool.pdm.scripts tool.hatch.envs.default.scripts tool.hatch.envs.test.scripts"),
  ]),
  unknown: byKeys(TOML, (both) => keysUnder(both, ["tool"], (name) => ![...CHECKERS, ...PACKAGERS].includes(name))),
}

const sections =
  (wanted: (name: string) => boolean): NonNullable<Manifest["settings"]> =>
  (from, onto) =>
    withBlocks(from, onto, (text) =>
      blocksMatching(text, /^\[.*(\s*\n(?!\[).*\S)*/gm).filter(({ start }) =>
        wanted(text.slice(start + 1, start + 40)),
      ),
    )

const CHECKER_SECTION = /^(tool:pytest|coverage:|flake8|mypy|tox:)/

const setupCfg: Manifest = {
  name: /(^|\/)setup\.cfg$/,
  settings: sections((name) => CHECKER_SECTION.test(name)),
  unknown: sections((name) => !CHECKER_SECTION.test(name) && !/^(metadata|options|bdist|egg_info)/.test(name)),
}

export const manifests: readonly Manifest[] = [pyproject, setupCfg]
