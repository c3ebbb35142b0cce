/**
 * A Python module that coverage.py passes over, since its code seems to come from no file. Otherwise a hook's own
 * lines would count against the project's coverage. The source finds its path in `OWN_FILE`.
 */
export const untraced = (source: string): string =>
  [
    'OWN_FILE = globals().pop("__file__")  # pragma: no cover',
    `exec(compile(${JSON.stringify(source)}, "<hermes-loop>", "exec"))  # pragma: no cover`,
    "",
  ].join("\n")
