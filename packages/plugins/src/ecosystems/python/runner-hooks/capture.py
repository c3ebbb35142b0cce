"""What the Python hooks share: claiming a run, and writing its results as JSON lines."""

import json
import os
import tempfile

HOOKS = os.path.dirname(os.path.dirname(os.path.abspath(OWN_FILE)))  # Set by untraced.ts.
FAILED_TO_LOAD = "(failed to load)"
OUTSIDE_TESTS = "(failed outside any test)"


def is_open():
    """False inside a runner that has claimed the run, and in all that it starts."""
    return os.path.basename(os.environ.get("HERMES_LOOP_CAPTURE", "")).startswith(os.path.basename(HOOKS))


def recorder():
    """None outside a recorded run, and in a runner that a test has started."""
    if not os.environ.get("HERMES_LOOP_LOG"):
        return None
    from hermes_loop_recorder import mark

    return None if mark.parent else mark


def remove(variable, text, separator):
    value = separator + os.environ.get(variable, "") + separator
    rest = value.replace(separator + text + separator, separator, 1)[1:-1]
    if rest:
        os.environ[variable] = rest
    else:
        os.environ.pop(variable, None)


class Run:
    """Opens this run's folder, and hides the hooks from whatever the tests start."""

    def __init__(self, runner):
        captures = os.environ.pop("HERMES_LOOP_CAPTURE")
        self.folder = tempfile.mkdtemp(prefix=runner + ".", dir=captures)
        self.wants_coverage = os.path.exists(os.path.join(captures, "coverage"))
        self.only_files = set(filter(None, os.environ.pop("HERMES_LOOP_ONLY", "").split("\n")))
        self.only_titles = set(filter(None, os.environ.pop("HERMES_LOOP_TITLES", "").split("\n")))
        os.environ.pop("HERMES_LOOP_NAMES", None)
        with open(os.path.join(self.folder, "cwd"), "wb") as file:
            file.write(os.getcwdb())
        self.results = open(os.path.join(self.folder, "results"), "w", encoding="ascii", buffering=1)
        remove("PATH", captures + "/bin", ":")
        with open(os.path.join(HOOKS, "search-entries.json"), encoding="utf-8") as file:
            for entry in json.load(file):
                remove(entry["variable"], entry["text"], entry["separator"])

    def add(self, **entry):
        self.results.write(json.dumps({key: value for key, value in entry.items() if value is not None}) + "\n")

    def end(self, early):
        self.add(end=True, early=bool(early))
        self.results.close()
