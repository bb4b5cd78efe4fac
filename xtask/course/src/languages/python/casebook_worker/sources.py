"""Compiles an exercise's modules from their sources. No `__pycache__` of theirs is ever read or written."""

from __future__ import annotations

import os

from .plan import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType


class UncompiledError(Exception):
    """The code cannot be called at all. The runner takes this for a compiler's error."""

    def __init__(self, code: str, words: str, file: str, details: str = "") -> None:
        self.fields = ["uncompiled", code, words, file, f"{code}: {words}\n{details}".rstrip() + "\n"]


class Source:
    """One file. Python itself reads its bytes, so a coding line and a byte-order mark work as they always do."""

    def __init__(self, path: str, shown: str, is_a_package: bool) -> None:
        self.path = path
        self.shown = shown
        self.is_a_package = is_a_package
        with open(path, "rb") as file:
            self.bytes = file.read()
        self._code: CodeType | None = None

    def code(self) -> CodeType:
        if self._code is None:
            try:
                self._code = compile(self.bytes, self.shown, "exec", dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                raise self._refusal(error) from None
        return self._code

    def line(self, number: int) -> str:
        lines = self.bytes.splitlines()
        return lines[number - 1].decode(errors="replace").strip() if 0 < number <= len(lines) else ""

    def place(self, number: int) -> str:
        return f"  at {self.shown}:{number}\n    {self.line(number)}"

    def _refusal(self, error: Exception) -> UncompiledError:
        words = getattr(error, "msg", None) or str(error)
        details = self.place(getattr(error, "lineno", None) or 1)
        if isinstance(error, TabError):
            details += "\nThe file is indented with both tabs and spaces. Use spaces alone."
        elif b"\0" in self.bytes or "utf-8" in words.lower():
            details = f"  in {self.shown}\nSave the file as UTF-8, or name its encoding on its first line."
        return UncompiledError(type(error).__name__, words, self.shown, details)


class Sources:
    """The files of each top-level module, by the names under which they are imported."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._read: dict[str, dict[str, Source]] = {}

    def of(self, top: str) -> dict[str, Source]:
        if top not in self._read:
            self._read[top] = self._find(top)
        return self._read[top]

    def _find(self, name: str) -> dict[str, Source]:
        parts = name.split(".")
        stem = os.path.join(self.plan.folder, *parts)
        shown = "/".join(filter(None, [self.plan.shown, *parts]))
        root = os.path.join(stem, "__init__.py")
        if not os.path.isfile(root):
            return {name: Source(stem + ".py", shown + ".py", False)} if os.path.isfile(stem + ".py") else {}
        found = {name: Source(root, shown + "/__init__.py", True)}
        for entry in sorted(os.listdir(stem)):
            inner = entry.removesuffix(".py")
            if inner.isidentifier() and inner != "__init__":
                found.update(self._find(f"{name}.{inner}"))
        return found
