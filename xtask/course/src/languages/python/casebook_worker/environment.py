"""Says which interpreter this is, and compiles the worker for it."""

from __future__ import annotations

import importlib.machinery
import os
import sys

from .wire import quoted

OLDEST = (3, 10)
SYSTEM_PREFIXES = ("/", "/usr", "/usr/local")


def compile_the_worker() -> None:
    """The folder is named after the sources' hash, so the bytecode cannot be stale, and a copy of it stays valid."""
    folder = os.path.dirname(__file__)
    for name in os.listdir(folder):
        stem, ending = os.path.splitext(name)
        cached = os.path.join(folder, "__pycache__", f"{stem}.{sys.implementation.cache_tag}.pyc")
        if ending in importlib.machinery.SOURCE_SUFFIXES and not os.path.exists(cached):
            import py_compile

            mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(os.path.join(folder, name), cached, doraise=True, invalidation_mode=mode)


def find_ruff() -> list[str]:
    folders = [os.path.dirname(sys.executable), *os.get_exec_path()]
    paths = [os.path.join(folder, "ruff.exe" if sys.platform == "win32" else "ruff") for folder in folders]
    return [os.path.realpath(path) for path in paths if os.path.isfile(path)][:1]


def main() -> None:
    if sys.version_info < OLDEST:
        sys.exit(f"this is Python {sys.version.split()[0]}, and Casebook needs 3.10 or later")
    compile_the_worker()
    # A virtual environment's own interpreter reads files that lie beside the course.
    executable = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    folders = [executable, os.path.dirname(os.__file__)]
    if sys.base_prefix not in SYSTEM_PREFIXES:
        folders.append(os.path.join(sys.base_prefix, "lib"))

    def listed(paths: list[str]) -> str:
        return "[" + ",".join(quoted(os.path.realpath(path)) for path in paths) + "]"

    # Each verb waits for this, so it does without `json`.
    fields = {
        "executable": quoted(executable),
        "with_packages": quoted(sys.executable),
        "version": quoted(f"Python {sys.version.split()[0]}"),
        "folders": listed(folders),
        "ruff": listed(find_ruff()),
    }
    sys.stderr.write("\n{" + ",".join(f'"{key}":{value}' for key, value in fields.items()) + "}\n")
