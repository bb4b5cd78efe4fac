"""Finds the first syntax error of an implementation, without running any of it."""

from __future__ import annotations

import sys

from .importer import Importer
from .plan import Plan
from .sources import Sources, UncompiledError
from .wire import quoted


def main() -> None:
    fields: list[str] = []
    try:
        Importer(Sources(Plan.from_environment())).open(sys.argv[1])
    except UncompiledError as error:
        fields = error.fields[1:]
    sys.stderr.write("\n[" + ",".join(map(quoted, fields)) + "]\n")
