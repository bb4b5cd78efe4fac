"""Reads the type hints of an author's repair and checks. Students get the result, which holds no code."""

from __future__ import annotations

import collections.abc
import dataclasses
import enum
import inspect
import os
import sys
import types
import typing
from typing import Any

from . import tool
from .plan import ASSUME, CHECKS, Plan
from .serve import start
from .sources import UncompiledError

REPAIRED = "repaired"
SCALARS = {None: "none", type(None): "none", bool: "bool", int: "int", float: "float", str: "str"}
COLLECTIONS = {
    list: "list",
    set: "set",
    frozenset: "frozenset",
    collections.abc.Sequence: "sequence",
    collections.abc.Iterable: "iterable",
    collections.abc.Iterator: "iterator",
    collections.abc.Generator: "iterator",
}
MAPS = {dict: "dict", collections.abc.Mapping: "mapping"}


class HintError(Exception):
    pass


class Describer:
    def __init__(self) -> None:
        self.classes: dict[str, dict[str, Any]] = {}
        self.has_seen_a_set = False

    def signature(self, function: Any) -> dict[str, Any]:
        hints = typing.get_type_hints(function)
        parameters = []
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
                raise HintError(f"functions are called by position, so `{parameter}` cannot be a parameter")
            parameters.append([name, self.hint(hints.get(name, Any))])
        return {"parameters": parameters, "returns": self.hint(hints.get("return", Any))}

    def hint(self, hint: Any) -> list[Any]:
        hint = getattr(hint, "__supertype__", hint)
        if type(hint).__name__ == "TypeAliasType":
            return self.hint(hint.__value__)
        origin = typing.get_origin(hint) or hint
        parts = typing.get_args(hint)
        if hint in (Any, object) or isinstance(hint, typing.TypeVar):
            return ["any"]
        if origin in SCALARS:
            return [SCALARS[origin]]
        if origin in (typing.Union, types.UnionType):
            return ["union", [self.hint(part) for part in parts]]
        if origin is typing.Literal and all(type(part) in SCALARS for part in parts):
            return ["literal", list(parts)]
        if origin is tuple and (not parts or parts[-1] is ...):
            return ["tuple", self.hint(parts[0] if parts else Any)]
        if origin is tuple:
            return ["row", [self.hint(part) for part in parts]]
        if origin in COLLECTIONS:
            self.has_seen_a_set |= origin in (set, frozenset)
            return [COLLECTIONS[origin], self.hint(parts[0] if parts else Any)]
        if origin in MAPS:
            return [MAPS[origin], *(self.hint(part) for part in parts or (Any, Any))]
        if getattr(origin, "__module__", "") == "numpy" and origin.__name__ == "ndarray":
            return ["ndarray"]
        return ["class", self.key_of(origin)]

    def key_of(self, kind: Any) -> str:
        is_record = dataclasses.is_dataclass(kind) or typing.is_typeddict(kind) or hasattr(kind, "_fields")
        if not isinstance(kind, type) or not (is_record or issubclass(kind, enum.Enum)):
            raise HintError(
                f"a case cannot hold a `{getattr(kind, '__name__', kind)}`; "
                "use numbers, text, lists, tuples, sets, dicts, enums, named tuples and dataclasses"
            )
        key = f"{kind.__module__}.{kind.__name__}"
        if key not in self.classes:
            is_own = kind.__module__.partition(".")[0] == REPAIRED
            module = kind.__module__.removeprefix(REPAIRED) if is_own else kind.__module__
            # A class may hold its own kind, so it is entered before its fields are read.
            self.classes[key] = {"name": kind.__name__, "module": module, "is_own": is_own}
            self.classes[key].update(self.parts_of(kind))
        return key

    def parts_of(self, kind: Any) -> dict[str, Any]:
        if issubclass(kind, enum.Enum):
            return {
                "kind": "enum",
                "members": {it.value if isinstance(it.value, str) else it.name: it.name for it in kind},
            }
        hints = typing.get_type_hints(kind)
        if typing.is_typeddict(kind):
            required = {name: name in kind.__required_keys__ for name in hints}
        else:
            required = {name: it.default is it.empty for name, it in inspect.signature(kind).parameters.items()}
        fields = [[name, self.hint(hints.get(name, Any)), is_required] for name, is_required in required.items()]
        return {"kind": "typeddict" if typing.is_typeddict(kind) else "record", "fields": fields}


def functions_of(module: types.ModuleType) -> dict[str, Any]:
    own = {name: it for name, it in vars(module).items() if callable(it) and not isinstance(it, type)}
    own = {name: it for name, it in own.items() if getattr(it, "__module__", "").partition(".")[0] == module.__name__}
    return {name: it for name, it in own.items() if not name.startswith("_")}


def describe(plan: Plan, wanted: list[str]) -> dict[str, Any]:
    importer = start(plan)
    describer = Describer()

    def signatures(file: str, functions: dict[str, Any]) -> dict[str, Any]:
        described = {}
        for name, function in functions.items():
            try:
                described[name] = describer.signature(function)
            except (HintError, NameError) as error:
                raise HintError(f"in the hints of `{name}` in {file}: {error}") from None
        return described

    functions = {}
    if wanted:
        importer.open(REPAIRED)
        public = functions_of(importer.load(REPAIRED))
        for name in wanted:
            if name not in public:
                raise HintError(f"a table calls `{name}`, and the repair's functions are: {', '.join(public)}")
        functions = signatures("the repair", {name: public[name] for name in wanted})
    takes_a_set = describer.has_seen_a_set

    checks = {}
    if os.path.isfile(os.path.join(plan.folder, f"{CHECKS}.py")):
        importer.open(CHECKS)
        checks = signatures("checks.py", functions_of(importer.load(CHECKS)))
    for name, signature in checks.items():
        parameters = signature["parameters"]
        # Without the hint, a student's None would break the check, and nothing would be decided.
        if not name.startswith(ASSUME) and (len(parameters) != 2 or parameters[1][1] == ["any"]):
            raise HintError(
                f"`{name}` in checks.py is a check, so it takes the input, and the output with a type hint; "
                "start a helper's name with `_`"
            )
    return {"functions": functions, "checks": checks, "classes": describer.classes, "takes_a_set": takes_a_set}


def main() -> None:
    wanted = tool.question()
    try:
        tool.answer(describe(Plan.from_environment(), wanted))
    except UncompiledError as error:
        sys.exit(error.fields[-1].rstrip())
    except HintError as error:
        sys.exit(str(error))
