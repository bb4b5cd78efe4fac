"""Holds what a worker is told of its exercise. None of it is an answer."""

from __future__ import annotations

import os

from .wire import parsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    # A hint is its kind and then its parts, as in ["dict", ["str"], ["int"]].
    Hint: TypeAlias = list[Any]

VARIABLE = "CASEBOOK_PLAN"
CHECKS = "checks"
ASSUME = "assume_"


class Signature:
    def __init__(self, written: dict[str, Any]) -> None:
        self.parameters: list[tuple[str, Hint]] = [(name, hint) for name, hint in written["parameters"]]
        self.returns: Hint = written["returns"]


class Plan:
    def __init__(self, text: str) -> None:
        written = parsed(text)
        signatures = written["signatures"]
        self.folder: str = written["folder"]
        # Messages name the folder by this path, which is from the course's root.
        self.shown: str = written["shown"]
        self.declarations: str = written["declarations"]
        self.programs: list[str] = signatures["programs"]
        self.functions = {name: Signature(it) for name, it in signatures["functions"].items()}
        self.checks = {name: Signature(it) for name, it in signatures["checks"].items()}
        self.classes: dict[str, dict[str, Any]] = signatures["classes"]
        self.takes_a_set: bool = signatures["takes_a_set"]
        self.shared: list[str] = written["shared"]
        self.errors: list[str] = written["errors"]
        self.package_modules: list[str] = written["packages"]["modules"]
        self.listed_modules: list[str] = written["packages"]["listed_modules"]
        self.package_folders: list[str] = written["packages"]["folders"]

    @staticmethod
    def from_environment() -> Plan:
        return Plan(os.environ.pop(VARIABLE))
