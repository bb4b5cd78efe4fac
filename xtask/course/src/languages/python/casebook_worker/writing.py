"""Writes what a function gave as JSON, for the runner to compare.

A value that is not of the hinted type is written under its own type's name, as in `{"$tuple": [1, 2]}`. So it equals
no expected value, and a pin can still hold it. No method of a student's own class has a say in what is written.
"""

from __future__ import annotations

import sys

from .plan import Plan
from .reading import ANY, type_name
from .wire import MAX_VALUE_BYTES, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from .plan import Hint

MAX_DEPTH = 100
TYPES: dict[str, tuple[type, ...]] = {
    "none": (type(None),),
    "bool": (bool,),
    "int": (int,),
    "float": (float, int),
    "str": (str,),
    "list": (list,),
    "tuple": (tuple,),
    "row": (tuple,),
    "sequence": (list, tuple),
    "set": (set,),
    "frozenset": (frozenset,),
    "dict": (dict,),
    "mapping": (dict,),
}
ARRAYS = ("list", "tuple", "row", "sequence", "iterable", "iterator", "set", "frozenset", "ndarray")


class UnwritableError(Exception):
    """JSON cannot hold the value, or it is too large."""


class Writer:
    def __init__(self, plan: Plan, class_of: Callable[[str], Any]) -> None:
        self.plan = plan
        self.class_of = class_of
        self.room = MAX_VALUE_BYTES
        # Each pair is the name of the type that was found, and of the one that the hint requires.
        self.mismatches: list[tuple[str, str]] = []

    def write(self, value: Any, hint: Hint, depth: int = 0) -> str:
        if depth >= MAX_DEPTH:
            raise UnwritableError(f"it holds itself, or nests more than {MAX_DEPTH} deep")
        if hint[0] == "any":
            return self._natural(value, depth)
        choices = hint[1] if hint[0] == "union" else [hint]
        fitting = [choice for choice in choices if self._is_of(value, choice)]
        if not fitting:
            wanted = " or ".join(type_name(choice, self.plan) for choice in choices).replace("none", "None")
            self.mismatches.append(("None" if value is None else type(value).__name__, wanted))
            return "null" if value is None else self._tagged(value, depth)
        known = len(self.mismatches)
        for choice in fitting:
            del self.mismatches[known:]
            text = self._as(value, choice, depth)
            if len(self.mismatches) == known:
                break
        # Where two types of a union look alike in JSON, all but the first are tagged.
        first = next(it for it in choices if self._form(it) == self._form(choice))
        name = type_name(choice, self.plan)
        return text if type_name(first, self.plan) == name or name in ("int", "float") else _under(name, text)

    def _form(self, hint: Hint) -> str:
        if hint[0] == "class":
            return "str" if self.plan.classes[hint[1]]["kind"] == "enum" else "dict"
        return "list" if hint[0] in ARRAYS else "dict" if hint[0] == "mapping" else str(hint[0])

    def _is_of(self, value: Any, hint: Hint) -> bool:
        kind, found = hint[0], type(value)
        if kind == "class":
            is_a_dict = self.plan.classes[hint[1]]["kind"] == "typeddict"
            return issubclass(found, dict if is_a_dict else self.class_of(hint[1]))
        if kind == "literal":
            return any(found is type(choice) for choice in hint[1])
        if kind == "ndarray":
            return "numpy" in sys.modules and found is sys.modules["numpy"].ndarray
        if kind in ("iterable", "iterator"):
            return hasattr(found, "__iter__" if kind == "iterable" else "__next__") and found not in (str, dict)
        return kind == "any" or (issubclass(found, TYPES[kind]) and (found is not bool or kind == "bool"))

    def _as(self, value: Any, hint: Hint, depth: int) -> str:
        kind = hint[0]
        if kind == "class":
            return self._instance(value, self.plan.classes[hint[1]], depth)
        if kind in ("dict", "mapping"):
            members = [(self._key(key, hint[1], depth), item, hint[2]) for key, item in _members(value)]
            return self._object(members, depth)
        if kind == "row":
            hints = hint[1] + [ANY] * tuple.__len__(value)
            return self._array(self.write(item, it, depth + 1) for item, it in zip(_items(value), hints, strict=False))
        if kind == "ndarray":
            return self._natural(value.tolist(), depth)
        if kind in ARRAYS:
            return self._array(self.write(item, hint[1], depth + 1) for item in _items(value))
        return self._natural(value, depth) if kind == "any" else self._scalar(value)

    def _natural(self, value: Any, depth: int) -> str:
        found = type(value)
        if value is None or issubclass(found, int | float | str):
            return self._scalar(value)
        if issubclass(found, list):
            return self._as(value, ["list", ANY], depth)
        if issubclass(found, dict) and not any(type(key) is str and key.startswith("$") for key, _ in _members(value)):
            return self._as(value, ["dict", ANY, ANY], depth)
        return self._tagged(value, depth)

    def _tagged(self, value: Any, depth: int) -> str:
        found = type(value)
        for base in (bool, int, float, str):
            if issubclass(found, base):
                return _under(base.__name__, self._scalar(value))
        for collection in (list, tuple, set, frozenset):
            if issubclass(found, collection):
                return _under(collection.__name__, self._as(value, ["list", ANY], depth + 1))
        if issubclass(found, dict):
            return _under("dict", self._as(value, ["dict", ANY, ANY], depth + 1))
        # Two objects of an unknown class must never pass for equal to an expected value, so nothing can expect this.
        return _under("object", quoted(found.__name__))

    def _instance(self, value: Any, described: dict[str, Any], depth: int) -> str:
        if described["kind"] == "enum":
            spellings = {member: spelling for spelling, member in described["members"].items()}
            name = value.name
            return self._scalar(spellings[name]) if name in spellings else _under("member", quoted(str(name)))
        hints = {name: hint for name, hint, _ in described["fields"]}
        if described["kind"] == "typeddict":
            members = [(self._key(key, ["str"], depth), it, hints.get(key, ANY)) for key, it in _members(value)]
        else:
            members = [(quoted(name), getattr(value, name), it) for name, it in hints.items() if hasattr(value, name)]
        return self._object(members, depth)

    def _key(self, key: Any, hint: Hint, depth: int) -> str:
        is_unhinted_scalar = hint == ANY and type(key) is not str and isinstance(key, int | float)
        text = self._tagged(key, depth) if is_unhinted_scalar else self.write(key, hint, depth + 1)
        return text if text.startswith('"') else quoted(text)

    def _scalar(self, value: Any) -> str:
        if value is None or value is True or value is False:
            text = "null" if value is None else "true" if value else "false"
        elif issubclass(type(value), str):
            text = quoted(value)
        elif issubclass(type(value), int):
            text = int.__repr__(value)
        else:
            text = float.__repr__(value)
            if text in ("nan", "inf", "-inf"):
                raise UnwritableError(f"it holds {text}, which is no number in JSON")
        self._spend(len(text))
        return text

    def _array(self, items: Iterable[str]) -> str:
        self._spend(2)
        return "[" + ",".join(items) + "]"

    def _object(self, members: list[tuple[str, Any, Hint]], depth: int) -> str:
        self._spend(2)
        return "{" + ",".join(f"{key}:{self.write(item, hint, depth + 1)}" for key, item, hint in members) + "}"

    def _spend(self, size: int) -> None:
        self.room -= size + 1
        if self.room < 0:
            raise UnwritableError(f"it has no end, or is larger than the limit of {MAX_VALUE_BYTES >> 20} MiB")


def _under(name: str, text: str) -> str:
    return "{" + quoted("$" + name) + ":" + text + "}"


def _members(value: Any) -> list[tuple[Any, Any]]:
    return list(dict.items(value))


def _items(value: Any) -> Iterable[Any]:
    """Give a set's items in order, so that equal sets are written alike."""
    for base in (list, tuple):
        if issubclass(type(value), base):
            return base.__iter__(value)
    if not isinstance(value, set | frozenset):
        items: Iterable[Any] = value
        return items
    try:
        return sorted(value)
    except TypeError:
        return sorted(value, key=repr)
