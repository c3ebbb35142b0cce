"""unittest, and whatever builds on its TextTestRunner. The runner stays the project's, and its result is listened to."""

import os
import re
import sys


def file_of(module_name):
    path = getattr(sys.modules.get(module_name), "__file__", None)
    return path and os.path.abspath(path)


def place_of(test, capture):
    """The name, groups and file of a test, or of what unittest puts in the place of one."""
    kind = type(test)
    if kind.__module__ == "unittest.loader":
        skipped = kind.__name__ == "ModuleSkipped"
        file = test._testMethodName.replace(".", "/") + ".py"
        found = [path for path in (os.path.join(folder, file) for folder in sys.path) if os.path.isfile(path)]
        name = "(skipped file)" if skipped else capture.FAILED_TO_LOAD
        return {"name": name, "file": found[0]} if found else {"name": name, "groups": [test._testMethodName]}
    if kind.__module__ == "unittest.suite":
        owner = re.sub(r".*\((.*)\)", r"\1", test.id())
        module, _, group = owner.rpartition(".")
        groups = [] if file_of(owner) else [group]
        return {"name": capture.OUTSIDE_TESTS, "groups": groups, "file": file_of(owner) or file_of(module)}
    if kind.__module__ == "doctest":
        return {"name": test.id(), "groups": ["doctests"], "file": test._dt_test.filename}
    name = getattr(test, "_testMethodName", test.id())
    owner = next((base for base in kind.__mro__ if name in vars(base)), kind)
    return {"name": name, "groups": [kind.__name__], "file": file_of(kind.__module__), "declaredIn": file_of(owner.__module__)}


def report(run, capture, started, result):
    outcomes = {test.id(): (test, "pass", None) for test in started}
    for test, _ in result.skipped + result.expectedFailures:
        if not hasattr(test, "test_case"):
            outcomes[test.id()] = (test, "skip", None)
    unexpected = [(test, "it was expected to fail") for test in result.unexpectedSuccesses]
    for failed, text in result.errors + result.failures + unexpected:
        test = getattr(failed, "test_case", failed)  # A subtest fails its test.
        outcomes[test.id()] = (test, "fail", text[-8000:])
    for test, status, message in outcomes.values():
        run.add(status=status, message=message, **place_of(test, capture))
    failed_setup = any(type(test).__module__ == "unittest.suite" for test, _ in result.errors)
    run.end(early=result.shouldStop or failed_setup)


def keep_only(suite, titles, capture):
    """What stands for a module that failed to load stays."""
    if not hasattr(suite, "_tests"):
        return type(suite).__module__ == "unittest.loader" or place_of(suite, capture)["name"] in titles
    suite._tests[:] = [test for test in suite._tests if keep_only(test, titles, capture)]
    return True


def follow_turns(result, recorder, capture):
    """In a recorded run, says which test is running."""
    start, stop, ends = result.startTest, result.stopTest, []

    def start_test(test):
        place = place_of(test, capture)
        ends.append(recorder.begin(place.get("file"), " ".join([*place.get("groups", []), place["name"]])))
        return start(test)

    def stop_test(test):
        while ends:
            ends.pop()()
        return stop(test)

    result.startTest, result.stopTest = start_test, stop_test


def join(runner_class):
    run_tests = runner_class.run

    def run(runner, suite):
        import hermes_loop_capture as capture

        if not capture.is_open():
            return run_tests(runner, suite)
        this_run, started = capture.Run("unittest"), []
        if this_run.only_titles:
            keep_only(suite, this_run.only_titles, capture)
        recorder = capture.recorder()
        make_result = runner._makeResult

        def listened_result():
            result = make_result()
            start = result.startTest
            result.startTest = lambda test: (started.append(test), start(test))[1]
            if recorder:
                follow_turns(result, recorder, capture)
            return result

        runner._makeResult = listened_result
        try:
            result = run_tests(runner, suite)
        finally:
            del runner._makeResult
        report(this_run, capture, started, result)
        return result

    runner_class.run = run
