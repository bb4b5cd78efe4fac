"""Turns a case's JSON into the values that the hints describe."""

from __future__ import annotations

from .plan import Plan, Signature
from .wire import parsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .plan import Hint

ANY = ["any"]
COLLECTIONS: dict[str, Callable[[list[Any]], Any]] = {
    "list": list,
    "sequence": list,
    "iterable": list,
    "iterator": iter,
    "set": set,
    "frozenset": frozenset,
    "tuple": tuple,
}
KIND_NAMES = {
    bool: "a boolean",
    int: "a number",
    float: "a number",
    str: "a string",
    list: "an array",
    dict: "an object",
}


class MisfitError(Exception):
    def __init__(self, words: str) -> None:
        self.words = words
        self.path: list[str] = []


def type_name(hint: Hint, plan: Plan) -> str:
    """Give the name of the type that a hint stands for, as its `$` tag has it."""
    name: str = plan.classes[hint[1]]["name"] if hint[0] == "class" else hint[0]
    return "tuple" if name == "row" else name


class Reader:
    """Without `class_of`, it only finds out whether a value fits, and runs none of the exercise's code."""

    def __init__(self, plan: Plan, class_of: Callable[[str], Any] | None, allows_more_keys: bool = False) -> None:
        self.plan = plan
        self.class_of = class_of
        self.allows_more_keys = allows_more_keys

    def arguments(self, value: Any, signature: Signature) -> list[Any]:
        if len(signature.parameters) == 1:
            return [self.read(value, signature.parameters[0][1])]
        fields = [(name, hint, True) for name, hint in signature.parameters]
        return list(self._fields(value, fields, "parameter").values())

    def read(self, value: Any, hint: Hint) -> Any:
        kind = hint[0]
        if kind == "any":
            return self._natural(value)
        if kind == "union":
            return self._one_of(value, hint[1])
        if kind == "class":
            return self._instance(value, hint[1])
        if kind == "literal":
            return _chosen(value, hint[1])
        if kind in ("dict", "mapping"):
            members = _required(value, dict, "an object").items()
            return {self._key(key, hint[1]): self._under(key, item, hint[2]) for key, item in members}
        if kind == "row":
            if len(_required(value, list, "an array")) != len(hint[1]):
                raise MisfitError(f"expected an array of length {len(hint[1])}, found one of length {len(value)}")
            return tuple(self._under(at, item, hint[1][at]) for at, item in enumerate(value))
        if kind == "ndarray":
            return _made(__import__("numpy").array, _required(value, list, "an array"))
        if kind in COLLECTIONS:
            items = [self._under(at, item, hint[1]) for at, item in enumerate(_required(value, list, "an array"))]
            return _made(COLLECTIONS[kind], items)
        return _scalar(value, kind)

    def _under(self, step: int | str, value: Any, hint: Hint) -> Any:
        try:
            return self.read(value, hint)
        except MisfitError as misfit:
            misfit.path.insert(0, str(step))
            raise

    def _natural(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._natural(item) for item in value]
        if not isinstance(value, dict):
            return value
        for kind in ("tuple", "set", "frozenset"):
            if list(value) == [f"${kind}"]:
                return self._under(f"${kind}", value[f"${kind}"], [kind, ANY])
        return {key: self._natural(item) for key, item in value.items()}

    def _one_of(self, value: Any, hints: list[Hint]) -> Any:
        for hint in hints:
            tag = "$" + type_name(hint, self.plan)
            if isinstance(value, dict) and list(value) == [tag]:
                return self._under(tag, value[tag], hint)
        misfits = []
        for hint in hints:
            try:
                return self.read(value, hint)
            except MisfitError as misfit:
                misfits.append(misfit)
        raise max(misfits, key=lambda misfit: len(misfit.path))

    def _key(self, key: str, hint: Hint) -> Any:
        """JSON has only strings for keys, so any other key is written as the text of its JSON."""
        try:
            return self._under(key, key, hint)
        except MisfitError as misfit:
            try:
                return self._under(key, parsed(key), hint)
            except (StopIteration, ValueError, SystemError):
                raise misfit from None

    def _fields(self, value: Any, fields: list[tuple[str, Hint, bool]], noun: str) -> dict[str, Any]:
        names = [name for name, _, _ in fields]
        _required(value, dict, f"an object with the keys {', '.join(names)}" if names else "{}")
        for key in value:
            if key not in names and not self.allows_more_keys:
                misfit = MisfitError(f"there is no {noun} `{key}`; choose from {', '.join(names)}")
                misfit.path.append(key)
                raise misfit
        for name, _, is_required in fields:
            if is_required and name not in value:
                raise MisfitError(f"the {noun} `{name}` is missing")
        return {name: self._under(name, value[name], hint) for name, hint, _ in fields if name in value}

    def _instance(self, value: Any, key: str) -> Any:
        described = self.plan.classes[key]
        if described["kind"] == "enum":
            member = described["members"][_chosen(value, list(described["members"]))]
            return _made(self.class_of(key).__getitem__, member) if self.class_of else member
        fields = self._fields(value, described["fields"], "field")
        if described["kind"] == "typeddict":
            return fields
        return _made(self.class_of(key), **fields) if self.class_of else object()


def _made(maker: Callable[..., Any], /, *arguments: Any, **fields: Any) -> Any:
    try:
        return maker(*arguments, **fields)
    except Exception as error:
        raise MisfitError(f"reading it raised {type(error).__name__}: {error}") from None


def _required(value: Any, kind: type, wanted: str) -> Any:
    if type(value) is not kind:
        raise MisfitError(f"expected {wanted}, found {KIND_NAMES.get(type(value), 'null')}")
    return value


def _chosen(value: Any, choices: list[Any]) -> Any:
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        # `hunt` learns the choices from these words.
        raise MisfitError(f"unknown variant `{value}`, expected one of {', '.join(f'`{it}`' for it in choices)}")
    return value


def _scalar(value: Any, kind: str) -> Any:
    if kind == "int":
        return int(value) if type(value) is float and value.is_integer() else _required(value, int, "an integer")
    if kind == "float":
        return _made(float, value) if type(value) is int else _required(value, float, "a number")
    if kind == "none":
        return _required(value, type(None), "null")
    return _required(value, bool, "a boolean") if kind == "bool" else _required(value, str, "a string")
