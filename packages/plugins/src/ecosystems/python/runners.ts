import { basename } from "node:path"
import type { Runner } from "@hermes-loop/core/plugin/runner.ts"
import { quote } from "../../runners/quote.ts"
import { untraced } from "../../runners/untraced.ts"
import capture from "./runner-hooks/capture.py" with { type: "text" }
import pytest from "./runner-hooks/pytest_hook.py" with { type: "text" }
import recorder from "./runner-hooks/recorder.py" with { type: "text" }
import sitecustomize from "./runner-hooks/sitecustomize.py" with { type: "text" }
import unittest from "./runner-hooks/unittest_hook.py" with { type: "text" }

/** The words before the one that names `module`, such as `uv run` or `.venv/bin/python -m`, and that one. */
const upTo = (module: string, words: readonly string[]): string[] =>
  words.slice(0, words.findIndex((word) => basename(word) === module) + 1).map(quote)

export const runners: readonly Runner[] = [
  {
    name: "python",
    // The shim has only to put PYTHONPATH right again.
    shim: { programs: ["python", "python3", "pytest", "uv", "poetry"], script: "" },
    files: { "python/hermes_loop_capture.py": untraced(capture), "python/hermes_loop_recorder.py": untraced(recorder) },
    searchEntries: (hooks) => [{ variable: "PYTHONPATH", text: `${hooks}/python`, separator: ":", last: true }],
    // Bytecode is told fresh by a file's size and its time in seconds, so a quick edit could go unseen.
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  },
  {
    name: "pytest",
    files: {
      "python/hermes_loop_pytest.py": untraced(pytest),
      "python/hermes_loop-0.dist-info/METADATA": "Metadata-Version: 2.1\nName: hermes-loop\nVersion: 0\n",
      "python/hermes_loop-0.dist-info/entry_points.txt": "[pytest11]\nhermes_loop = hermes_loop_pytest\n",
    },
    versionCommand: (words) => {
      const start = upTo("pytest", words)
      return start.length > 0 ? `${start.join(" ")} --version` : undefined
    },
  },
  {
    name: "unittest",
    files: { "python/sitecustomize.py": untraced(sitecustomize), "python/hermes_loop_unittest.py": untraced(unittest) },
    versionCommand: (words) => {
      const start = upTo("unittest", words)
      return start.at(-2) === "-m" ? `${start.slice(0, -2).join(" ")} --version` : undefined
    },
  },
  {
    // Its tests are unittest's, so that hook serves them.
    name: "Django",
    versionCommand: (words) => {
      const start = upTo("manage.py", words)
      return start.length > 0 && words[start.length] === "test" ? `${start.join(" ")} --version` : undefined
    },
  },
]
