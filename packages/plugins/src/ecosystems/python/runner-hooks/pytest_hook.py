"""pytest finds this plugin by its entry point on PYTHONPATH, so a run that loses the path only loses the results."""

import os

import hermes_loop_capture as capture
import pytest

INTERRUPTED, INTERNAL_ERROR = 2, 3
MOST_TRACEBACKS = 3


def message_of(report):
    """The cause comes first, since a long message is cut."""
    crash = getattr(report.longrepr, "reprcrash", None)
    return ((crash.message + "\n\n" if crash else "") + report.longreprtext[-8000:])[:16000]


def place_of(nodeid):
    """The file, the classes and the name. A case's values may hold `::` too."""
    path, bracket, parameters = nodeid.partition("[") if "[" in nodeid.partition("::")[2] else (nodeid, "", "")
    file, *groups = path.split("::")
    return file, groups[:-1], (groups[-1] if groups else file) + bracket + parameters


class Turns:
    """In a recorded run, says which test is running."""

    def __init__(self, recorder, root):
        self.recorder = recorder
        self.root = root

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        file, groups, name = place_of(item.nodeid)
        end = self.recorder.begin(os.path.join(self.root, file), " ".join([*groups, name]))
        yield
        end()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef, request):
        """A fixture of a wider scope is set up within one test, and serves others too."""
        if fixturedef.scope == "function":
            yield
            return
        in_one_file = fixturedef.scope in ("class", "module")
        end = self.recorder.begin(os.path.join(self.root, place_of(request.node.nodeid)[0]) if in_one_file else None)
        yield
        end()


class Reporter:
    def __init__(self, run, root, config):
        self.run = run
        self.root = root
        self.config = config
        self.running = {}
        self.failures = 0

    def add(self, nodeid, status, message=None, name=None, location=None):
        file, groups, own_name = place_of(nodeid)
        place = {"groups": groups, "file": os.path.join(self.root, file)}
        if location and location[1] is not None:
            place.update(declaredIn=os.path.normpath(os.path.join(self.root, location[0])), line=location[1] + 1)
        # The ID makes one test of the tries that pytest-rerunfailures and flaky report.
        self.run.add(id=nodeid, name=name or own_name, status=status, message=message, **place)

    def count_failure(self):
        """A probe may fail hundreds of tests, and pytest parses whole source files for each traceback."""
        self.failures += 1
        if self.run.only_files and self.failures >= MOST_TRACEBACKS:
            self.config.option.tbstyle = "line"

    def is_in_wanted_file(self, node):
        return not self.run.only_files or os.path.join(self.root, place_of(node.nodeid)[0]) in self.run.only_files

    def is_wanted(self, item):
        titles = self.run.only_titles
        return self.is_in_wanted_file(item) and (not titles or place_of(item.nodeid)[2] in titles)

    def pytest_collectstart(self, collector):
        """Importing the other test files would take most of a short run. One that the command names must be found."""
        if type(collector) is pytest.Module and not self.is_in_wanted_file(collector):
            if not collector.session.isinitpath(getattr(collector, "path", None) or collector.fspath):
                collector.collect = list

    def pytest_collection_modifyitems(self, items):
        items[:] = filter(self.is_wanted, items)

    def pytest_collectreport(self, report):
        if report.failed:
            self.add(report.nodeid, "fail", message_of(report), capture.FAILED_TO_LOAD)
        elif report.skipped:
            self.add(report.nodeid, "skip", name="(skipped file)")

    def pytest_runtest_logreport(self, report):
        """A test reports its setup, any subtests, its call and its teardown. The worst of them counts."""
        status, message = self.running.get(report.nodeid, ("pass", None))
        is_subtest = hasattr(report, "context")
        if report.failed and status != "fail":
            status, message = "fail", message_of(report)
            self.count_failure()
        elif status == "pass" and not is_subtest and (report.skipped or hasattr(report, "wasxfail")):
            status = "skip"
        self.running[report.nodeid] = (status, message)
        if report.when == "teardown":
            self.add(report.nodeid, *self.running.pop(report.nodeid), location=report.location)

    def pytest_sessionfinish(self, session, exitstatus):
        for nodeid, (_, message) in self.running.items():
            self.add(nodeid, "fail", message or "the test did not end")
        self.run.end(early=session.shouldfail or session.shouldstop or exitstatus in (INTERRUPTED, INTERNAL_ERROR))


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
    root = str(getattr(early_config, "rootpath", None) or early_config.rootdir)
    # A worker of pytest-xdist runs tests, though the run is its controller's.
    if (capture.is_open() or "PYTEST_XDIST_WORKER" in os.environ) and capture.recorder():
        early_config.pluginmanager.register(Turns(capture.recorder(), root))
    if runs_no_test or not capture.is_open():
        return
    run = capture.Run("pytest")
    early_config.pluginmanager.register(Reporter(run, root, early_config))
    if run.wants_coverage:
        try:
            import coverage
        except ImportError:
            return
        early_config.pluginmanager.register(Measurer(coverage, run.folder, root, getattr(options, "cov_source", None)))
