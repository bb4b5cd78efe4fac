"""Finds the packages that an exercise lists, and all that those need."""

from __future__ import annotations

import importlib.metadata
import os
import re
import sys

from . import tool


def name_in(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement.strip(), maxsplit=1)[0]


def modules_of(package: importlib.metadata.Distribution) -> set[str]:
    files = [path for path in package.files or [] if path.suffix in (".py", ".so", ".pyd")]
    return {name for name in (path.parts[0].partition(".")[0] for path in files) if name.isidentifier()}


def main() -> None:
    listed = [name_in(requirement) for requirement in tool.question()]
    found: dict[str, importlib.metadata.Distribution] = {}
    waiting = list(listed)
    while waiting:
        name = waiting.pop()
        if name in found:
            continue
        try:
            found[name] = importlib.metadata.distribution(name)
        except importlib.metadata.PackageNotFoundError:
            if name in listed:
                sys.exit(f"it needs the package {name}; install it with `{sys.executable} -m pip install {name}`")
            # A requirement for another system is not installed.
            continue
        waiting += [name_in(it) for it in found[name].requires or [] if not re.search(r"\bextra\s*==", it)]
    tool.answer(
        {
            "modules": sorted({module for package in found.values() for module in modules_of(package)}),
            "listed_modules": sorted({it for name in listed for it in modules_of(found[name]) if it[0] != "_"}),
            "folders": sorted({os.path.realpath(str(package.locate_file(""))) for package in found.values()}),
            "versions": sorted(f"{package.name}=={package.version}" for package in found.values()),
        }
    )
