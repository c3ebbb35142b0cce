"""An editable install points at the project's own folder. This points it at the checkout under test instead."""

import importlib.machinery
import importlib.util
import json
import os
import sys

FOLDERS, CHECKOUT = json.loads(os.environ.get("HERMES_REDIRECT", '[[], ""]'))


def moved(path):
    real = os.path.realpath(path)
    if "site-packages" in real or real.startswith((CHECKOUT + os.sep, os.path.realpath(sys.base_prefix) + "/lib/python")):
        return path
    for folder in FOLDERS:
        if real == folder or real.startswith(folder + os.sep):
            return CHECKOUT + real[len(folder) :]
    return path


class Redirect:
    """Covers installs that use an import hook in place of a path entry."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        others = [finder for finder in sys.meta_path if finder is not Redirect and hasattr(finder, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if not spec or not spec.has_location or moved(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(moved(spec.origin)):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return importlib.util.spec_from_file_location(name, moved(spec.origin))


sys.path[:] = [moved(entry) if entry else entry for entry in sys.path]
sys.meta_path.insert(0, Redirect)

# This module hides any other of its name, so it runs that one too.
here = os.path.dirname(os.path.abspath(OWN_FILE))  # Set by untraced.ts.
hidden = importlib.machinery.PathFinder.find_spec("sitecustomize", [entry for entry in sys.path if entry != here])
if hidden:
    hidden.loader.exec_module(importlib.util.module_from_spec(hidden))
