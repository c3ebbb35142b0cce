"""Python imports this as it starts. Outside a recorded run, it does nothing more until a program imports unittest's runner."""

import importlib.machinery
import importlib.util
import os
import sys


class AwaitUnittest:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name != "unittest.runner":
            return None
        sys.meta_path.remove(AwaitUnittest)
        spec = importlib.util.find_spec(name)
        load = spec.loader.exec_module

        def load_and_join(module):
            load(module)
            try:
                import hermes_loop_unittest
            except ImportError:
                return  # The program has taken the hooks' folder off its path.
            hermes_loop_unittest.join(module.TextTestRunner)

        spec.loader.exec_module = load_and_join
        return spec


sys.meta_path.insert(0, AwaitUnittest)

if os.environ.get("HERMES_LOOP_LOG"):
    import hermes_loop_recorder

# This module hides any later one of its name, so it runs that one too.
here = os.path.dirname(os.path.abspath(OWN_FILE))  # Set by untraced.ts.
later = sys.path[sys.path.index(here) + 1 :] if here in sys.path else []
hidden = importlib.machinery.PathFinder.find_spec("sitecustomize", later)
if hidden:
    hidden.loader.exec_module(importlib.util.module_from_spec(hidden))
