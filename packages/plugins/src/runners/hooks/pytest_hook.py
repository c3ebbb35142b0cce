"""pytest finds this plugin by its entry point on PYTHONPATH, so a run that loses the path only loses the results."""

import json
import os
import tempfile

import pytest

HERE = os.path.dirname(os.path.abspath(OWN_FILE))  # Set by untraced.ts.
HOOKS = os.path.dirname(HERE)


def remove(variable, text):
    rest = os.environ.pop(variable, "").replace(text, "", 1)
    if rest:
        os.environ[variable] = rest


def claim():
    """Opens this run's folder, and hides the hooks from whatever the tests start."""
    folder = tempfile.mkdtemp(prefix="pytest.", dir=os.environ.pop("HERMES_LOOP_CAPTURE"))
    with open(os.path.join(folder, "cwd"), "wb") as file:
        file.write(os.getcwdb())
    remove("PATH", HOOKS + "/bin:")
    remove("NODE_OPTIONS", '--require "%s/preload.cjs" ' % HOOKS)
    remove("PYTHONPATH", ":" + HERE)
    remove("PYTHONPATH", HERE)
    return folder


def message_of(report):
    """The cause comes first, since a long message is cut."""
    crash = getattr(report.longrepr, "reprcrash", None)
    return ((crash.message + "\n\n" if crash else "") + report.longreprtext[-8000:])[:16000]


class Recorder:
    def __init__(self, folder, root):
        self.results = open(os.path.join(folder, "results"), "w", encoding="ascii", buffering=1)
        self.root = root
        self.running = {}

    def add(self, nodeid, status, message=None, name=None):
        path, bracket, parameters = nodeid.partition("[") if "[" in nodeid.partition("::")[2] else (nodeid, "", "")
        file, *groups = path.split("::")
        name = name or (groups.pop() if groups else file) + bracket + parameters
        entry = {"name": name, "groups": groups, "file": os.path.join(self.root, file), "status": status}
        self.results.write(json.dumps(dict(entry, message=message) if message else entry) + "\n")

    def pytest_collectreport(self, report):
        if report.failed:
            self.add(report.nodeid, "fail", message_of(report), "(failed to load)")
        elif report.skipped:
            self.add(report.nodeid, "skip", name="(skipped file)")

    def pytest_runtest_logreport(self, report):
        """A test reports its setup, any subtests, its call and its teardown. The worst of them counts."""
        status, message = self.running.get(report.nodeid, ("pass", None))
        is_subtest = hasattr(report, "context")
        if report.failed and status != "fail":
            status, message = "fail", message_of(report)
        elif status == "pass" and not is_subtest and (report.skipped or hasattr(report, "wasxfail")):
            status = "skip"
        self.running[report.nodeid] = (status, message)
        if report.when == "teardown":
            self.add(report.nodeid, *self.running.pop(report.nodeid))

    def pytest_sessionfinish(self):
        for nodeid, (_, message) in self.running.items():
            self.add(nodeid, "fail", message or "the test did not end")
        self.results.write('{"end": true}\n')
        self.results.close()


class Measurer:
    """Coverage through coverage.py, where that is installed. With --cov, pytest-cov's data is used."""

    def __init__(self, coverage, folder, root, measured_already):
        self.report = os.path.join(folder, "lcov.info")
        self.coverage = coverage
        self.own = None
        if not measured_already and coverage.Coverage.current() is None:
            configured = coverage.Coverage().get_option("run:source")
            self.own = coverage.Coverage(data_file=None, source=configured or [root])
            self.own.start()

    def pytest_unconfigure(self, config):
        if self.own:
            self.own.stop()
            if getattr(config.option, "numprocesses", None):
                return  # The tests ran in other processes, so this data would read as no coverage at all.
        elif self.coverage.Coverage.current():
            return
        data = self.own or self.coverage.Coverage()
        try:
            if not self.own:
                data.load()
            data.lcov_report(outfile=self.report, ignore_errors=True)
        except (self.coverage.CoverageException, AttributeError):
            pass  # No data, or a coverage.py too old for LCOV. The coverage check says that there is no report.


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    options = early_config.known_args_namespace
    runs_no_test = any(getattr(options, name, None) for name in ("help", "version", "collectonly", "markers"))
    if runs_no_test or not os.environ.get("HERMES_LOOP_CAPTURE", "").startswith(HOOKS):
        return
    folder, root = claim(), str(getattr(early_config, "rootpath", None) or early_config.rootdir)
    early_config.pluginmanager.register(Recorder(folder, root))
    if os.environ.pop("HERMES_LOOP_COVERAGE", None):
        try:
            import coverage
        except ImportError:
            return
        early_config.pluginmanager.register(Measurer(coverage, folder, root, getattr(options, "cov_source", None)))
