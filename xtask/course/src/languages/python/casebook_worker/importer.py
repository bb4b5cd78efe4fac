"""Decides what code can import: itself, the shared modules, the standard library and the listed packages.

The rule is the same on a student's machine and in grading, whatever else is installed or lies in the folder.
"""

from __future__ import annotations

import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder

from .prints import PRINTS, note
from .sources import Source, Sources, UncompiledError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType
    from typing import Any

# This is the compiler's flag for `from __future__ import annotations`.
LAZY_ANNOTATIONS = 0x1000000


class Importer:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.plan = sources.plan
        self.subject = ""
        self.modules: dict[str, Source] = {}
        sys.meta_path.insert(0, self)

    def open(self, subject: str) -> None:
        """Make `subject` the one module, besides the shared ones, that can be imported. Each is run anew."""
        for name in self.modules:
            sys.modules.pop(name, None)
        self.subject = subject
        tops = [*self.plan.shared, subject]
        self.modules = {name: source for top in tops for name, source in self.sources.of(top).items()}
        if subject not in self.modules:
            file = f"{self.plan.shown}/{subject}.py"
            raise UncompiledError("ModuleNotFoundError", f"there is no {file}", file)
        for source in self.modules.values():
            source.code()

    def load(self, name: str) -> ModuleType:
        was_muted = PRINTS.is_muted
        PRINTS.is_muted = True
        try:
            __import__(name)
        finally:
            PRINTS.is_muted = was_muted
        return sys.modules[name]

    def class_of(self, key: str) -> Any:
        """Find a class of the hints. One that the repair defines is looked for in the code that is called."""
        described = self.plan.classes[key]
        module, name = described["module"], described["name"]
        if described["is_own"]:
            module = self.subject + module if self.subject + module in self.modules else self.subject
        found = getattr(self.load(module), name, None)
        if not isinstance(found, type):
            file = self.modules[self.subject].shown
            raise UncompiledError(
                "NameError", f"the cases need a class `{name}`, and there is none", file, f"  in {file}"
            )
        return found

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in self.modules:
            loader: Any = self
            return ModuleSpec(name, loader, is_package=self.modules[name].is_a_package)
        if name in self.plan.package_modules:
            return PathFinder.find_spec(name, self.plan.package_folders)
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        source = self.modules[module.__name__]
        module.__file__ = source.path
        try:
            exec(source.code(), vars(module))
        except (Exception, SystemExit) as error:
            if module.__name__.partition(".")[0] in self.plan.shared:
                raise
            self._go_on_after(error, source, vars(module))

    def _go_on_after(self, error: BaseException, source: Source, names: dict[str, Any]) -> None:
        """Pass over each statement at the top level that fails, such as a trial call or an `input()`."""
        import ast

        assert error.__traceback__ and error.__traceback__.tb_next
        line = error.__traceback__.tb_next.tb_lineno
        statements = [it for it in ast.parse(source.bytes).body if (it.end_lineno or it.lineno) >= line]
        flags = source.code().co_flags & LAZY_ANNOTATIONS
        is_first = True
        for statement in statements:
            failure: BaseException | None = error
            if not is_first:
                try:
                    exec(compile(ast.Module([statement], []), source.shown, "exec", flags, True), names)
                    continue
                except (Exception, SystemExit) as another:
                    failure = another
            assert failure
            if isinstance(failure, UncompiledError | MemoryError):
                raise failure
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef):
                raise self._refusal(failure, source, statement.lineno)
            if is_first:
                note(_passed_over(failure, f"{source.shown}:{statement.lineno}"))
            is_first = False

    def _refusal(self, error: BaseException, source: Source, line: int) -> UncompiledError:
        details = source.place(line)
        if isinstance(error, ModuleNotFoundError) and (error.name or "").startswith(f"{self.subject}."):
            return UncompiledError("MissingFile", str(error), source.shown, details)
        if isinstance(error, ModuleNotFoundError):
            details += "\n" + self.what_can_be_imported()
        return UncompiledError(type(error).__name__, str(error), source.shown, details)

    def what_can_be_imported(self) -> str:
        others = "".join(f", `{name}`" for name in self.plan.shared + self.plan.listed_modules)
        return f"This exercise can import only the standard library{others}, here as in grading."


def _passed_over(error: BaseException, place: str) -> str:
    deed = f"fails with {type(error).__name__}"
    if isinstance(error, EOFError):
        deed = "asks for input, and the cases type none"
    elif isinstance(error, SystemExit):
        deed = "ends the program"
    return f'{place} {deed}, so it was passed over. Put your own trials under `if __name__ == "__main__":`.'
