"""Words what went wrong with a call, for someone who is new to Python."""

from __future__ import annotations

from .importer import Importer
from .prints import PRINTS, note
from .sources import Source, UncompiledError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

MOST_FRAMES = 5


def frames_of(error: BaseException, importer: Importer) -> list[tuple[Source, int]]:
    """Give the part of a traceback that is in the exercise's own files."""
    sources = {source.shown: source for source in importer.modules.values()}
    frames = []
    step = error.__traceback__
    while step:
        if source := sources.get(step.tb_frame.f_code.co_filename):
            frames.append((source, step.tb_lineno))
        step = step.tb_next
    return frames


def words_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def panic(error: BaseException, importer: Importer) -> list[str]:
    """Give the reply for an exception that the exercise does not declare, and note its traceback."""
    frames = frames_of(error, importer)
    for source, line in list(dict.fromkeys(frames))[-MOST_FRAMES:]:
        note(f"{source.shown}:{line}: {source.line(line)}")
    if isinstance(error, RecursionError):
        note("The calls never stopped, or went too deep. Does every input reach a case that calls no further?")
    elif isinstance(error, EOFError):
        remedy = "It was called too often." if importer.plan.programs else "A function gets parameters."
        note(f"`input()` found nothing more to read. {remedy}")
    elif isinstance(error, ModuleNotFoundError):
        note(importer.what_can_be_imported())
    location = f"{frames[-1][0].shown}:{frames[-1][1]}" if frames else ""
    return ["panics", f"{type(error).__name__}: {words_of(error)}".removesuffix(": "), location]


def missing_function(name: str, module: ModuleType, source: Source) -> UncompiledError:
    import difflib

    details = f"  in {source.shown}"
    own = {other.lower(): other for other, value in vars(module).items() if callable(value)}
    if name in vars(module):
        details += f"\n`{name}` is given another value there. Give that variable another name."
    elif alike := difflib.get_close_matches(name.lower(), own, 1):
        details += f"\nIt has `{own[alike[0]]}`. The cases call `{name}`, so it needs just that name."
    elif f"def {name}".encode() in source.bytes:
        details += "\nIts `def` has to stand at the top level, with no indent."
    return UncompiledError("NameError", f"there is no function `{name}`", source.shown, details)


def note_wrong_type(mismatches: list[tuple[str, str]], returned: Any) -> None:
    if returned is None and PRINTS.has_printed:
        note("It printed something, and returned None. The cases look at what it gives with `return`.")
    elif returned is None and mismatches:
        note("It returned None, as a function does when it ends without `return`.")
    elif mismatches:
        found, wanted = mismatches[0]
        note(f"It gave a value of type {found}, where the type has to be {wanted}.")


def kept_state(modules: list[ModuleType]) -> dict[str, tuple[int, int]]:
    """Take a rough picture of the globals and the default arguments. It runs none of the exercise's code."""
    values = {}
    for module in modules:
        for name, value in vars(module).items():
            if type(value) is type(kept_state):
                for default in value.__defaults__ or ():
                    if type(default) in (list, dict, set):
                        values[f"a default argument of `{name}`"] = default
            elif not name.startswith("__"):
                values[f"the global `{name}`"] = value
    return {name: (id(it), len(it) if type(it) in (list, dict, set) else 0) for name, it in values.items()}
