"""Shows each case of a Python exercise to pytest as one test. The `casebook` command runs and judges them."""

from __future__ import annotations

import importlib
import json
import os
import pdb
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

MANIFEST = "exercise.toml"


class CasebookError(Exception):
    """Its text is Casebook's own report, and needs no traceback."""


def casebook(folder: Path, *arguments: str) -> Any:
    beside = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    command = [shutil.which("casebook", path=beside) or "casebook", "test", str(folder), "--format=json", *arguments]
    variables = {"CASEBOOK_PYTHON": sys.executable, **os.environ}
    run = subprocess.run(command, cwd=folder, env=variables, capture_output=True, encoding="utf-8", check=False)
    if not run.stdout:
        raise CasebookError(run.stderr.strip())
    return json.loads(run.stdout)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    is_an_exercise = file_path.name == MANIFEST and (file_path.parent / "cases").is_dir()
    return Exercise.from_parent(parent, path=file_path) if is_an_exercise else None


class Exercise(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            names = casebook(self.path.parent, "--list")["tests"]
        except CasebookError:
            # An error of collection would stop the tests of every other exercise.
            names = [f"{self.path.parent.name}::loads"]
        for name in names:
            # Pytest parts the names on a command line at `::`.
            yield Case.from_parent(self, name=name.partition("::")[2].replace("::", "/"), whole_name=name)

    @cached_property
    def results(self) -> dict[str, Any]:
        """All the chosen tests of an exercise are run at once, when the first is asked for."""
        chosen = [item.whole_name for item in self.session.items if isinstance(item, Case) and item.parent is self]
        exact = [f"--exact={chosen[0]}"] if len(chosen) == 1 else []
        found: dict[str, Any] = casebook(self.path.parent, *exact)["exercises"][0]
        return found


class Case(pytest.Item):
    def __init__(self, *, whole_name: str, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.whole_name = whole_name

    def runtest(self) -> None:
        assert isinstance(self.parent, Exercise)
        results = self.parent.results
        if "error" in results:
            raise CasebookError(results["error"])
        if self.config.getoption("trace", False):
            capture: Any = self.config.pluginmanager.getplugin("capturemanager")
            capture.suspend_global_capture(in_=True)
            self.follow(pdb.Pdb(skip=["casebook_worker.*", "importlib*"]).runcall)
        elif "pydevd" in sys.modules:
            # An editor's debugger is attached, and its breakpoints hold only in this process.
            self.follow(lambda function, *arguments: function(*arguments))
        test = next((it for it in results["tests"] if it["name"] == self.whole_name), {"failure": "it was not run"})
        if not test.get("passed"):
            raise CasebookError(test["failure"])

    def follow(self, caller: Callable[..., Any]) -> None:
        """Call the case once more, here. The verdict never comes from this call."""
        try:
            described = casebook(self.path.parent, f"--debug={self.whole_name}")
        except CasebookError:
            # A rule, a transcript and the test of a flawed implementation have no call of the repair.
            return
        sys.path.append(described["command"][-1])
        plan, debug = (importlib.import_module(f"casebook_worker.{name}") for name in ("plan", "debug"))
        variables = described["variables"]
        try:
            debug.run(plan.Plan(variables[plan.VARIABLE]), json.loads(variables[debug.VARIABLE]), caller)
        except Exception as error:
            print(f"in the debugger, the call raised {error!r}")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        is_a_report = isinstance(excinfo.value, CasebookError)
        return str(excinfo.value) if is_a_report else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.whole_name
