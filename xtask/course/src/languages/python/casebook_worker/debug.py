"""Runs one case in this very process, where a debugger can follow it. Such a run gives no verdict."""

from __future__ import annotations

import json
import os
import pdb
import sys
import tempfile
from collections.abc import Callable
from typing import Any

from . import calls, program
from .plan import Plan
from .serve import start
from .sources import UncompiledError

VARIABLE = "CASEBOOK_CASE"


def run(plan: Plan, case: dict[str, str], caller: Callable[..., Any]) -> Any:
    """Have `caller` call the case's function or program."""
    # A debugger has to find the files from any folder.
    plan.shown = plan.folder
    importer = start(plan)
    try:
        importer.open(case["implementation"])
        if case["function"] not in plan.programs:
            function, arguments = calls.prepared(importer, case["function"], case["input"])
            return caller(function, *arguments)
        return _run_program(case, lambda: caller(program.run, importer, case["function"]))
    finally:
        sys.meta_path.remove(importer)
        for name in importer.modules:
            sys.modules.pop(name, None)


def _run_program(case: dict[str, str], script: Callable[[], Any]) -> Any:
    before = (os.getcwd(), sys.argv, sys.stdin, sys.stdout, sys.modules["__main__"])
    with tempfile.TemporaryDirectory() as folder:
        program.lay_out(os.path.join(folder, "case"), case["input"])
        sys.argv = ["", *json.loads(case["input"])["args"]]
        try:
            with open(os.path.join(folder, "case", "stdin"), encoding="utf-8") as sys.stdin:
                return script()
        except SystemExit as exit:
            return exit.code or 0
        finally:
            here, sys.argv, sys.stdin, sys.stdout, sys.modules["__main__"] = before
            os.chdir(here)


def main() -> None:
    # A program takes over `sys.stdin`, so the debugger is given the keyboard now.
    debugger = pdb.Pdb(stdin=sys.stdin, stdout=sys.stdout, skip=[f"{__package__}.*", "importlib*"])
    debugger.use_rawinput = False
    try:
        returned = run(Plan.from_environment(), json.loads(os.environ.pop(VARIABLE)), debugger.runcall)
    except UncompiledError as error:
        sys.exit(error.fields[-1])
    print(f"it returned {returned!r}")
