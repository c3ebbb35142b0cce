"""Writes the log of a recorded run: which marks ran, and in whose turn. Core's record-log.ts has the format.

Hooks import it from their folder. A mark in a process that has no hook runs the copy beside the log.
"""

import atexit
import os
import sys
from json import dumps
from os import write  # Tests replace these, so they are taken before any test runs.
from posixpath import abspath


class Recorder:
    def __init__(self):
        beside = os.path.join(os.path.dirname(OWN_FILE), "log")  # Set by untraced.ts.
        self.log = os.open(beside if os.path.exists(beside) else os.environ["HERMES_LOOP_LOG"], os.O_WRONLY | os.O_APPEND)
        self.parent = os.environ.get("HERMES_LOOP_WORKER") or None
        self.process = os.getpid()
        self.worker = None  # Set once this process runs tests.
        self.turns = 0
        self.calls = {}  # Of each mark, since the last turn began or ended.
        atexit.register(self.report_loaded)
        os.register_at_fork(after_in_child=self.become_child)
        self.add({"hears": "python"})

    def become_child(self):
        self.parent, self.worker, self.process, self.calls = self.worker or self.parent, None, os.getpid(), {}

    def add(self, line):
        try:
            write(self.log, (dumps({key: value for key, value in line.items() if value is not None}) + "\n").encode())
        except OSError:
            pass  # A daemon closes every file.

    def __call__(self, number):
        count = self.calls[number] = self.calls.get(number, 0) + 1
        if count == 1 and self.worker:
            caller = sys._getframe(1).f_back
            self.add({"ran": number, "in": self.worker, "from": caller and caller.f_code.co_filename})
        elif not self.worker and count & (count - 1) == 0:
            self.add({"ran": number, "in": self.parent, "child": self.process})

    def begin(self, file=None, test=None):
        """Gives the function that ends the turn."""
        self.worker = os.environ["HERMES_LOOP_WORKER"] = str(self.process)
        self.turns += 1
        turn = f"{self.worker}/{self.turns}"
        self.calls = {}
        self.add({"begin": turn, "file": file, "test": test})

        def end():
            self.calls = {}
            self.add({"end": turn})

        return end

    def report_loaded(self):
        """An installed module is given by its path in site-packages, which tells a copy of the project's own."""
        standard = os.path.dirname(os.__file__)
        for module in list(sys.modules.values()):
            # Asking a lazy module for an attribute would load it.
            file = isinstance(module, type(sys)) and object.__getattribute__(module, "__dict__").get("__file__")
            if not isinstance(file, str) or not file.endswith(".py"):
                continue
            _, installed, rest = file.replace("/dist-packages/", "/site-packages/").rpartition("/site-packages/")
            if installed or not file.startswith(standard):
                self.add({"loaded": installed + rest if installed else abspath(file)})


if not hasattr(sys, "hermes_loop_mark"):
    sys.hermes_loop_mark = Recorder()
mark = sys.hermes_loop_mark
